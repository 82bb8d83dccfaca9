import { score } from "../../shared/tasks/ner/measures/figures.js";
import { measure } from "../../shared/tasks/ner/measures/measure.js";
import { CORRECT, EXTRA, HIT, MISS, NO_SPAN } from "../../shared/tasks/ner/outcomes.js";

/** A whole measure, which needs the text. */
export const acronyms = measure({
  description: "The scores of the entities that are written in capitals.",
  counter({ aligned, pairs, tally, counter }) {
    const own = counter("");
    const isAcronym = (unit, spans, span) => span !== NO_SPAN && /^\p{Lu}+$/u.test(aligned.textOf(unit, spans, span));
    return {
      count() {
        for (let at = 0; at < pairs.length; at++) {
          const unit = pairs.unit.get(at);
          const isCorrect = pairs.outcome.get(at) === CORRECT;
          if (isAcronym(unit, aligned.gold, pairs.gold.get(at))) tally.add(own + (isCorrect ? HIT : MISS), unit);
          if (!isCorrect && isAcronym(unit, aligned.predicted, pairs.predicted.get(at))) tally.add(own + EXTRA, unit);
        }
      },
    };
  },
  figures: ({ of }) => score(of("")),
});
