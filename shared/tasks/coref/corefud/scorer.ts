import { InputError } from "../../../text/problems.js";
import { headOf } from "../../format.js";
import type { Combined, Scorer, Setup } from "../../scorer.js";
import { CONLLU, readConllu } from "../formats/conllu/index.js";
import { inspectFile } from "../inspect.js";
import { runLimit } from "../model/limits.js";
import { corefReviewer } from "../review/index.js";
import { isConlluResponse } from "./align/pair-files.js";
import { blindText } from "./blind.js";
import { inspectConllu } from "./inspect.js";
import type { CorefudOptions } from "./options.js";
import { conlluSources, countByHeads } from "./review.js";
import { scoreRun } from "./score-run.js";

export const FORMAT_NAMES = [CONLLU];

/** Files pair by their content too, so there is one job, and its counts need no combining. */
export async function setUp({ options, allowBlind, room }: Setup<CorefudOptions>): Promise<Scorer<Combined>> {
  refuseContradictions(options);
  const limits = { gold: runLimit(room), predictions: runLimit(room) };
  return {
    signature: async () => ({
      singletons: options.keepSingletons ? "kept" : "dropped",
      zeros: options.zeros ?? "dependent",
      end: options.endExclusive ? "excluded" : undefined,
      tokens: options.retokenize ? "any" : undefined,
      pad: options.pad ? "empty" : undefined,
    }),

    async inspect(file, side, problems) {
      const context = { side, options, problems, admit: limits[side] };
      const isConllu = side === "gold" || isConlluResponse(await headOf(file), options);
      return isConllu ? inspectConllu(file, context) : inspectFile(file, context);
    },

    blind: async (file, problems) => blindText((await readConllu(file, { problems, admit: runLimit(room) })).documents),
    count: (job, log) => scoreRun(job, { options, allowBlind, room }, log),
    review: () =>
      corefReviewer({
        options,
        countDocuments: (a, b) => countByHeads(a, b, options),
        dropsSingletons: !options.keepSingletons,
        read: (file, _, problems) => conlluSources(file, problems, room),
        count: (job, log) => scoreRun(job, { options: { ...options, keepSingletons: true }, allowBlind, room }, log),
      }),
    combine: async ([run]) => run,
  };
}

function refuseContradictions({ keepSingletons, dropSingletons, goldFormat = CONLLU }: CorefudOptions): void {
  const place = { file: "options" };
  if (keepSingletons && dropSingletons) {
    throw new InputError("bad-option", place, "keepSingletons and dropSingletons are both set. Leave one out.");
  }
  if (goldFormat.toLowerCase() !== CONLLU) {
    throw new InputError(
      "unknown-format",
      place,
      `the gold is CorefUD, whose format is ${CONLLU}. Leave out goldFormat.`,
    );
  }
}
