import { searchLimit, viewOf } from "../../../../text/words.js";

/** The bytes that the scanner is on, for the readers that take several at a time and so may look past a line's end. */
export class Chunk {
  view: DataView = viewOf(new Uint8Array());
  private bytes: Buffer | undefined = undefined;
  private limit = 0;

  /** Turns to some bytes, and gives the place up to which whole lines can be read in that way. */
  use(bytes: Buffer): number {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = viewOf(bytes);
      this.limit = searchLimit(bytes);
    }
    return this.limit;
  }
}
