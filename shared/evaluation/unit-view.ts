import { shortHash } from "../inputs/digests.js";
import { type Cut, cutTokens } from "../spans/cut.js";
import type { Text } from "../spans/text.js";
import type { Mark } from "../statistics/schema.js";
import type { JudgedUnit } from "../tasks/judged.js";
import type { Corpus } from "../tasks/review/corpus.js";
import { endOf } from "../tasks/review/marks.js";
import { textOf } from "./errors/excerpt.js";

export type ReadPart = { part: string; corpus: Corpus };

const ZERO = "∅";
const NOT_FOUND = "[not in the text]";

/** One unit of a corpus as people see it. A document may have thousands of rows, which share one view. */
export class UnitView {
  readonly marks: Mark[];
  /** Shows that a unit is still the one that a change was made for. */
  readonly hash: string;
  private readonly text: Text | undefined;
  private whole: Cut | undefined;

  constructor(
    readonly of: ReadPart,
    readonly unit: number,
  ) {
    this.marks = of.corpus.marks(unit);
    this.text = of.corpus.text(unit);
    this.hash = shortHash(this.text?.toString() ?? of.corpus.lengthOf(unit));
  }

  /** The tokens, cut wherever one of `marks` starts or ends, and a way to put those marks on them. */
  show(marks: Mark[]): { shown: JudgedUnit; onTokens: (mark: Mark) => Mark } {
    const { text, unit } = this;
    const { part, corpus } = this.of;
    const common = { part, where: corpus.where(unit), slices: [], gold: [], predicted: [], errors: [] };
    const blank = { ...common, ...(corpus.hasChains && { sentences: [0] }) };
    if (text === undefined) {
      const length = marks.reduce((last, mark) => Math.max(last, endOf(mark)), corpus.lengthOf(unit));
      const tokens = Array.from({ length }, (_, at) => `[${at + 1}]`);
      return { shown: { ...blank, tokens }, onTokens: (mark) => mark };
    }
    const pieces = marks.flatMap((mark) => mark.pieces);
    const cuts = pieces.flat().some((place) => place < text.length && text.tokenStart(text.tokenAt(place)) !== place);
    this.whole ??= cutTokens(text, []);
    const { parts, partAt } = cuts ? cutTokens(text, pieces.flat()) : this.whole;
    // A mention without words gets a token of its own, before the part at its place.
    const zeros = [...new Set(pieces.filter(([start, end]) => start === end).map(([start]) => start))];
    let tokens = zeros.sort((a, b) => b - a).reduce((all, place) => all.toSpliced(partAt(place), 0, ZERO), parts);
    const { length } = tokens;
    if (pieces.some(([, end]) => end > text.length)) tokens = [...tokens, NOT_FOUND];
    const before = (place: number): number => partAt(place) + zeros.filter((zero) => zero < place).length;
    const onTokens = (mark: Mark): Mark => ({
      ...mark,
      pieces: mark.pieces.map(([start, end]) => {
        if (end > text.length) return [start < text.length ? before(start) : length, length + 1];
        if (start === end) return [before(start), before(start) + 1];
        return [before(start) + Number(zeros.includes(start)), before(end)];
      }),
    });
    return { shown: { ...blank, tokens }, onTokens };
  }

  wordsOf(mark: Mark): string {
    const { shown, onTokens } = this.show([mark]);
    return textOf(shown, onTokens(mark)) ?? "";
  }
}

/** Gives views, and keeps the last, for rows that come unit by unit. */
export function viewer(): (of: ReadPart, unit: number) => UnitView {
  let last: UnitView | undefined;
  return (of, unit) => {
    if (last?.of.corpus !== of.corpus || last.unit !== unit) last = new UnitView(of, unit);
    return last;
  };
}
