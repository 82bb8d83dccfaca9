import { expect, test } from "vitest";
import { withProgressBar } from "../../cli/progress.js";
import { reportSchema } from "../../shared/evaluation/schema.js";
import { expectEnding, HALF, jsonOf } from "./small-runs.js";

test.for([
  ["scored", "score gold base", 0, "Macro-F1 66.67", ""],
  ["partial", "score gold base/en.conll", 1, "Missing parts: de", ""],
  ["invalid", "score gold/en.conll bad.conll", 1, "Invalid", "bad.conll:5: error"],
  ["valid", "validate base/en.conll --gold gold/en.conll", 0, "valid", ""],
  ["not valid", "validate bad.conll", 1, "invalid", "bad.conll:5: error"],
  ["a file that is not there", "score gold absent", 2, "", "absent: there is no such file"],
  ["an unknown flag", "score gold base --decod strict", 2, "", "Did you mean --decode"],
  ["a wrong value", "score gold base --decode loose", 2, "", "option decode"],
  ["an unknown headline", "score gold base --metric f1", 2, "Invalid", "micro-f1"],
  ["another headline", "score gold base --metric micro-f1", 0, "Micro-F1 66.67, pooled over 2 tracks", ""],
  ["a score that rounds up to the least", "score gold base --fail-under 66.67", 0, "66.67", ""],
  ["a score under the least", "score gold base --fail-under 66.68", 3, "66.67", "Macro-F1 66.67 is under 66.68"],
  ["an invalid run under the least", "score gold/en.conll bad.conll --fail-under 50", 1, "Invalid", "error"],
  ["a fraction as the least", "score gold base --fail-under 0.6", 2, "", "write 60.00"],
  ["gates that all hold", "score gold base --fail-under 60 --fail-under micro-f1=60", 0, "66.67", ""],
  [
    "gates of which two fail",
    "score gold base --fail-under micro-f1=90 --fail-under 60 --fail-under entities.length=1.f1=80",
    3,
    "66.67",
    "is under 90.\nF1 of length=1 66.67 is under 80",
  ],
  ["a misspelt gate", "score gold base --fail-under boundary-f1=5", 2, "66.67", "Did you mean boundaries.f1?"],
  ["a gate on a score that is not there", "score gold base --fail-under noisy-macro-f1=5", 1, "66.67", "--noisy"],
  ["two gates on the headline", "score gold base --fail-under 90 --fail-under 10", 2, "", "METRIC=PERCENT"],
  [
    "two headlines",
    "score gold base --metric macro-f1 --fail-under 90 --metric micro-f1 --fail-under 10",
    2,
    "",
    "--metric takes one value, and is given twice. To check several metrics, repeat --fail-under METRIC=PERCENT",
  ],
  ["a value given twice to a subcommand", "token create --name a --name=b --role reader", 2, "", "given twice"],
  ["a list given twice", "table gold base --metrics micro-f1 --metrics macro-f1", 0, "Micro-F1", ""],
  ["a table of noise without flags", "table gold base --metrics clean-macro-f1", 2, "", "--noisy"],
  ["shown", "show gold/en.conll", 0, "Read as columns", ""],
  ["not shown", "show bad.conll", 1, "Read as columns", "bad.conll:5: error"],
  ["standard input twice", "score - -", 2, "", "only one file"],
])("%s: its exit code and streams", expectEnding);

test("predictions come from standard input, and the JSON fits its schema", async () => {
  const report = await jsonOf("score gold/en.conll -", { input: HALF });
  expect(reportSchema.parse(report)).toEqual(report);
  expect(report.headline.value).toBeCloseTo(2 / 3, 12);
});

test("a gold folder's dataset.json gives its options", async () => {
  const files = { "gold/dataset.json": '{ "noisy": "ids.txt" }', "gold/extra/ids.txt": "s1\n" };
  expect((await jsonOf("score gold base", { files })).means.noise).toEqual({ clean: 1, noisy: 0, drop: 1 });
});

test("a terminal gets a progress bar, which is gone at the end", async () => {
  const written = [];
  const plan = { jobs: [{}, {}] };
  const [lane] = withProgressBar(plan, [async () => ({})], { isTTY: true, write: (text) => written.push(text) });
  await lane("de");
  await lane("en");
  expect(written).toEqual([expect.stringContaining("0 of 2"), expect.stringContaining("1 of 2"), "\r\x1b[K"]);
});
