import { ratio } from "../../../statistics/ratios.js";
import { columns, percent, thousands } from "../../../text/table.js";
import { HIT, MISS } from "../outcomes.js";
import { Figure, Optional, type Score, type ScoreFigures, score } from "./figures.js";
import { LINKED, linkCounter } from "./link-counts.js";
import { measure } from "./measure.js";
import { scoreCells, scoreColumns } from "./score-cells.js";

const TITLES: Record<string, string> = { inKb: "in-KB link", concepts: "concept", disambiguation: "disambiguation" };

export const links = measure({
  description:
    "Where the gold has links: HIPE's scores at the cut-offs 1, 3 and 5. Where both sides have: `inKb` scores boundaries with their first id, and `concepts` each unit's set of ids, both without NIL; `disambiguation` is of the spans that both sides link to an id.",
  optional: "some",
  counter: linkCounter,

  figures({ of, has }) {
    const at = (cutoff: number): Record<"strict" | "fuzzy", ScoreFigures> => ({
      strict: score(of(`at${cutoff}.strict`)),
      fuzzy: score(of(`at${cutoff}.fuzzy`)),
    });
    const shared = of("disambiguation");
    const disambiguation = {
      accuracy: new Figure(shared, (sums) => ratio(sums[HIT], sums[HIT] + sums[MISS])),
      gold: new Figure(shared, (sums) => sums[HIT] + sums[MISS], "count"),
      correct: new Figure(shared, (sums) => sums[HIT], "count"),
    };
    const isLinked = (): boolean => has(LINKED);
    return {
      inKb: new Optional(isLinked, score(of("inKb"))),
      disambiguation: new Optional(isLinked, disambiguation),
      concepts: new Optional(isLinked, score(of("concepts"))),
      at1: at(1),
      at3: at(3),
      at5: at(5),
    };
  },

  title: ([name, rule], figure) =>
    name in TITLES ? `${TITLES[name]} ${figure}` : `link ${figure} (${rule}, ${name.replace("at", "top ")})`,
  compared: [
    ...["inKb.f1", "disambiguation.accuracy", "concepts.f1"],
    ...["at1", "at3", "at5"].flatMap((cutoff) => [`${cutoff}.strict.f1`, `${cutoff}.fuzzy.f1`]),
  ],

  table: {
    title: "Links",
    layout({ inKb, disambiguation, concepts, ...cutoffs }, beta) {
      // A deeper cut-off has a row only where it finds more.
      const ranked = Object.entries(cutoffs)
        .filter(([name, own]) => name === "at1" || JSON.stringify(own) !== JSON.stringify(cutoffs.at1))
        .flatMap(([name, rules]) =>
          Object.entries(rules).map(([rule, own]): [string, Score] => [`${name.replace("at", "top ")}, ${rule}`, own]),
        );
      const named: [string, Score | undefined][] = [["in KB", inKb], ["concepts", concepts], ...ranked];
      const accuracy =
        disambiguation &&
        `Of the ${thousands(disambiguation.gold)} spans that both sides link to an id, ${percent(disambiguation.accuracy)}% have the right one. In KB and concepts leave out NIL; the others count it as an id.`;
      return {
        columns: [...columns("text", ["Score"]), ...scoreColumns(beta)],
        rows: named.flatMap(([name, own]) => (own ? [[name, ...scoreCells(own, beta)]] : [])),
        note: accuracy,
      };
    },
  },
});
