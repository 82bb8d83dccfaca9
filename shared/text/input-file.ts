/** Large enough for a chunk's own cost to vanish. Larger ones were no faster, and held more memory. */
export const CHUNK_BYTES = 2 ** 18;

/** A file to score, wherever it is kept. */
export type InputFile = {
  /** A path with `/` between folders. Pairing reads it, and problems show it. */
  name: string;
  /** The version of the file in its store, which the report repeats. */
  etag?: string;
  /** In bytes, where it is known, so that too much input can be refused before it is read. */
  size?: number;
  /**
   * The bytes from the start. It may be called many times, and must not reuse a chunk that it has given out. With
   * `borrow`, it may: the caller is then done with each chunk when it asks for the next.
   */
  open: (borrow?: boolean) => AsyncIterable<Uint8Array>;
  /** The bytes from `start` up to `end`. With this and `size`, a large zip need not be held in memory. */
  slice?: (start: number, end: number) => AsyncIterable<Uint8Array>;
  /** Whether `open` gives the rows of a Parquet file, as JSON Lines. */
  isParquet?: boolean;
  /** The first few files of its folder that have its ending. */
  siblings?: readonly InputFile[];
};

/** The same bytes, not a copy. */
export const bufferOf = (chunk: Uint8Array): Buffer => Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);

/** A file held in memory. */
export function memoryFile(name: string, content: string | Uint8Array): InputFile {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  return {
    name,
    size: bytes.length,
    async *open() {
      yield bytes;
    },
  };
}
