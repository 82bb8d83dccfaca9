import { ByteCounter, type ByteCounts, NO_ROOM } from "../../../text/byte-counter.js";
import type { Aligned } from "../align/aligned.js";
import { ERROR_KINDS, NO_SPAN } from "../outcomes.js";
import type { TrackAnalysis } from "../schema.js";
import { shorten } from "./examples.js";

const MAX_FREQUENT = 30;
/** Distinct errors that first come after this many are not counted for the list of the commonest. */
const MAX_OF_A_PART = 500_000;
const MAX_POOLED = 2_000_000;
const NO_LABEL = 0xffff;

/** An error's key is its kind, its two labels in two bytes each, and the start of its text. */
const [KIND, GOLD, PREDICTED, TEXT] = [0, 1, 3, 5];
const KEY_BYTES = 400;

/** How often a part had each error, with the names of the labels in its keys. */
export type ErrorCounts = ByteCounts & { labels: string[] };

/** Counts errors by their kind, labels and text. */
export class ErrorTally {
  private readonly counter: ByteCounter;
  private readonly key: Buffer;
  /** The errors that can be among the commonest: the first ones, and those that repeat. */
  private readonly candidates: number[] = [];

  constructor(limit = MAX_OF_A_PART) {
    this.counter = new ByteCounter(limit, KEY_BYTES);
    this.key = this.counter.next;
  }

  /** `g` and `p` are the error's gold span and its predicted one. */
  note(aligned: Aligned, unit: number, outcome: number, g: number, p: number): void {
    const text = aligned.text(unit);
    if (text === undefined) return;
    const { gold, predicted } = aligned;
    this.key[KIND] = outcome;
    this.setLabel(GOLD, g === NO_SPAN ? NO_LABEL : gold.label[g]);
    this.setLabel(PREDICTED, p === NO_SPAN ? NO_LABEL : predicted.label[p]);
    const spans = g === NO_SPAN ? predicted : gold;
    const span = g === NO_SPAN ? p : g;
    const start = spans.start[span];
    const isOnePiece = !spans.hasGaps(span) && start <= text.length;
    this.count(
      isOnePiece
        ? text.copy(start, spans.end[span], this.key, TEXT)
        : TEXT + this.key.write(aligned.textOf(unit, spans, span), TEXT),
      1,
    );
  }

  /** Adds another tally's errors, whose labels have the numbers `labelIds` here. `visit` is given each error's number. */
  merge({ bytes, ends, counts }: ByteCounts, labelIds: number[], visit: (error: number, count: number) => void): void {
    const { key } = this;
    let start = 0;
    for (const [at, end] of ends.entries()) {
      key.set(bytes.subarray(start, end));
      for (const side of [GOLD, PREDICTED]) this.setLabel(side, labelIds[key.readUInt16LE(side)] ?? NO_LABEL);
      const error = this.count(end - start, counts[at]);
      if (error !== NO_ROOM) visit(error, counts[at]);
      start = end;
    }
  }

  commonest(labels: string[], partOf: (error: number) => string): TrackAnalysis["frequent"] {
    const { counts } = this.counter;
    const errors = this.candidates.toSorted((a, b) => counts.get(b) - counts.get(a)).slice(0, MAX_FREQUENT);
    return errors.map((error) => {
      const key = this.counter.key(error);
      const [gold, predicted] = [GOLD, PREDICTED].map((side) => labels[key.readUInt16LE(side)] ?? null);
      const text = shorten(key.toString("utf8", TEXT));
      return { kind: ERROR_KINDS[key[KIND]], part: partOf(error), text, gold, predicted, count: counts.get(error) };
    });
  }

  data(labels: string[]): ErrorCounts {
    return { ...this.counter.data(), labels };
  }

  private setLabel(side: number, label: number): void {
    this.key[side] = label & 0xff;
    this.key[side + 1] = label >> 8;
  }

  private count(length: number, count: number): number {
    const error = this.counter.add(length, count);
    if (error === NO_ROOM) return error;
    const total = this.counter.counts.get(error);
    const threshold = error < MAX_FREQUENT ? 1 : 2;
    if (total >= threshold && total - count < threshold) this.candidates.push(error);
    return error;
  }
}

/** The commonest errors by their counts over all parts. Each names the part that has it most often. */
export function pooledFrequent(parts: Map<string, ErrorCounts>): TrackAnalysis["frequent"] {
  const tally = new ErrorTally(MAX_POOLED);
  const labels = [...new Set([...parts.values()].flatMap((counts) => counts.labels))].slice(0, NO_LABEL);
  const ids = new Map(labels.map((label, id) => [label, id]));
  const most: number[] = [];
  const partWithMost: string[] = [];
  for (const [part, counts] of parts) {
    const labelIds = counts.labels.map((label) => ids.get(label) ?? NO_LABEL);
    tally.merge(counts, labelIds, (error, count) => {
      if (count <= (most[error] ?? 0)) return;
      most[error] = count;
      partWithMost[error] = part;
    });
  }
  return tally.commonest(labels, (error) => partWithMost[error]);
}
