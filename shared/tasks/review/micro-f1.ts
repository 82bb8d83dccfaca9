import type { Mark } from "../../statistics/schema.js";
import { inTextOrder, isSame } from "./marks.js";
import type { PairScore } from "./reviewer.js";

const inOrder = (a: Mark, b: Mark): number =>
  inTextOrder(a, b) || Number(a.label > b.label) - Number(a.label < b.label);

/** Of labelled spans, each counted once. */
export const microF1 = (noLabel: string): PairScore => ({
  title: "micro-F1",
  noLabel,
  scored(marks) {
    if (marks.every((mark, at) => at === 0 || inOrder(marks[at - 1], mark) < 0)) return marks;
    return marks.toSorted(inOrder).filter((mark, at, all) => at === 0 || !isSame(all[at - 1], mark));
  },
  count(a, b) {
    let shared = 0;
    for (let inA = 0, inB = 0; inA < a.length && inB < b.length; ) {
      const sign = inOrder(a[inA], b[inB]);
      if (sign === 0) shared++;
      if (sign <= 0) inA++;
      if (sign >= 0) inB++;
    }
    return [shared, a.length + b.length];
  },
  value: (sums) => (2 * sums[0]) / sums[1],
});
