import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { compare } from "../../shared/evaluation/compare.js";
import { renderComparison, renderReport, renderResults } from "../../shared/render/index.js";
import { sheetLatex } from "../../shared/render/latex.js";
import { columns } from "../../shared/text/table.js";
import { conll, corefDocument, evaluated } from "../support/reports.js";

const TRACKS = [
  "bn",
  "de",
  "en",
  "es",
  "fa",
  "fr",
  "hi",
  "it",
  "multi",
  "pt",
  "sv",
  "uk",
  "a_long_name-of.the_thirteenth_track",
];
const LABELS = ["Medication/Vaccine", "AerospaceManufacturer", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"];

function tracks(wrongEvery) {
  const sentences = Array.from({ length: 40 }, (_, at) => (at % wrongEvery === 1 ? "a|b" : `a/B-${LABELS[at % 3]}|b`));
  const text = conll(sentences, (at) => `# id s${at}\tcorrupt=${at % 4 === 1}\tdomain=d${at % 2}`);
  return Object.fromEntries(TRACKS.map((track) => [`${track}.conll`, text]));
}

function documents(cells) {
  const names = Array.from({ length: 12 }, (_, at) => `nw/wsj/00/wsj_00${at}_with_a_long_name`);
  return Object.fromEntries(names.map((name, at) => [`article-${at}.conll`, corefDocument(name, "a b c d", cells)]));
}

async function allTables() {
  const ner = [];
  for (const wrongEvery of [2, 3, 7, 9]) {
    const group = wrongEvery < 5 ? "baseline" : "xlm-roberta-large+knowledge_base";
    ner.push({ name: `run${wrongEvery}`, group, ...(await evaluated(tracks(1000), tracks(wrongEvery))) });
  }
  const coref = [];
  for (const cells of ["(1) (1) (1) -", "(1) (2) (1) (2)"]) {
    coref.push({ name: cells, group: cells, ...(await evaluated(documents("(1) (1) (2) (2)"), documents(cells))) });
  }
  const tables = [ner, coref].map(async (runs) => [
    renderReport(runs[0].report, "latex"),
    renderComparison(await compare(runs[0], runs[1]), "latex"),
    renderResults(runs, "latex"),
    renderResults(runs, "latex", runs === ner ? ["clean-macro-f1", "noisy-macro-f1"] : [], runs[0].group),
  ]);
  return (await Promise.all(tables)).flat();
}

function compiled(body, { size = 10, preamble = "" } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "spantally-latex-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const start = `\\documentclass[${size}pt]{article}\\usepackage{booktabs}${preamble}\\begin{document}`;
  writeFileSync(join(folder, "paper.tex"), `${start}\n${body}\n\\end{document}\n`);
  const args = ["-interaction=batchmode", "-no-shell-escape", "-draftmode", "paper.tex"];
  const { status } = spawnSync("pdflatex", args, { cwd: folder, env: { ...process.env, max_print_line: "1000" } });
  const log = readFileSync(join(folder, "paper.log"), "utf8");
  // A caption's line is reported as a paragraph of one line of the source, and a table as one of many.
  const tooWide = [...log.matchAll(/Overfull \\hbox .* lines (\d+)--(\d+)/g)].filter(([, from, to]) => from !== to);
  const tooHigh = log.match(/Float too large.*|Overfull \\vbox.*/g) ?? [];
  return { status, log, errors: log.match(/^! .*/gm) ?? [], overflows: [...tooWide.map(([line]) => line), ...tooHigh] };
}

const FITS = { status: 0, errors: [], overflows: [] };

test.each([10, 11, 12])("every table compiles with booktabs alone, and fits an article at %i pt", async (size) => {
  expect(compiled((await allTables()).join("\n\\clearpage\n"), { size })).toMatchObject(FITS);
});

const board = (names, more = {}) => ({
  title: "Overall",
  columns: [...columns("text", ["Team", "Affiliation"]), ...columns("score", ["F1"], "Test")],
  rows: names.map((name, at) => [`team${at}`, name, 0.5]),
  footer: [["Mean", "", 0.5]],
  ...more,
});
const latexOf = (table) => sheetLatex({ lead: [], tables: [table], signature: "" });
const LONG_NAMES = [
  "Rheinisch-Westfälische Technische Hochschule Aachen, Lehrstuhl für Sprachverarbeitungstechnologie",
  "W".repeat(100),
  "TheVeryLongNameOfATeamWithoutAnySpaces",
];

test.each([
  ["short rows, on more pages than LaTeX can keep waiting", board(Array(2000).fill("Uni"))],
  ["rows that wrap", board(Array(40).fill(LONG_NAMES).flat())],
  ["a long caption", board(Array(80).fill("Uni"), { note: "A run has 64.63 to 66.10. ".repeat(35) })],
  ["a caption longer than a page", board(Array(80).fill("Uni"), { note: "A run has 64.63 to 66.10. ".repeat(300) })],
])("a long table keeps every row on a page: %s", (_, table) => {
  const latex = latexOf(table);
  expect(latex.match(/^team\d+/gm)).toEqual(table.rows.map(([team]) => team));
  expect([latex.match(/^Mean/gm).length, latex.includes(table.note?.trim() ?? "")]).toEqual([1, true]);
  for (const size of [10, 11, 12]) {
    const result = compiled(latex, { size });
    expect(result).toMatchObject(FITS);
    expect(result.log).not.toContain("Overfull");
  }
});

test.each([
  ["北京大学", /need XeLaTeX or LuaLaTeX, with \\usepackage ?\{fontspec\}/],
  ["Đại học Quốc gia", /need XeLaTeX or LuaLaTeX/],
  ["Politechnika Śląska", /need \\usepackage ?\[T1\]\{fontenc\}/],
])("a comment and pdfLaTeX's first error say what %s needs", (name, need) => {
  const latex = latexOf(board([name]));
  expect(latex.match(/^% Names.*/m)[0]).toMatch(need);
  expect(compiled(latex).errors[0]).toMatch(need);
});

test.each([
  ["Politechnika Śląska", "\\usepackage[T1]{fontenc}"],
  ["Team α", "\\DeclareUnicodeCharacter{03B1}{$\\alpha$}"],
  ["Université de Genève, İTÜ, Łódź".normalize("NFD"), ""],
])("%s compiles where the document has what it needs", (name, preamble) => {
  expect(compiled(latexOf(board([name])), { preamble })).toMatchObject(FITS);
});
