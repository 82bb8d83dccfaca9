import * as z from "zod/mini";
import { OFFSET_UNITS } from "../spans/offsets.js";
import { FILES_ARE } from "./files-are.js";
import { type OptionsOf, option, text } from "./option.js";

/** The options that overrule how a file is read. They mean the same in every task. */
export const READING_OPTIONS = {
  goldFormat: option(text, "the format of the gold, where it is not detected rightly"),
  predFormat: option(text, "the same for the predictions"),
  goldOffsets: option(
    z.enum(OFFSET_UNITS),
    "what the gold's offsets count: tokens, characters, utf16 or utf8; add -inclusive if they include the end, and then -from-1 if they count from 1",
  ),
  predOffsets: option(
    z.enum([...OFFSET_UNITS, "none"]),
    "the same for the predictions, or none to go by the spans' texts",
  ),
  keys: option(z.record(text, text), "the JSON keys to read, such as spans=mentions,label=kind"),
  pad: option(z.boolean(), "score as empty the sentences or documents that the predictions lack"),
  trustOffsets: option(
    z.boolean(),
    "go by the offsets as they are read, even where the texts differ or moved spans would fit better",
  ),
  filesAre: option(
    z.enum(FILES_ARE),
    "whether the gold's files are tracks, whose scores are averaged, or documents, which are pooled",
  ),
};
export type ReadingOptions = OptionsOf<typeof READING_OPTIONS>;
