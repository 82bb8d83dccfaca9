import { InputError, quote } from "../../../../text/problems.js";
import type { NerSettings } from "../../settings.js";
import { isBareLabel, isMisspeltTag, isModelSymbol, isTag, isTagList } from "../../tags/tags.js";
import { most, nearlyAll, THRESHOLDS } from "../thresholds.js";
import type { Layout } from "./layout.js";
import type { Table } from "./table.js";
import { tagColumns } from "./tag-columns.js";

/** What a tagger may write for a tag: also nothing, B or I alone, a small id, a list, or OntoNotes' brackets. Each has its own message. */
const isMeantAsTag = (cell: string): boolean =>
  [isTag, isMisspeltTag, isModelSymbol, isTagList].some((test) => test(cell)) ||
  /^([BI_-]?$|\d\d?$|\[['"\d]|\(|\*)/.test(cell);

const REMEDY =
  "Write a token and its tag, such as O or B-PER, on each row. Or write a span on each row, under the names doc, start, end and label or, without offsets, doc, sentence, mention and label. For coreference, write CoNLL-2012.";

/** Columns are what is tried last, so a file in no known format ends up here. Errors about its tags would mislead. */
export function refuseForeign(
  { file, names, tags, width, widthLine }: Layout,
  table: Table,
  settings: NerSettings,
): void {
  if ((settings.tagColumn ?? settings.tagList) !== undefined) return;
  const body = table.rows.filter(({ number }) => names === undefined || number > widthLine);
  const rows = body.map((row) => (table.tabs ? row.cells : row.fields));
  const cells = rows.map((row) => row[tags[0]] ?? row[row.length - 1]);
  if (rows.length < THRESHOLDS.foreignRows || cells.includes("O") || tagColumns({ rows, settings }).length > 0) return;
  if (body.some(({ text }) => /\b[BS]-[A-Z]{3}/.test(text))) return;
  const areLabels =
    2 * new Set(cells).size <= cells.length &&
    nearlyAll(rows, (row) => row.length === width && isBareLabel(row[tags[0]] ?? ""));
  const isBlind = names !== undefined || width > 1 || !most(body, ({ text }) => /\s|[,;].+[,;]/.test(text));
  if (tags.length === 0 ? isBlind : areLabels || most(cells, isMeantAsTag)) return;
  const message = `no format fits this file, with rows such as ${quote(body[0].text)}. It was tried as JSON, brat, PubTator, inline tags, a table of spans with column names, and a token on each row, for which it has no column of tags. ${REMEDY}`;
  throw new InputError("unread-format", { file, line: body[0].number }, message);
}
