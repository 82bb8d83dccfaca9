import { UNKNOWN_LENGTH } from "../../../spans/batch.js";
import { countWithoutSpace } from "../../../spans/characters.js";
import { Cover } from "../../../spans/cover.js";
import type { Text } from "../../../spans/text.js";
import { ratio } from "../../../statistics/ratios.js";
import { columns, percent } from "../../../text/table.js";
import { CORRECT, EXTRA, HIT, MISS, MISSED, NO_SPAN, SPURIOUS, WRONG_LABEL } from "../outcomes.js";
import { areApart } from "../shapes.js";
import { Each, Figure, Optional, score } from "./figures.js";
import { type CountContext, type Counter, measure } from "./measure.js";
import { scoreCells, scoreColumns } from "./score-cells.js";

/** Items that only mark a gold which lacks what a figure needs. */
const [NO_WORDS, NO_TOKENS] = ["no words", "no tokens"];

/** For each outcome: whether both sides cover the pair's characters, or only one does. */
const OVERLAP = -1;
const VERDICT_OF = Object.assign(Array<number>(CORRECT).fill(OVERLAP), {
  [CORRECT]: HIT,
  [WRONG_LABEL]: HIT,
  [MISSED]: MISS,
  [SPURIOUS]: EXTRA,
});

function coverageCounter({ aligned, pairs, labels, tally, counter }: CountContext): Counter {
  const [characters, tokens, entities] = ["characters", "tokens", "entities"].map(counter);
  const ofLabels: number[] = [];
  const [gold, predicted] = [new Cover(), new Cover()];
  const marks: string[] = [];

  function mark(item: string, unit: number): void {
    if (marks.includes(item)) return;
    tally.add(counter(item), unit);
    marks.push(item);
  }

  function addScore(item: number, unit: number, sizes: Int32Array): void {
    tally.add(item + HIT, unit, sizes[HIT]);
    if (sizes[MISS] > 0) tally.add(item + MISS, unit, sizes[MISS]);
    if (sizes[EXTRA] > 0) tally.add(item + EXTRA, unit, sizes[EXTRA]);
  }

  function ofClass(label: number): number {
    ofLabels[label] ??= counter(`class ${labels.names[label]}`);
    return ofLabels[label];
  }

  /** The entities with the right boundaries are counted already. This adds the others that are covered. */
  function addCovered(unit: number, text: Text | undefined): void {
    for (let at = pairs.ends.get(unit); at < pairs.ends.get(unit + 1); at++) {
      const span = pairs.gold.get(at);
      if (span === NO_SPAN || VERDICT_OF[pairs.outcome.get(at)] === HIT || !predicted.holds(aligned.gold, span, text))
        continue;
      tally.add(ofClass(aligned.gold.label[span]), unit);
      tally.add(entities, unit);
    }
  }

  /** Quicker than comparing covers. Gives `false` unless each pair has some characters, and whole tokens, to itself. */
  function measureEachPair(unit: number, text: Text): boolean {
    const { characters, tokens } = gold.clear();
    for (let at = pairs.ends.get(unit); at < pairs.ends.get(unit + 1); at++) {
      const verdict = VERDICT_OF[pairs.outcome.get(at)];
      const { start, end, size } = verdict === EXTRA ? aligned.predicted : aligned.gold;
      const span = (verdict === EXTRA ? pairs.predicted : pairs.gold).get(at);
      if (verdict === OVERLAP || end[span] > text.length || (text.hasTokens && size[span] === 0)) return false;
      const count = countWithoutSpace(text.bytes, text.start + start[span], text.start + end[span]);
      if (count === 0) return false;
      characters[verdict] += count;
      tokens[verdict] += size[span];
    }
    return areApart(aligned.gold, unit) && areApart(aligned.predicted, unit);
  }

  function countUnit(unit: number): void {
    const text = aligned.text(unit);
    if (text === undefined || !measureEachPair(unit, text)) {
      gold.of(aligned.gold, aligned.gold.firstOf(unit), aligned.gold.lastOf(unit), text);
      predicted.of(aligned.predicted, aligned.predicted.firstOf(unit), aligned.predicted.lastOf(unit), text);
      addCovered(unit, text);
      gold.compare(predicted, text);
    }
    if (text === undefined) mark(NO_WORDS, unit);
    else addScore(characters, unit, gold.characters);
    if (text === undefined ? aligned.unit(unit).length === UNKNOWN_LENGTH : !text.hasTokens) mark(NO_TOKENS, unit);
    else addScore(tokens, unit, gold.tokens);
  }

  return {
    ofPair: ({ outcome, gold }) => (outcome === WRONG_LABEL ? [ofClass(gold)] : []),
    count() {
      for (let unit = 0; unit < aligned.size; unit++)
        if (pairs.ends.get(unit + 1) > pairs.ends.get(unit)) countUnit(unit);
    },
    // Between bare offsets of characters, white space cannot be told from the rest.
    applies: () => marks.length < 2,
  };
}

/** `exact` has the counts of the entities that need no look at their characters, and `others` the covered rest. */
function recallOf(exact: string[], others: string[]): Record<"recall" | "gold" | "covered", Figure> {
  const counts = [exact[HIT], exact[MISS], others[HIT]];
  return {
    recall: new Figure(counts, (sums) => ratio(sums[0] + sums[2], sums[0] + sums[1])),
    gold: new Figure(counts, (sums) => sums[0] + sums[1], "count"),
    covered: new Figure(counts, (sums) => sums[0] + sums[2], "count"),
  };
}

export const coverage = measure({
  description:
    "For masking: the characters and the gold's tokens that lie in any span, and the gold entities that predicted spans cover wholly. Labels and white space are ignored.",
  optional: "every",
  counter: coverageCounter,

  figures({ of, has, items, shows, isCounted }) {
    const classes = new Each(
      () => items("fine").filter((label) => [HIT, MISS].some((verdict) => isCounted(of(label, "fine")[verdict]))),
      (label) => recallOf(of(label, "fine"), of(`class ${label}`)),
    );
    return {
      characters: new Optional(() => !has(NO_WORDS), score(of("characters"))),
      tokens: new Optional(() => !has(NO_TOKENS), score(of("tokens"))),
      entities: {
        ...recallOf(of("", "boundaries"), of("entities")),
        classes: new Optional(() => shows("fine"), classes),
      },
    };
  },

  title: ([item, , label], figure) =>
    item === "entities" ? `wholly covered ${label ?? item}` : `${item.slice(0, -1)} coverage ${figure}`,
  compared: ["characters.f1", "entities.recall"],

  table: {
    title: "Coverage",
    summary: ({ characters, entities }) =>
      `Whatever their labels, predicted spans cover ${percent(entities.recall)}% of the entities wholly${
        characters ? `, and ${percent(characters.recall)}% of their characters` : ""
      }.`,
    layout: ({ characters, tokens, entities }, beta) => ({
      columns: [...columns("text", ["Covered"]), ...scoreColumns(beta)],
      rows: [
        ...Object.entries({ characters, tokens }).flatMap(([name, own]) =>
          own ? [[name, ...scoreCells(own, beta)]] : [],
        ),
        ...[["entities", entities] as const, ...Object.entries(entities.classes ?? {})].map(
          ([name, { recall, gold, covered }]) => [
            `whole ${name}`,
            ...scoreCells({ recall, gold, correct: covered }, beta),
          ],
        ),
      ],
      note: "Labels and white space are ignored. An entity is whole if each of its characters lies in some predicted span.",
    }),
  },
});
