import { CR, LF } from "../text/bytes.js";
import { bufferOf, CHUNK_BYTES, type InputFile } from "../text/input-file.js";
import { MAX_HEAD_LINE_BYTES } from "../text/scanner.js";

/** More than it takes to tell a file's kind, its task and how it is to be read, beyond a long first line. */
const HEAD_BYTES = 4 * CHUNK_BYTES;

type Head = { file: InputFile; chunks: Uint8Array[]; isWhole: boolean };

/** The file in memory, if it is no larger than `maxBytes`, so that it need not be opened again. */
export async function heldIfSmall(file: InputFile, maxBytes: number): Promise<InputFile> {
  if ((file.size ?? 0) > maxBytes) return file;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file.open()) {
    size += chunk.length;
    // The size of a packed file says little.
    if (size > maxBytes) return file;
    chunks.push(chunk);
  }
  return {
    ...file,
    async *open() {
      yield* chunks;
    },
  };
}

/**
 * Gives a function that makes files remember their first bytes, so that all the looks at a head share one opening.
 * Only the file that was opened last has them, so many files take no more memory than one.
 */
export function headKeeper(): (file: InputFile) => InputFile {
  let last: Head | undefined;

  async function readHead(file: InputFile): Promise<Head> {
    const head: Head = { file, chunks: [], isWhole: false };
    let size = 0;
    let firstLine = MAX_HEAD_LINE_BYTES;
    for await (const chunk of file.open()) {
      head.chunks.push(chunk);
      if (size < firstLine && [LF, CR].some((end) => bufferOf(chunk).includes(end))) firstLine = size;
      size += chunk.length;
      if (size >= firstLine + HEAD_BYTES && size !== file.size) return head;
    }
    return { ...head, isWhole: true };
  }

  return (file) => ({
    ...file,
    async *open(borrow) {
      const head = last?.file === file ? last : await readHead(file);
      last = head;
      yield* head.chunks;
      if (head.isWhole) return;
      let skip = head.chunks.reduce((size, chunk) => size + chunk.length, 0);
      for await (const chunk of file.open(borrow)) {
        if (skip < chunk.length) yield chunk.subarray(Math.max(skip, 0));
        skip -= chunk.length;
      }
    },
  });
}
