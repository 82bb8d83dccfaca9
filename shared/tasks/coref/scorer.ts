import type { Scorer, Setup } from "../scorer.js";
import { readDocuments } from "./align/load.js";
import { blindText } from "./blind.js";
import { FORMATS } from "./formats/index.js";
import { inspectFile } from "./inspect.js";
import { runLimit } from "./model/limits.js";
import type { CorefOptions } from "./model/options.js";
import { corefReviewer } from "./review/index.js";
import { type CorefResult, scoreCoref } from "./score-run.js";

export const FORMAT_NAMES = FORMATS.map(({ name }) => name);

/** Documents pair across files, so there is one job, and its counts need no combining. */
export async function setUp({ options, room, allowBlind }: Setup<CorefOptions>): Promise<Scorer<CorefResult>> {
  const limits = { gold: runLimit(room), predictions: runLimit(room) };
  return {
    signature: async () => ({
      singletons: options.dropSingletons ? "dropped" : "kept",
      end: options.endExclusive ? "excluded" : undefined,
      "two-chains": options.repairGold ? "first" : undefined,
      tokens: options.retokenize ? "any" : undefined,
      pad: options.pad ? "empty" : undefined,
    }),
    inspect: (file, side, problems) => inspectFile(file, { side, options, problems, admit: limits[side] }),
    async blind(file, problems) {
      const { documents } = await readDocuments(file, { side: "gold", options, problems, admit: runLimit(room) });
      return blindText(documents);
    },
    count: (job, log) => scoreCoref(job, options, log, { room, allowBlind }),
    review: () =>
      corefReviewer({
        options,
        dropsSingletons: options.dropSingletons === true,
        async read(file, given, problems) {
          const context = { side: "gold" as const, options: { ...given, dropSingletons: false }, problems };
          const { documents, readAs } = await readDocuments(file, { ...context, admit: runLimit(room) });
          // Read as words, CoNLL-U lacks some of its mentions, so it is not corrected in place.
          return { sources: documents, format: readAs.format === "conll" ? readAs.format : "" };
        },
        count: (job, log) => scoreCoref(job, { ...options, dropSingletons: false }, log, { room }),
      }),
    combine: async ([run]) => run,
  };
}
