import type { RecordRow } from "../text/table.js";

/** A figure that is no precision, recall or F1: its names come first, and it stands in the last column, `value`. */
export function valueRow(header: string[], names: RecordRow, value: number): RecordRow {
  return [...names, ...Array<string>(header.length - names.length - 1).fill(""), value];
}

export type WithHeadline = { headline?: { metric: string; value: number; interval?: [number, number] } | null };

/** For a header whose fourth column names the metric. */
export function headlineRows(header: string[], { headline }: WithHeadline): RecordRow[] {
  if (!headline) return [];
  const { metric, value, interval } = headline;
  const figures = { score: value, ...(interval && { interval_low: interval[0], interval_high: interval[1] }) };
  return Object.entries(figures).map(([name, figure]) => valueRow(header, ["(headline)", "", name, metric], figure));
}
