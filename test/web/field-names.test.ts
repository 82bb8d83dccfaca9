import { expect, test } from "vitest";
import { withFieldNames } from "../../web/components/field-names.js";

test.for([
  ["give the tagColumn option (--tag-column 3,4), or not.", "give the field “Tag column” (3,4), or not."],
  [
    "choose with the option split (--split test) or the pattern goldFiles (--gold-files).",
    "choose with the field “Split” (test) or the field “Gold files”.",
  ],
  ["choose those with predColumn (--pred-column).", "choose those with the field “Pred column”."],
  ["with the labels option (--labels FILE).", "with the field “Labels”."],
  ["give --pred-offsets tokens.", "give the field “Pred offsets” (tokens)."],
  ["give `--label-map per=PER`, and try again", "give the field “Label map” (per=PER), and try again"],
  [
    "--gold-offsets tokens --pred-offsets characters, or --pad.",
    "the field “Gold offsets” (tokens) and the field “Pred offsets” (characters), or the field “Pad”.",
  ],
  ["give --pad to fill them up", "give the field “Pad” to fill them up"],
  ["give --merged.", "give the field “One file holds both sides”."],
  ["the parts option names de", "the field “Parts” names de"],
])("%s", ([message, worded]) => expect(withFieldNames(message)).toBe(worded));

test.for(['the token "--pad" has no tag', "use `spantally score --pad FILE`", "--padding and a--pad are no options"])(
  "%s stays as it is",
  (message) => expect(withFieldNames(message)).toBe(message),
);
