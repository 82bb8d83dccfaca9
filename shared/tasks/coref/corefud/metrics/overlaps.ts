import { Cells, sparseTable } from "../../match/sparse-table.js";
import { type ChainOverlaps, chainOverlaps } from "../../metrics/overlaps.js";
import type { Found } from "../../metrics/shapes.js";
import type { Sides } from "../match/entities.js";

/** A mention may be in several entities. The overlaps from the response's side then differ, and give the precision. */
export function backwardOverlaps({ gold, predicted }: Sides, found: Found): ChainOverlaps | undefined {
  const isMutual = leadsBack(found.gold, found.predicted) && leadsBack(found.predicted, found.gold);
  return isMutual ? undefined : chainOverlaps(predicted.document, gold.document, found.predicted);
}

function leadsBack(there: Int32Array, back: Int32Array): boolean {
  for (let at = 0; at < there.length; at++) if (there[at] >= 0 && back[there[at]] !== at) return false;
  return true;
}

/** CEAF counts a counterpart in every entity that holds it, and not only in the last. */
export function inEveryEntity(
  { gold, predicted }: Sides,
  counterparts: Int32Array,
  forward: ChainOverlaps,
): ChainOverlaps {
  const { firstCopies, nextCopies } = predicted;
  if (nextCopies.every(isLast)) return forward;
  const forEachCopy = (visit: (key: number, copy: number) => void): void =>
    gold.identities.forEach((identity, key) => {
      for (let copy = firstCopies[counterparts[identity]]; copy >= 0; copy = nextCopies[copy]) visit(key, copy);
    });
  let count = 0;
  forEachCopy(() => count++);
  const cells = new Cells(count);
  forEachCopy((key, copy) => cells.add(gold.document.chainOf[key], predicted.document.chainOf[copy], 1));
  return { ...forward, table: sparseTable(forward.table.rowCount, forward.table.columnCount, cells) };
}

const isLast = (next: number): boolean => next < 0;
