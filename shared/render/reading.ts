import type { Showing } from "../evaluation/show.js";
import { describeUnit, type OffsetUnit } from "../spans/offsets.js";
import type { FileReading, ReadAs } from "../tasks/format.js";
import { taskOf } from "../tasks/lookup.js";
import type { FileSummary } from "../tasks/scorer.js";
import type { Task } from "../tasks/task.js";
import { listed, plural } from "../text/problems.js";
import { capitalised, columns, type Sheet } from "../text/table.js";

const NAMED_FILES = 3;
const SHOWN_FILES = 20;

/** Such as `columns (tokens: column 1; tags: column 4), IOB2 tags`. */
export function readAsText({ format, fields = {}, scheme, offsets, notes = [] }: ReadAs): string {
  const held = Object.entries(fields).map(([what, where]) => `${what}: ${where}`);
  return [
    held.length > 0 ? `${format} (${held.join("; ")})` : format,
    scheme && `${scheme} tags`,
    offsets && `offsets in ${describeUnit(offsets as OffsetUnit)}`,
    ...notes,
  ]
    .filter(Boolean)
    .join(", ");
}

/** One line for each side and way of reading. Files are named only where a side's files differ. */
export function readingLines(readings: FileReading[] = []): string[] {
  return (["gold", "predictions"] as const).flatMap((side) => {
    const ways = new Map<string, string[]>();
    for (const reading of readings.filter((each) => each.side === side)) {
      const way = readAsText(reading);
      if (!ways.get(way)?.push(reading.file)) ways.set(way, [reading.file]);
    }
    return [...ways].map(([way, files]) => {
      const named = ways.size > 1 ? `: ${listed(files, NAMED_FILES)}` : "";
      return `${capitalised(side)} read as ${way}${named}`;
    });
  });
}

export function summaryText({ nouns }: Task, { units, tokens, items }: FileSummary): string {
  const counts = [plural(units, ...nouns.unit), tokens > 0 && plural(tokens, "token"), plural(items, ...nouns.span)];
  return counts.filter(Boolean).join(", ");
}

/** What `spantally show` prints: a sheet for each of the first files. */
export function showingSheets(showing: Showing): Sheet[] {
  const task = taskOf(showing);
  const files = showing.files.filter(({ readAs }) => readAs !== undefined);
  const sheets = files.slice(0, SHOWN_FILES).map(({ file, readAs, samples = [], rules = [], ...summary }) => ({
    lead: [
      `${file}: ${task.title} ${showing.side}, ${summaryText(task, summary)}`,
      `Read as ${readAsText(readAs as ReadAs)}`,
      ...rules.map(({ decides, rule, reason }) => `The rule ${rule} decided the ${decides}: ${reason}.`),
    ],
    tables: [
      {
        title: "The first of them",
        columns: columns("text", [capitalised(task.nouns.unit[0]), "Label", "Text"]),
        rows: samples.map(({ where, label, texts }) => [where, label, texts.join(" | ")]),
      },
    ].filter(({ rows }) => rows.length > 0),
    signature: "",
  }));
  const rest = files.length - sheets.length;
  const more = { lead: [`${plural(rest, "more file")} not shown. --format json has all.`], tables: [], signature: "" };
  return rest > 0 ? [...sheets, more] : sheets;
}
