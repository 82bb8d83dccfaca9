import { type Cell, columnGroups, isBest, type Sheet, type Table } from "../text/table.js";
import { captionShare, figureText, type Panel, pagesOf, panelsOf } from "./latex-fit.js";
import { needsOf } from "./latex-needs.js";
import { captionLatex, latexText, wrappedLatex } from "./latex-text.js";
import { terminalText } from "./terminal.js";

/** LaTeX fails once 52 tables wait for their pages, and the paper has some of its own. */
const WAITING_TABLES = 30;
const LONGEST_CAPTION_SHARE = 0.5;

function panelLatex(table: Table, { style, columns: kept, wrapped }: Panel, caption: string): string {
  const columns = kept.map((at) => table.columns[at]);
  const { rows, footer = [] } = table;
  const set = (text: string, at: number): string => (wrapped.includes(at) ? wrappedLatex : latexText)(text);
  const line = (cells: string[]): string => `${cells.join(" & ")} \\\\`;
  const rowLine = (row: Cell[]): string =>
    line(
      kept.map((at) => {
        const text = set(figureText(row[at], table.columns[at]), at);
        return isBest(row[at]) ? `\\textbf{${text}}` : text;
      }),
    );
  const groups = columnGroups(columns);
  const spanners = [
    line(groups.map(({ title, span }) => `\\multicolumn{${span}}{c}{${latexText(title)}}`)),
    groups.map(({ title, start, span }) => (title ? `\\cmidrule(lr){${start + 1}-${start + span}}` : "")).join(""),
  ];
  return [
    "\\begin{table}",
    "\\centering",
    ...(style.size ? [`${style.size}\\setlength{\\tabcolsep}{${style.gap}em}`] : []),
    `\\begin{tabular}{${columns.map((column) => (column.kind === "text" ? "l" : "r")).join("")}}`,
    "\\toprule",
    ...(groups.length > 0 ? spanners : []),
    line(kept.map((at) => set(table.columns[at].title, at))),
    "\\midrule",
    ...rows.map(rowLine),
    ...(footer.length > 0 ? ["\\midrule", ...footer.map(rowLine)] : []),
    "\\bottomrule",
    "\\end{tabular}",
    `\\caption{${captionLatex(caption)}}`,
    "\\end{table}",
  ].join("\n");
}

function tableLatex(table: Table, remarks: string[]): string[] {
  const whole = [`${table.title}.`, table.note, ...remarks].filter(Boolean).join(" ");
  const isTooLong = captionShare(whole) > LONGEST_CAPTION_SHARE;
  const caption = isTooLong ? `${table.title}. Its notes are in the text.` : whole;
  const continued = `${table.title}, continued.`;
  const floats = panelsOf(table).flatMap((panel, panelAt) =>
    pagesOf(table, panel, panelAt === 0 ? caption : continued).map((rows, pageAt, pages) => {
      const page = { ...table, rows, footer: pageAt === pages.length - 1 ? table.footer : [] };
      return panelLatex(page, panel, panelAt + pageAt === 0 ? caption : continued);
    }),
  );
  return isTooLong ? floats.with(0, `${floats[0]}\n\n${captionLatex(whole)}`) : floats;
}

/** A comment does not reach the paper, so the first table's caption has the intervals and the warnings. */
export function sheetLatex({ lead, caption = [], tables, signature }: Sheet): string {
  const body = tables
    .flatMap((table, at) => tableLatex(table, at === 0 ? caption : []))
    .map((float, at) => (at > 0 && at % WAITING_TABLES === 0 ? `\\clearpage\n${float}` : float));
  const remarks = [...lead, ...(signature ? [`Signature: ${signature}`] : [])];
  const head = [...remarks.map((remark) => `% ${terminalText(remark)}`), ...needsOf(body.join(""))];
  return `${[head.join("\n"), ...body].join("\n\n")}\n`;
}
