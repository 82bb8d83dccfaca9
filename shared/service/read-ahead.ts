import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { InputFile } from "../text/input-file.js";

const PIECE_BYTES = 2 ** 20;
const PIECES_AT_ONCE = 32;

type Piece = () => AsyncIterable<Uint8Array>;

function piecesOf({ size = 0, open, slice }: InputFile): Piece[] {
  if (!slice || size <= PIECE_BYTES) return [open];
  return Array.from(
    { length: Math.ceil(size / PIECE_BYTES) },
    (_, at) => () => slice(at * PIECE_BYTES, Math.min((at + 1) * PIECE_BYTES, size)),
  );
}

/**
 * The same files, for a caller that reads each of them once, whole and in order. The pieces that come next are fetched
 * meanwhile, so that the bucket's delay is not paid for each file.
 */
export async function* readAhead(files: InputFile[]): AsyncGenerator<InputFile> {
  const pieces = files.map(piecesOf);
  const fetched = Readable.from(pieces.flat()).map((piece: Piece) => buffer(piece()), { concurrency: PIECES_AT_ONCE });
  const arrivals = fetched[Symbol.asyncIterator]();
  try {
    for (const [at, { name, size }] of files.entries()) {
      yield {
        name,
        size,
        async *open() {
          for (const _ of pieces[at]) yield (await arrivals.next()).value;
        },
      };
    }
  } finally {
    fetched.destroy();
  }
}
