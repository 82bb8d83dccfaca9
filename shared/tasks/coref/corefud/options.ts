import * as z from "zod/mini";
import { type OptionsOf, option } from "../../option.js";
import type { ReadingOptions } from "../../reading-options.js";
import { COREF_OPTIONS } from "../model/options.js";

export const ZERO_MATCHINGS = ["dependent", "linear"] as const;

// The others are for reading predictions in the formats without heads.
const { dropSingletons, endExclusive, retokenize } = COREF_OPTIONS;

export const COREFUD_OPTIONS = {
  keepSingletons: option(z.boolean(), "CorefUD: score the entities of one mention too"),
  zeros: option(
    z.enum(ZERO_MATCHINGS),
    "CorefUD: match zeros by their dependencies (dependent, the default) or their position (linear)",
  ),
  dropSingletons,
  endExclusive,
  retokenize,
};
export type CorefudOptions = OptionsOf<typeof COREFUD_OPTIONS> & ReadingOptions;
