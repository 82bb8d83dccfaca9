import { expect, test } from "vitest";
import { renderResults } from "../../shared/render/index.js";
import { sheetLatex } from "../../shared/render/latex.js";
import { conll, evaluated, reportOf } from "../support/reports.js";

/** Four entities, of which the first `right` have the right boundaries: precision, recall and F1 are `right / 4`. */
const tagged = (right) => conll([0, 1, 2, 3].map((at) => (at < right ? "a/B-X|b" : "a|b/B-X")));
const GOLD = { "de.conll": tagged(4), "en.conll": tagged(4) };

async function run(group, tracks, gold = GOLD) {
  const predictions = Object.entries(tracks).map(([track, right]) => [`${track}.conll`, tagged(right)]);
  return { name: group, group, report: await reportOf(gold, Object.fromEntries(predictions)) };
}

const seeds = () =>
  Promise.all([run("kb", { de: 1, en: 4 }), run("kb", { de: 3, en: 4 }), run("base", { de: 3, en: 2 })]);

test("a group has the mean and the sample deviation of its seeds, and the best of each track is bold", async () => {
  expect(renderResults(await seeds(), "markdown")).toContain(
    [
      "| System | Runs | de | en | Mean | Pooled |",
      "| :-- | --: | --: | --: | --: | --: |",
      "| kb | 2 | 50.00 ± 35.36 | **100.00 ± 0.00** | **75.00 ± 17.68** | **75.00 ± 17.68** |",
      "| base | 1 | **75.00** | 50.00 | 62.50 | 62.50 |",
    ].join("\n"),
  );
});

test.each([
  ["latex", "base & 1 & \\textbf{75.00} & 50.00 & 62.50 & 62.50 \\\\"],
  ["latex", "50.00 $\\pm$ 35.36"],
  ["html", "<td><b>75.00</b></td><td>50.00</td>"],
  ["text", "75.00*"],
  [
    "csv",
    `system,runs,de,de sd,en,en sd,(mean),(mean) sd,(pooled),(pooled) sd\nkb,2,0.5,${Math.sqrt(0.125)},1,0,0.75,`,
  ],
])("%s has %j", async (format, text) => expect(renderResults(await seeds(), format)).toContain(text));

test("the best is found before rounding, and equals share it", async () => {
  const runs = await Promise.all(["a", "b", "c"].map((group) => run(group, { de: 2, en: 2 })));
  runs[1].report.parts.de.fine.macro.f1 -= 1e-12;
  const { systems } = JSON.parse(renderResults(runs, "json"));
  expect(systems.map(({ scores }) => scores[0].best)).toEqual([true, false, true]);
});

test("a run that lacks a track leaves a gap there and in the mean, whatever the other seeds have", async () => {
  const runs = await Promise.all([run("a", { de: 4, en: 4 }), run("a", { en: 4 }), run("b", { de: 1, en: 1 })]);
  expect(renderResults(runs, "markdown")).toContain("| a | 2 | – | **100.00 ± 0.00** | – |");
});

test.each([
  [
    "one track has the usual metrics",
    { "en.conll": tagged(4) },
    [],
    "Macro-P | Macro-R | Macro-F1 | Micro-F1 | Boundary F1",
  ],
  ["one metric goes by track", GOLD, ["fine.micro.recall"], "de | en | Mean | Pooled"],
  ["several metrics are rows", GOLD, ["macro-f1", "boundaries.f1"], "Metric | de | en | Mean | Pooled"],
  [
    "without tracks they are columns",
    { "en.conll": tagged(4) },
    ["macro-f1", "boundaries.f1"],
    "Macro-F1 | Boundary F1",
  ],
])("columns: %s", async (_, gold, metrics, titles) => {
  expect(renderResults([await run("a", { en: 1 }, gold)], "markdown", metrics)).toContain(`| System | ${titles} |`);
});

/** Forty sentences, of which every second is noisy. The first `clean` and `noisy` of those are right. */
function noisyTrack(clean, noisy) {
  const sentences = Array.from({ length: 40 }, (_, at) =>
    at >> 1 < (at % 2 ? noisy : clean) ? "a/B-X|b|c|d" : "a|b|c|d/B-X",
  );
  return conll(sentences, (at) => `# id s${at}\tcorrupt=${at % 2 === 1}`);
}

async function noisyRun(group, de, en) {
  const gold = { de: noisyTrack(20, 20), en: noisyTrack(20, 20) };
  return { name: group, group, ...(await evaluated(gold, { de: noisyTrack(...de), en: noisyTrack(...en) })) };
}

test.each(["clean-macro-f1,noisy-macro-f1", "slices.clean.fine.macro.f1,slices.noisy.fine.macro.f1"])(
  "%s gives clean and noisy by track, with their means",
  async (metrics) => {
    const runs = [await noisyRun("kb", [20, 10], [10, 5])];
    const table = renderResults(runs, "markdown", metrics.split(","));
    expect(table).toContain(`| kb | Clean macro-F1 | 100.00 | 50.00 | 75.00 | 75.00 |\n`);
    expect(table).toContain("| kb | Noisy macro-F1 | 50.00 | 25.00 | 37.50 |");
    // A script that reads the columns of the whole run finds them first.
    expect(renderResults(runs, "csv", metrics.split(","))).toMatch(new RegExp(`^system,runs,${metrics},`));
  },
);

test("a baseline marks the differences that stand after Holm's correction", async () => {
  const runs = [
    await noisyRun("base", [10, 10], [10, 10]),
    await noisyRun("far", [20, 20], [10, 10]),
    await noisyRun("near", [13, 13], [10, 10]),
  ];
  const { systems } = JSON.parse(renderResults(runs, "json", [], "base"));
  expect(systems[0].scores.map(({ p }) => p)).toEqual([undefined, undefined, undefined, undefined]);
  // Six sentences differ, all one way: alone, p would be 2/64. Five of the table's eight tests are no lower.
  expect(systems[2].scores[0].p).toBeGreaterThan(0.08);
  expect(systems[2].scores[0].p).toBeLessThan(0.2);
  const table = renderResults(runs, "markdown", [], "base");
  expect(table).toContain(
    "| far | **100.00†** | **50.00** | **75.00†** | **75.00†** |\n| near | 65.00 | **50.00** | 57.50 |",
  );
  expect(renderResults(runs, "latex", [], "base")).toMatch(/100\.00\\dag.*\\caption\{.*Holm.*95\\% intervals/s);
  expect(() => renderResults(runs, "text", [], "bas")).toThrow('which are "base", "far", "near"');
});

test("a difference far beyond chance stays marked in a table of more tests than the trials can resolve", async () => {
  const [base, far] = [await noisyRun("base", [0, 0], [0, 0]), await noisyRun("far", [20, 20], [20, 20])];
  const rivals = Array.from({ length: 20 }, (_, at) => ({ ...far, group: `far${at}` }));
  const { systems } = JSON.parse(renderResults([base, ...rivals], "json", [], "base"));
  expect(Math.max(...systems.slice(1).flatMap(({ scores }) => scores.map(({ p }) => p)))).toBeLessThan(0.001);
});

test("a caption has the intervals of the table's own metrics", async () => {
  const runs = [await noisyRun("kb", [20, 0], [20, 0])];
  expect(renderResults(runs, "latex", ["clean-macro-f1", "noisy-macro-f1"])).toMatch(
    /of Clean macro-F1, mean: kb 100.00 to 100.00. 95.*of Noisy macro-F1, mean: kb 0.00 to 0.00./,
  );
  const { interval } = runs[0].report.headline;
  expect(JSON.parse(renderResults(runs, "json")).intervals).toMatchObject([
    { metric: "macro-f1", systems: [{ interval }] },
  ]);
});

test.each([
  ["macro-f1", "The mean leaves out multi."],
  ["micro-f1", "The pooled score leaves out multi."],
  ["clean-macro-f1", "The mean leaves out de, multi."],
])("a table of %s says: %s", async (metric, note) => {
  const gold = { de: tagged(4), en: noisyTrack(20, 20), multi: noisyTrack(20, 20) };
  expect(renderResults([{ name: "a", group: "a", report: await reportOf(gold, gold) }], "text", [metric])).toContain(
    note,
  );
});

test("a caption has minus signs and paired quotation marks", () => {
  const tables = [{ title: 'B - A is -5.11 (-8.47 to 2.33) for "seed-1.5"', columns: [], rows: [] }];
  expect(sheetLatex({ lead: [], tables })).toContain("\\caption{B - A is $-$5.11 ($-$8.47 to 2.33) for ``seed-1.5''.}");
});
