import { describe, expect, test } from "vitest";
import { emptyReport } from "../../shared/evaluation/report.js";
import { FORMATS, renderComparison, renderReport } from "../../shared/render/index.js";
import { comparisonOf, conll, corefDocument, reportOf } from "../support/reports.js";

const PAGE = { script: "start()", style: "p{}" };

/** The lines of a text report, with one space between their cells. */
const lines = (text) => text.split("\n").map((line) => line.trim().replace(/ +/g, " "));

function csvRows(text) {
  const [header, ...rows] = text
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  for (const row of rows) expect(row).toHaveLength(header.length);
  return rows.map((row) => Object.fromEntries(row.map((value, at) => [header[at], value])));
}

describe("NER", () => {
  const flagged = (sentences) => conll(sentences, (at) => `# id s${at}\tcorrupt=${at === 0 ? "False" : "True"}`);
  const right = flagged(["ada/B-X|left", "lund/B-X|北京/B-地名"]);
  const noisyWrong = flagged(["ada/B-X|left", "lund/B-X|北京/B-X"]);
  const gold = { "de.conll": right, "en.conll": right, "multi.conll": right };
  const predictions = { "de.pred.conll": right, "en.pred.conll": noisyWrong, "multi.pred.conll": noisyWrong };

  test("the text report has the headline, the pairing, the tracks, the errors and the signature", async () => {
    const report = await reportOf(gold, predictions);
    expect(lines(renderReport(report, "text"))).toEqual(
      expect.arrayContaining([
        "Macro-F1 70.00, mean of 2 tracks",
        "de ← de.pred.conll en ← en.pred.conll multi ← multi.pred.conll",
        "Track Sentences P R F1 P R F1 Clean Noisy Drop F1",
        "en 2 33.33 50.00 40.00 66.67 66.67 66.67 100.00 33.33 66.67 100.00",
        "mean 66.67 75.00 70.00 83.33 83.33 83.33 100.00 66.67 33.33 100.00",
        "Classes, pooled",
        "地名 100.00 50.00 66.67 2 1 1",
        expect.stringMatching(/^\d wrong label 地名 X 北京$/),
        `Signature: ${report.signature}`,
      ]),
    );
  });

  test("columns line up under wide characters", async () => {
    const text = renderReport(await reportOf(gold, predictions), "text").split("\n");
    const row = (start) => text.find((line) => line.startsWith(`  ${start} `));
    expect(row("地名").length + 2).toBe(row("X").length);
  });

  test("a partial run shows its tracks and names the gaps, but no headline", async () => {
    const text = renderReport(await reportOf(gold, { "en.conll": right, "xx.conll": right }), "text");
    expect(text).toMatch(/^Partial: .*\nMissing parts: de, multi\nUnmatched files: xx.conll\n/);
    expect(lines(text)).toContainEqual(expect.stringMatching(/^en 2 100.00/));
  });

  test("csv has a row for each class, at full precision", async () => {
    const rows = csvRows(renderReport(await reportOf(gold, predictions), "csv"));
    const find = (part, name) => rows.find((row) => row.part === part && row.slice === "all" && row.name === name);
    expect(find("en", "X")).toMatchObject({ precision: String(2 / 3), gold: "2", predicted: "3", correct: "2" });
    expect(find("(pooled)", "X").predicted).toBe("5");
    expect(Number(find("(mean)", "macro").f1)).toBeCloseTo(0.7, 12);
  });

  test("every latex row has as many cells as its table has columns", async () => {
    const tables = [
      ...renderReport(await reportOf(gold, predictions), "latex").matchAll(/tabular\}\{(\w+)\}(.*?)\\bottomrule/gs),
    ];
    expect(tables.length).toBeGreaterThan(3);
    for (const [, alignment, body] of tables) {
      for (const row of body.split("\n").filter((line) => line.endsWith("\\\\"))) {
        const spans = row.split(" & ").map((cell) => Number(cell.match(/multicolumn\{(\d+)/)?.[1] ?? 1));
        expect(spans.reduce((a, b) => a + b)).toBe(alignment.length);
      }
    }
  });
});

describe("coreference", () => {
  const document = (cells) => ({ "d.conll": corefDocument("d", "a b c", cells) });
  const split = () => reportOf(document("(1) (1) (1)"), document("(1) (1) (2)"));

  test.each([
    ["text", "MUC 100.00 50.00 66.67 100.00 50.00 66.67 100.00 50.00 66.67"],
    ["markdown", "| MUC | 100.00 | 50.00 | 66.67 | 100.00 | 50.00 | 66.67 | 100.00 | 50.00 | 66.67 |"],
    ["latex", "MUC & 100.00 & 50.00 & 66.67 & 100.00 & 50.00 & 66.67 & 100.00 & 50.00 & 66.67 \\\\"],
    ["csv", `(total),(total),overlap,muc,1,0.5,${2 / 3},1,1,1,2,`],
  ])("%s has a row for each metric", async (format, row) => {
    expect(lines(renderReport(await split(), format))).toContain(row);
  });

  test("the pairing lists a file that answers several parts, and no unmatched one", async () => {
    const [a, b, c, x] = [..."abcx"].map((name) => corefDocument(name, "a b c", "(1) (1) -"));
    const gold = { "a.conll": a, "b.conll": b, "c.conll": c };
    const text = renderReport(await reportOf(gold, { "both.conll": a + b, "c.conll": c, "x.conll": x }), "text");
    expect(lines(text).filter((line) => line.includes("←"))).toEqual(["several parts ← both.conll c ← c.conll"]);
  });

  test("the terminal gets only the lowest of many documents, and a paper all", async () => {
    const corpus = (cells) => ({
      "all.conll": Array.from({ length: 40 }, (_, at) => corefDocument(`d${at}`, "a b c", cells(at))).join(""),
    });
    const report = await reportOf(
      corpus(() => "(1) (1) (1)"),
      corpus((at) => (at === 39 ? "(1) (1) -" : "(1) (1) (1)")),
    );
    const names = (format) => renderReport(report, format).match(/\(d\d+\)/g);
    expect(names("text")).toHaveLength(10);
    expect(names("text")[0]).toBe("(d39)");
    expect(names("markdown")).toHaveLength(40);
  });
});

describe.each([null, "ner", "coref"])("a report without scores, of the task %s", (task) => {
  test.each(FORMATS.filter((format) => format !== "csv"))("%s gives its status", (format) => {
    expect(renderReport(emptyReport("queued", { task }), format, PAGE)).toMatch(/queued/i);
  });

  test("csv has only its header", () =>
    expect(renderReport(emptyReport("queued", { task }), "csv")).toMatch(/^part,.*\n$/));
});

describe("a comparison", () => {
  const file = (wrong) => ({
    "en.conll": conll(Array.from({ length: 40 }, (_, at) => (at < wrong ? "a|b/B-X" : "a/B-X|b"))),
  });

  test.each([
    ["B is better", 20, 0, "A 50.00, B 100.00, B − A +50.00", "B is better than A"],
    ["A is better", 0, 20, "A 100.00, B 50.00, B − A -50.00", "A is better than B"],
    ["one sentence decides nothing", 1, 0, "B − A +2.50", "B is ahead, but the difference may be chance (p = 1.000)"],
    ["a run against itself", 4, 4, "B − A 0.00", "The runs score the same (p = 1.000)"],
  ])("%s", async (_, a, b, figures, verdict) => {
    const text = renderComparison(await comparisonOf(file(0), file(a), file(b)), "text");
    expect(text).toContain(figures);
    expect(text).toContain(verdict);
  });

  test("csv starts with the overall difference, and has the classes", async () => {
    const rows = csvRows(renderComparison(await comparisonOf(file(0), file(0), file(10)), "csv"));
    expect(rows[0]).toMatchObject({ table: "overall", a: "1", b: "0.75", difference: "-0.25" });
    expect(rows).toContainEqual(expect.objectContaining({ table: "classes", name: "X", difference: "-0.25" }));
  });
});
