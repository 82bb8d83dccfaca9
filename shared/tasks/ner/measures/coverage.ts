import { UNKNOWN_LENGTH } from "../../../spans/batch.js";
import { Cover } from "../../../spans/cover.js";
import type { Text } from "../../../spans/text.js";
import { ratio } from "../../../statistics/ratios.js";
import { columns, percent } from "../../../text/table.js";
import { CORRECT, EXTRA, HIT, MISS, NO_SPAN, WRONG_LABEL } from "../outcomes.js";
import { Each, Figure, Optional, score } from "./figures.js";
import { type CountContext, type Counter, measure } from "./measure.js";
import { scoreCells, scoreColumns } from "./score-cells.js";

/** Items that only mark a gold which lacks what a figure needs. */
const [NO_WORDS, NO_TOKENS] = ["no words", "no tokens"];

function coverageCounter({ aligned, pairs, labels, tally, counter }: CountContext): Counter {
  const [characters, tokens, entities] = ["characters", "tokens", "entities"].map(counter);
  const ofLabels: number[] = [];
  const [gold, predicted] = [new Cover(), new Cover()];
  const marks = new Set<string>();

  function mark(item: string, unit: number): void {
    if (!marks.has(item)) tally.add(counter(item), unit);
    marks.add(item);
  }

  function addScore(item: number, unit: number, sizes: Int32Array): void {
    if (sizes[HIT] > 0) tally.add(item + HIT, unit, sizes[HIT]);
    if (sizes[MISS] > 0) tally.add(item + MISS, unit, sizes[MISS]);
    if (sizes[EXTRA] > 0) tally.add(item + EXTRA, unit, sizes[EXTRA]);
  }

  /** The entities that are correct are counted already, by class and by boundaries. This adds the others. */
  function addCovered(at: number, unit: number, text: Text | undefined): void {
    const span = pairs.gold.get(at);
    const hasBoundaries = pairs.outcome.get(at) === WRONG_LABEL;
    if (span === NO_SPAN || !(hasBoundaries || predicted.holds(aligned.gold, span, text))) return;
    const label = aligned.gold.label[span];
    ofLabels[label] ??= counter(`class ${labels.names[label]}`);
    tally.add(ofLabels[label], unit);
    if (!hasBoundaries) tally.add(entities, unit);
  }

  return {
    count() {
      for (let first = 0, last = 0; first < pairs.length; first = last) {
        const unit = pairs.unit.get(first);
        let isSame = true;
        for (; last < pairs.length && pairs.unit.get(last) === unit; last++)
          isSame &&= pairs.outcome.get(last) === CORRECT || pairs.outcome.get(last) === WRONG_LABEL;
        const text = aligned.text(unit);
        gold.of(aligned.gold, aligned.gold.firstOf(unit), aligned.gold.lastOf(unit), text);
        if (!isSame)
          predicted.of(aligned.predicted, aligned.predicted.firstOf(unit), aligned.predicted.lastOf(unit), text);
        for (let at = first; at < last; at++) if (pairs.outcome.get(at) !== CORRECT) addCovered(at, unit, text);
        gold.compare(isSame ? gold : predicted, text);
        if (text === undefined) mark(NO_WORDS, unit);
        else addScore(characters, unit, gold.characters);
        if (text === undefined ? aligned.unit(unit).length === UNKNOWN_LENGTH : !text.hasTokens) mark(NO_TOKENS, unit);
        else addScore(tokens, unit, gold.tokens);
      }
    },
    // Between bare offsets of characters, white space cannot be told from the rest.
    applies: () => marks.size < 2,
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
