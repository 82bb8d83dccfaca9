import { isMeanOfParts, metricTitle } from "../evaluation/metrics.js";
import type { Comparison, Difference } from "../evaluation/schema.js";
import type { Example, Mark } from "../statistics/schema.js";
import { taskOf } from "../tasks/lookup.js";
import type { Medium } from "../tasks/task.js";
import {
  capitalised,
  cellText,
  columns,
  filled,
  percent,
  type Sheet,
  SIGNIFICANCE,
  signedPercent,
  type Table,
  thousands,
} from "../text/table.js";
import { leftOutNote, withFullStop } from "./captions.js";
import { type CsvRow, csv } from "./csv.js";

export { SIGNIFICANCE };
export const UNADJUSTED =
  "The p-values of the tables are not adjusted for their number: one in twenty falls below 0.05 by chance.";
export const OVER_SEEDS = "Intervals and p-values count the luck of both the seeds and the test set.";
export const BREAKDOWNS = ["parts", "metrics", "slices", "kinds", "classes"] as const;
export type Breakdown = (typeof BREAKDOWNS)[number];

export const SIDES = ["A", "B"] as const;

const SHOWN_EXAMPLES = 5;

export function verdict({ difference, p }: Difference): string {
  const [ahead, behind] = difference > 0 ? ["B", "A"] : ["A", "B"];
  const test = `(p = ${cellText(p, { kind: "p" })})`;
  if (difference === 0) return `The runs score the same ${test}.`;
  return p < SIGNIFICANCE
    ? `${ahead} is better than ${behind}: the difference is unlikely to be chance ${test}.`
    : `${ahead} is ahead, but the difference may be chance ${test}.`;
}

/** Over several tracks, the headline is their mean, and most other figures come from their summed counts. */
const isPooled = (comparison: Comparison): boolean => taskOf(comparison).hasTracks && comparison.parts.length > 1;

export function comparedMetric(comparison: Comparison): string {
  const { metric, part } = comparison;
  const task = taskOf(comparison);
  if (!isPooled(comparison)) return metricTitle(metric) + (part === undefined ? "" : ` on ${part}`);
  return `${metricTitle(metric)}, ${isMeanOfParts(task, { metric }) ? `mean of the ${task.nouns.part[1]}` : "pooled"}`;
}

export const leftOutOf = (comparison: Comparison): string | undefined =>
  leftOutNote(
    taskOf(comparison),
    comparison.parts.map(({ name }) => name),
  );

export function breakdownTable(comparison: Comparison, breakdown: Breakdown): Table {
  const { nouns, kindsTitle } = taskOf(comparison);
  const [title, heading] = {
    parts: [capitalised(nouns.part[1]), capitalised(nouns.part[0])],
    metrics: ["Metrics", "Metric"],
    slices: ["Slices", "Slice"],
    kinds: [kindsTitle, "Kind"],
    classes: ["Classes", "Class"],
  }[breakdown];
  // A lone part would repeat the overall difference.
  const differences = breakdown === "parts" && comparison.parts.length < 2 ? [] : comparison[breakdown];
  return {
    title: isPooled(comparison) && breakdown !== "parts" ? `${title}, pooled` : title,
    columns: [
      ...columns("text", [heading]),
      ...columns("count", ["Gold"]),
      ...columns("score", ["A", "B"]),
      ...columns("change", ["B − A", "95% interval"]),
      ...columns("p", ["p"]),
    ],
    rows: differences.map(({ name, gold, a, b, difference, interval, p }) => [
      breakdown === "metrics" ? metricTitle(name) : name,
      ...[gold, a, b, difference, interval, p],
    ]),
  };
}

export function oneSidedTitle(comparison: Comparison, side: "A" | "B"): string {
  const { count } = comparison[`only${side}`];
  return `Only ${side} has ${thousands(count)} ${taskOf(comparison).nouns.item[count === 1 ? 0 : 1]} right`;
}

function markText(tokens: string[], { pieces, label, head }: Mark): string {
  const text = pieces.map((piece) => tokens.slice(...piece).join(" ")).join(" … ");
  return head === undefined || tokens[head] === text
    ? `${text} [${label}]`
    : `${text} [${label}, head: ${tokens[head]}]`;
}

function examplesTable(title: string, other: string, examples: Example[]): Table {
  const spans = (tokens: string[], marks: Mark[]): string =>
    marks.map((mark) => markText(tokens, mark)).join(", ") || "–";
  return {
    title,
    columns: columns("text", ["Part", "Gold line", "Gold", `${other} has`]),
    rows: examples
      .slice(0, SHOWN_EXAMPLES)
      .map(({ part, line, tokens, gold, predicted }) => [
        part,
        line?.toString(),
        spans(tokens, gold),
        spans(tokens, predicted),
      ]),
  };
}

export function comparisonSheet(comparison: Comparison, medium: Medium): Sheet {
  const { runs, seeds, a, b, difference, interval, note, signature, onlyA, onlyB } = comparison;
  const range = interval ? ` (95% interval ${cellText(interval, { kind: "change" })})` : "";
  const examples = [
    examplesTable(`${oneSidedTitle(comparison, "A")}, such as`, "B", onlyA.examples),
    examplesTable(`${oneSidedTitle(comparison, "B")}, such as`, "A", onlyB.examples),
  ];
  const seedsOf = (side: "a" | "b"): string =>
    seeds ? ` (${seeds[side].length > 1 ? "mean of " : ""}${seeds[side].join(", ")})` : "";
  const lead = [
    `A: ${runs.a}${seedsOf("a")}`,
    `B: ${runs.b}${seedsOf("b")}`,
    `${comparedMetric(comparison)}: A ${percent(a)}, B ${percent(b)}, B − A ${signedPercent(difference)}${range}`,
    verdict(comparison),
    ...(seeds ? [OVER_SEEDS] : []),
    ...[note, leftOutOf(comparison)].filter((sentence) => sentence !== undefined),
    ...(medium === "paper" ? SIDES.map((side) => oneSidedTitle(comparison, side)) : []),
    UNADJUSTED,
  ];
  return {
    lead,
    caption: lead.map(withFullStop),
    tables: filled([
      ...BREAKDOWNS.map((breakdown) => breakdownTable(comparison, breakdown)),
      ...(medium === "terminal" ? examples : []),
    ]),
    signature,
  };
}

export function comparisonCsv(comparison: Comparison): string {
  const cells = ({ metric, a, b, difference, interval, p, gold }: Difference): CsvRow => [
    ...[metric, a, b, difference],
    ...[interval?.[0], interval?.[1], p, gold],
  ];
  return csv(
    ["table", "name", "metric", "a", "b", "difference", "interval_low", "interval_high", "p", "gold"],
    [
      ["overall", comparison.part, ...cells(comparison)],
      ...BREAKDOWNS.flatMap((breakdown) => comparison[breakdown].map((row) => [breakdown, row.name, ...cells(row)])),
      ...SIDES.map((side) => ["only right", side, ...Array<string>(7).fill(""), comparison[`only${side}`].count]),
    ],
  );
}
