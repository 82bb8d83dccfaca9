import type { Mark } from "../../../statistics/schema.js";
import { listed, quote } from "../../../text/problems.js";
import type { Corpus } from "../../review/corpus.js";
import { haveSameBounds, holds, inTextOrder, isSame, keyOf, overlap } from "../../review/marks.js";
import type { Correction } from "../../review/reviewer.js";
import { byUnit, GOLD_CHANGED, skipContradictions } from "../../review/rewrite.js";
import { UNLABELLED } from "../labels.js";

export type Editing = {
  /** With its labels as they are written. */
  gold: Corpus;
  /** Those of the gold's other parts. */
  otherLabels: string[];
  /** By the option `labelMap`. */
  renamed(label: string): string;
  /** Why the file cannot hold a new span beside those that stay, if it cannot. */
  obstacle(unit: number, added: Mark, kept: Mark[]): string | undefined;
  skipped: Map<string, string>;
};

export function hasNesting(gold: Corpus): boolean {
  const { size, spans } = gold;
  for (let unit = 0; unit < size; unit++) {
    for (let span = gold.firstOf(unit) + 1; span < gold.lastOf(unit); span++)
      if (spans.start[span] < spans.end[span - 1]) return true;
  }
  return false;
}

/** For each unit that the corrections change, all its spans. Those that stay are as the gold has them. */
export function editedUnits(corrections: Correction[], editing: Editing): Map<number, Mark[]> {
  const { gold, otherLabels, renamed, skipped } = editing;
  const mayNest = hasNesting(gold);
  const edited = new Map<number, Mark[]>();
  for (const [unit, own] of byUnit(corrections)) {
    const old = gold.marks(unit);
    const byKey = new Map(old.map((mark) => [keyOf({ ...mark, label: renamed(mark.label) }), mark]));
    const inGold = (mark: Mark): Mark | undefined => byKey.get(keyOf(mark));
    const isDone = ({ remove, add }: Correction): boolean =>
      remove.every((mark) => !inGold(mark) || add.some((each) => isSame(each, mark))) &&
      add.every((mark) => inGold(mark) !== undefined && (mark.link === undefined || inGold(mark)?.link === mark.link));

    /** The correction with the gold's own labels, or why there is none. */
    function asWritten(correction: Correction): Correction | string {
      const remove = correction.remove.flatMap((mark) => inGold(mark) ?? []);
      if (remove.length < correction.remove.length) return GOLD_CHANGED;
      const add: Mark[] = [];
      for (const mark of correction.add) {
        const [label, ...others] = writtenLabels(
          mark.label,
          [remove.map(({ label }) => label), gold.labels, otherLabels],
          renamed,
        );
        if (others.length > 0)
          return `the labelMap option makes ${quote(mark.label)} of ${listed([label, ...others].map(quote))}. Choose one by hand.`;
        if (label === UNLABELLED && !gold.labels.includes(label)) return "the runs give it no label. Add it by hand.";
        add.push({ ...mark, label });
      }
      return { ...correction, remove, add };
    }

    const written = skipContradictions(own, (a, b) => contradict(a, b, mayNest), skipped).flatMap((correction) => {
      const found = isDone(correction) ? [] : asWritten(correction);
      if (typeof found !== "string") return found;
      skipped.set(correction.id, found);
      return [];
    });
    const keptBy = (all: Correction[]): Mark[] => {
      const removed = new Set(all.flatMap(({ remove }) => remove));
      return old.filter((mark) => !removed.has(mark));
    };
    // What a skipped correction would have removed may be in another's way.
    let left = written;
    for (let count = -1; count !== left.length; ) {
      count = left.length;
      const kept = keptBy(left);
      left = left.filter(({ id, add }) => {
        const [reason] = add.flatMap((mark) => editing.obstacle(unit, mark, kept) ?? []);
        if (reason !== undefined) skipped.set(id, reason);
        return reason === undefined;
      });
    }
    const all = [...keptBy(left), ...left.flatMap(({ add }) => add)];
    if (left.length > 0)
      edited.set(unit, [...new Map(all.map((mark) => [keyOf(mark), mark])).values()].sort(inTextOrder));
  }
  return edited;
}

/** The labels that a suspect's label may stand for, from the first list that has any. */
function writtenLabels(label: string, written: string[][], renamed: Editing["renamed"]): string[] {
  const lists = written.map((all) => [...new Set(all)].filter((each) => renamed(each) === label));
  return lists.find((list) => list.length > 0) ?? [label];
}

/** Two may share a span that they remove, as when it is split in two. */
function contradict(a: Correction, b: Correction, mayNest: boolean): boolean {
  const shareRemoved = a.remove.some((mark) => b.remove.some((other) => isSame(mark, other)));
  // One says that nothing is there, and the other puts something in its place.
  if (shareRemoved && a.add.length === 0) return b.add.some((mark) => a.remove.some((other) => overlap(mark, other)));
  return a.add.some((mark) =>
    b.add.some((other) => {
      if (!overlap(mark, other) || (isSame(mark, other) && mark.link === other.link)) return false;
      const isNested = !haveSameBounds(mark, other) && (holds(mark, other) || holds(other, mark));
      return shareRemoved || !mayNest || !isNested;
    }),
  );
}
