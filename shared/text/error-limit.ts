import { CHUNK_BYTES, type InputFile } from "./input-file.js";
import { InputError, MAX_ERRORS, type Problems } from "./problems.js";

/** The file, in chunks of `CHUNK_BYTES` at most, for a reader that records errors in `problems`. It ends when they are too many. */
export function untilTooManyErrors(file: InputFile, problems: Problems): InputFile {
  async function* open(borrow?: boolean): AsyncGenerator<Uint8Array> {
    for await (const chunk of file.open(borrow)) {
      for (let at = 0; at < chunk.length; at += CHUNK_BYTES) {
        if (problems.errorCount > MAX_ERRORS) {
          const message =
            "there are too many errors for the rest of the file to be read. Mend those above, and try again.";
          throw new InputError("more-problems", { file: file.name }, message);
        }
        yield chunk.subarray(at, at + CHUNK_BYTES);
      }
    }
  }
  return { ...file, open };
}
