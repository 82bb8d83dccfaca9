// The loops that take most of the time, in AssemblyScript. `scripts/compile-kernels.ts` makes WebAssembly of them.
import { LESSON, ROW_ENDING } from "../layout";
import { forgetOutside, noteOutside } from "./columns";
import { add, clear } from "./learnt";

export { readColumns } from "./columns";
export { readCorefRows } from "./coref-rows";
export { readRecords } from "./json-records";
export { stoppedAt } from "./output";
export { sumWeighted } from "./sums";
export { readTaggedWords } from "./tagged-words";
export { drawRows, swapRows } from "./weights";

export function learn(kind: i32, length: i32, value: i32): bool {
  if (kind === ROW_ENDING && value === 0) noteOutside(LESSON, length);
  return add(kind, LESSON, LESSON + length, value);
}

export function forget(): void {
  clear();
  forgetOutside();
}
