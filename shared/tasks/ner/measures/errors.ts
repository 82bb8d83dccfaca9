import { CORRECT, ERROR_KINDS, type ErrorKind, WRONG_LINK } from "../outcomes.js";
import { amount, type Figure, Optional } from "./figures.js";
import { LINKED } from "./link-counts.js";
import { measure } from "./measure.js";

export const errors = measure({
  description:
    "correct + label + boundary + both, plus missed, is the gold count; plus spurious, the predicted count. `link` counts those of the correct that have the wrong id.",
  counter({ pairs, tally, counter }) {
    const counters = ERROR_KINDS.map(counter);
    return {
      ofPair: ({ outcome }) => (outcome === CORRECT ? [] : [counters[outcome]]),
      count() {
        for (const at of pairs.wrongLinks) tally.add(counters[WRONG_LINK], pairs.unit.get(at));
      },
    };
  },
  figures: ({ of, has }) => ({
    ...(Object.fromEntries(ERROR_KINDS.map((kind) => [kind, amount(of(kind))])) as Record<
      Exclude<ErrorKind, "link">,
      Figure
    >),
    link: new Optional(() => has(LINKED, "links"), amount(of("link"))),
  }),
  table: false,
});

export const sentences = measure({
  description: "The sentences or documents that were scored.",
  counter({ aligned, tally, counter }) {
    const all = counter("");
    return {
      count() {
        for (let unit = 0; unit < aligned.size; unit++) tally.add(all, unit);
      },
    };
  },
  figures: ({ of }) => amount(of("")),
  table: false,
});
