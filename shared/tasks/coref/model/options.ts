import * as z from "zod/mini";
import { type OptionsOf, option } from "../../option.js";
import type { ReadingOptions } from "../../reading-options.js";

export const COREF_OPTIONS = {
  dropSingletons: option(z.boolean(), "coreference: leave out chains of one mention, on both sides"),
  endExclusive: option(z.boolean(), "coreference: the predicted JSON offsets exclude their end"),
  repairGold: option(z.boolean(), "coreference: keep a gold mention that is in two chains in the first of them"),
  retokenize: option(z.boolean(), "score predictions whose tokens differ from the gold's, if their text is the same"),
};
export type CorefOptions = OptionsOf<typeof COREF_OPTIONS> & ReadingOptions;
