import { InvalidArgumentError, Option } from "commander";
import { DEFAULT_LIMIT } from "../../shared/evaluation/review.js";
import { shownOf } from "../../shared/render/review-cells.js";

const FOR_READING = 20;

type ListFlags = { top?: number; format: string };

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(text);
}

export const topOption = (): Option =>
  new Option(
    "--top <n|all>",
    `the most rows of a list (default: ${FOR_READING}, or ${DEFAULT_LIMIT} in json and csv)`,
  ).argParser((text) => (text === "all" ? Number.POSITIVE_INFINITY : parseCount(text)));

const isData = (format: string): boolean => format === "json" || format === "csv";

export const limitIn = ({ top, format }: ListFlags): number => top ?? (isData(format) ? DEFAULT_LIMIT : FOR_READING);

/** CSV cannot say that it is cut short. */
export function noteCut(list: { rows: unknown[]; total: number } | undefined, { top, format }: ListFlags): void {
  const note = list && top === undefined && isData(format) && shownOf(list.rows.length, list.total);
  if (note) console.error(`${note} For the rest, add --top all.`);
}
