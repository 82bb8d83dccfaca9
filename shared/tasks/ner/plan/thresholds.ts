/** Every figure by which NER tells how a file is read. Those for offsets are in `spans/offset-clues.ts`. */
export const THRESHOLDS = {
  /** So many different strings can show that they are the texts of spans, and not their labels. */
  variedTexts: 5,
  /** "Most" of a sample's rows or cells is more than this share. */
  most: 0.5,
  /** "Nearly all" is at least this share, so that a few odd rows do not change how the others are read. */
  nearlyAll: 0.8,
  /** The rows of a title above the column names. */
  titleRows: 5,
  /** So many rows without a tag show that a file is in no known format. */
  foreignRows: 5,
  /** A file is IOB1, even under a rule that drops what I- opens, if most of at least so many entities open so. */
  iob1Entities: 10,
  /** Another kind of offsets would match "far more" spans: at least so many, and so many times those that match now. */
  otherOffsetsSpans: 3,
  otherOffsetsFactor: 4,
  /** Tags are shifted if a move matches so many times what chance does, and so many spans more: fewer, if they are nearly all. */
  shiftedFactor: 2,
  shiftedSpans: 10,
  allShiftedSpans: 5,
  /** So many spans of a label that only the predictions have, on one that only the gold has, show another name for it. */
  otherLabelSpans: 10,
  /** Predictions with this precision are a copy of the gold, even if that was cut at a model's length. */
  copyPrecision: 0.99,
  /** So many sentences that stand in the place of others show another order. */
  movedSentences: 2,
  /** If at least so many strings, and most of all, are not in their sentences, those may not be the gold's. */
  unplacedStrings: 10,
  /** So many linked strings, of which each is one of the gold's mentions, were given to the system. */
  givenMentions: 20,
  /** So many spans or tags of each sampled record are looked at. */
  spansOfRecord: 50,
  /** So many records show that a number is out of order. Of two, any number steps back half the time. */
  unorderedRecords: 3,
  /** If at least so many answers, and most of all, cannot be read, they may be in a form that is not known. */
  brokenAnswers: 5,
  /** So many sentences without one entity are a blind file that has O for every tag. */
  blindSentences: 100,
};

export function share<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

/** Whether the share of the items that pass is enough. It looks at no more of them than it must. */
function hasShare<T>(items: readonly T[], test: (item: T) => boolean, isEnough: (share: number) => boolean): boolean {
  let passed = 0;
  for (let at = 0; at < items.length && isEnough((passed + items.length - at) / items.length); at++) {
    if (test(items[at]) && isEnough(++passed / items.length)) return true;
  }
  return false;
}

const isMost = (share: number): boolean => share > THRESHOLDS.most;
const isNearlyAll = (share: number): boolean => share >= THRESHOLDS.nearlyAll;

export const most = <T>(items: readonly T[], test: (item: T) => boolean): boolean => hasShare(items, test, isMost);

export const nearlyAll = <T>(items: readonly T[], test: (item: T) => boolean): boolean =>
  hasShare(items, test, isNearlyAll);

export const only = <T>(items: readonly T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

/** Of several that are as common, the first. */
export function commonest<T>(items: readonly T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
