import * as z from "zod/mini";
import { type OptionsOf, option, text } from "../option.js";
import type { ReadingOptions } from "../reading-options.js";

export const NER_OPTIONS = {
  decode: option(z.enum(["conlleval", "strict", "baseline"]), "NER: how ill-formed tags are read (default: conlleval)"),
  noisy: option(text, "NER: a file with the ids of the noisy sentences, one on each line"),
  train: option(text, "NER: the training data, for scores by how often an entity was seen"),
  labels: option(z.union([text, z.array(text)]), "NER: a file with the tags that numeric ids stand for"),
  groups: option(z.union([text, z.record(text, z.array(text))]), "NER: a JSON file of coarse groups and their labels"),
  labelMap: option(z.record(text, text), "NER: labels to rename on both sides, as FROM=TO"),
  tagColumn: option(text, "NER: the column (its name or number) or JSON key that holds the tags; 3,4 for layers"),
  predColumn: option(text, "NER: the same for the predictions alone"),
  linkColumn: option(text, "NER: the column that holds the links, by its name or number"),
  links: option(z.enum(["ignore", "score"]), "NER: leave the links out, or score them though the sides share none"),
  merged: option(z.boolean(), "NER: the file holds the gold and the predictions, in its last two columns of tags"),
  retokenize: option(z.boolean(), "score predictions whose tokens differ from the gold's, if their text is the same"),
  everyOccurrence: option(z.boolean(), "NER: a string without offsets marks all its occurrences, not the next one"),
  exactLabels: option(
    z.boolean(),
    "NER: score labels as they are written, even in another letter case than the gold's",
  ),
  pairBy: option(z.enum(["id", "position"]), "NER: how sentences pair, where the files leave that open"),
  minScore: option(
    z.union([z.number(), text]),
    "NER: keep the predicted spans of this confidence or more; a number, or the file that `thresholds` writes",
  ),
  beta: option(z.number().check(z.positive(), z.lte(1000)), "NER: add F-beta to each score; 2 favours recall"),
  sliceBy: option(z.array(text).check(z.minLength(1)), "NER: fields of the gold's records to make slices of"),
};
export type NerOptions = OptionsOf<typeof NER_OPTIONS> & ReadingOptions;
