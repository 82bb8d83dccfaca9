import { type GroupedRun, tabulate } from "../evaluation/results.js";
import type { Comparison, Report } from "../evaluation/schema.js";
import type { Showing } from "../evaluation/show.js";
import { ALL_TASKS, taskOf } from "../tasks/lookup.js";
import { comparisonCsv, comparisonSheet } from "./comparison-sheet.js";
import { csv, tsv } from "./csv.js";
import { type Page, pageHtml, sheetHtml } from "./html.js";
import { sheetLatex } from "./latex.js";
import { sheetMarkdown } from "./markdown.js";
import { readingLines, showingSheets } from "./reading.js";
import { pairings, reportSheet } from "./report-sheet.js";
import { resultsCsv, resultsSheet } from "./results.js";
import { terminalText, UNSAFE_IN_JSON } from "./terminal.js";
import { gridText, sheetText } from "./text.js";

export { renderProblems, terminalText } from "./terminal.js";
export type { Page };

export const FORMATS = ["text", "json", "csv", "markdown", "latex", "html"] as const;
export type Format = (typeof FORMATS)[number];
/** A report can also be written in the layouts of its task. */
export const REPORT_FORMATS = [
  ...new Set([...FORMATS, ...ALL_TASKS.flatMap(({ layouts = {} }) => Object.keys(layouts))]),
];
export type ReportFormat = string;

export const SHEET_WRITERS = { text: sheetText, markdown: sheetMarkdown, latex: sheetLatex, html: sheetHtml };

const MEDIA_TYPES: Record<string, string> = {
  text: "text/plain",
  json: "application/json",
  csv: "text/csv",
  markdown: "text/markdown",
  latex: "application/x-latex",
  html: "text/html",
};

export function contentType(format: ReportFormat): string {
  return `${MEDIA_TYPES[format] ?? "text/tab-separated-values"}; charset=utf-8`;
}

/** Why this report cannot be written in that format, if it cannot. */
export function formatMisfit(report: Report, format: ReportFormat): string | undefined {
  const owners = ALL_TASKS.filter(({ layouts = {} }) => format in layouts);
  if (owners.length === 0 || owners.includes(taskOf(report))) return undefined;
  return `the ${format} format is for ${owners[0].title} only. Ask for csv.`;
}

/** The escapes of `terminalText` are JSON's too, so the values stay the same. */
export function jsonText(value: unknown, indent = 2): string {
  return `${JSON.stringify(value, null, indent).replace(UNSAFE_IN_JSON, terminalText)}\n`;
}

/** Only json and html hold the problems. `renderProblems` writes them for the other formats. */
export function renderReport(report: Report, format: ReportFormat, page?: Page): string {
  switch (format) {
    case "text": {
      const files = pairings(report);
      const reading = readingLines(report.readAs).map(terminalText).join("\n");
      return sheetText(reportSheet(report, "terminal"), [
        files.length > 0 ? gridText("Predictions", files) : "",
        reading,
      ]);
    }
    case "json":
      return jsonText(report);
    case "csv": {
      const { header, rows } = taskOf(report).records(report);
      return csv(header, rows);
    }
    case "markdown":
      return sheetMarkdown(reportSheet(report, "paper"));
    case "latex":
      return sheetLatex(reportSheet(report, "paper"));
    case "html":
      return pageHtml(report.run ?? "Report", { report }, page);
    default: {
      const layout = taskOf(report).layouts?.[format];
      if (layout === undefined) throw new TypeError(formatMisfit(report, format));
      return tsv(layout.records(report));
    }
  }
}

export function renderComparison(comparison: Comparison, format: Format, page?: Page): string {
  switch (format) {
    case "text":
      return sheetText(comparisonSheet(comparison, "terminal"));
    case "json":
      return jsonText(comparison);
    case "csv":
      return comparisonCsv(comparison);
    case "markdown":
      return sheetMarkdown(comparisonSheet(comparison, "paper"));
    case "latex":
      return sheetLatex(comparisonSheet(comparison, "paper"));
    case "html":
      return pageHtml(`${comparison.runs.a} and ${comparison.runs.b}`, { comparison }, page);
  }
}

/** A paper's results table: systems by the tracks of a dataset that has several, or else by metrics. */
export function renderResults(runs: GroupedRun[], format: Format, metrics?: string[], baseline?: string): string {
  const results = tabulate(runs, metrics, baseline);
  if (format === "json") return jsonText(results);
  if (format === "csv") return resultsCsv(results);
  const sheet = resultsSheet(results, taskOf(runs.find(({ report }) => report.task)?.report ?? { task: null }));
  return SHEET_WRITERS[format](sheet);
}

export function renderShowing(showing: Showing, format: Format): string {
  if (format === "json") return jsonText(showing);
  return showingSheets(showing)
    .map((sheet) => sheetText(sheet))
    .join("\n");
}
