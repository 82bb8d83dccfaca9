import { expect, test } from "vitest";
import { score } from "../../shared/index.js";

const TAGS = [["B-PER", "B-LOC"]];
const guessFor = async (metric) =>
  /Did you mean (\S+)\?/.exec((await score(TAGS, TAGS, { metric })).problems[0].message)?.[1];

test.for([
  ["boundary-f1", "boundaries.f1"],
  ["macro_f1", "macro-f1"],
  ["Micro-F1", "micro-f1"],
  ["mirco-f1", "micro-f1"],
  ["micro-recall", "fine.micro.recall"],
  ["relaxed-type-f1", "relaxed.type.f1"],
  ["fine.classes.per.f1", "fine.classes.PER.f1"],
  ["fine.classes.Disease.f1", undefined],
  ["bleu", undefined],
])("the metric %s is answered with %s", async ([typed, meant]) => {
  expect(await guessFor(typed)).toBe(meant);
});
