import { BLANKS, CELLS, ROWS, STRETCH_SIZE, TAGS, TOKENS, WORDS } from "../../../../kernels/layout.js";
import { StretchReader } from "../../../../kernels/stretches.js";
import type { Shortcut } from "../../../../text/scanner.js";
import type { WordCollector } from "../columns/word-collector.js";

export type RowVisitor = {
  /** Rows are read only inside a document. */
  readonly isOpen: boolean;
  /** The last `count` words stand one below the other, from `line` on. */
  addTokens: (count: number, line: number) => void;
  /** A last cell that is not empty. */
  readCell: (bytes: Buffer, start: number, end: number, token: number, line: number) => void;
};

/** The fast path through a document's rows. Only two fields of a row matter, so a kernel does not split the others. */
export function rowFastPath(column: number, words: WordCollector, visitor: RowVisitor): Shortcut | undefined {
  const reader = StretchReader.create();
  if (reader === undefined) return undefined;
  const { kernels, stretches, window } = reader;
  const [text, cells] = [new Uint8Array(kernels.memory.buffer, WORDS), new Int32Array(kernels.memory.buffer, CELLS)];
  return (bytes, start, end, line) => {
    if (!visitor.isOpen) return start;
    reader.moveTo(bytes, start, end);
    const count = kernels.readCorefRows(start - reader.offset, reader.lines.length, column);
    for (let at = 0, textStart = 0, cell = 0; at < count * STRETCH_SIZE; at += STRETCH_SIZE) {
      const rows = stretches[at + ROWS];
      const firstToken = words.count;
      const firstLine = line.number + 1;
      line.number += rows + stretches[at + BLANKS];
      if (rows === 0) continue;
      words.pushAll(text.subarray(textStart, stretches[at + TOKENS]), rows);
      textStart = stretches[at + TOKENS];
      visitor.addTokens(rows, firstLine);
      for (; cell < stretches[at + TAGS]; cell += 3) {
        visitor.readCell(window, cells[cell + 1], cells[cell + 2], firstToken + cells[cell], firstLine + cells[cell]);
      }
    }
    return reader.stoppedAt;
  };
}
