import { isJsonObject } from "../../../../text/json-value.js";
import { pythonAsJson } from "../../../../text/python-literal.js";
import { SOUNDS } from "../sounds.js";
import { USUAL } from "./names.js";
import { isListOf, isText } from "./paths.js";
import { parsedAnswer } from "./repeated-keys.js";
import { isOneSpan, keyedByText, labelledLists, SHAPES } from "./shapes.js";

const FENCE = "```";
/** A longer line is prose. */
const MAX_LINE = 500;

export const isFence = (line: string): boolean => /^```\w*$/.test(line);

const OPENS_LITERAL = /[[{]\s*[[({"'\]}]/g;
const BULLET = /^\s*([-*•]|\d+[.)])\s+|\*\*/g;
const LABEL = "([\\p{L}][\\p{L}\\p{N}_/-]*)";
const TEXT_THEN_LABEL = new RegExp(`^(.*\\S)\\s*\\(${LABEL}\\)[.,;]?$`, "u");
const LABEL_THEN_TEXT = new RegExp(`^${LABEL}: +(.+)$`, "u");
const NOTHING = /^(none|n\/a|(there (are|were) )?no (named )?entities\b.*)\.?$/i;

/**
 * The entities that a language model's answer lists, or `undefined` if it cannot be read. A model changes its form from
 * one answer to the next, so here alone each value is looked at afresh. `splitsCommas` is for `LOC: Lund, Oslo`.
 */
export function entitiesOfAnswer(answer: unknown, splitsCommas = false): unknown[] | undefined {
  if (!isText(answer)) return entitiesIn(answer);
  const whole = /^\s*[[{]/.test(answer) ? parsedAnswer(answer) : undefined;
  if (whole !== undefined) return entitiesIn(whole);
  const afterThought = answer.split("</think>").at(-1) as string;
  const [, fenced] = afterThought.split(FENCE, 2);
  const text = fenced === undefined || /^\s*[[{]/.test(afterThought) ? afterThought : fenced.replace(/^[a-z]*/i, "");
  const values = literalsIn(text);
  if (values?.length === 0) return entitiesInLines(text, splitsCommas);
  if (values?.every(isOneSpan)) return values;
  const lists = values?.map(entitiesIn);
  if (values && lists && areOneList(values, text) && !isRestated(lists)) return lists.flatMap((list) => list ?? []);
  return lists?.find((list) => list?.length) ?? lists?.[0];
}

/** Whether objects such as `{"PER": "Ann"}` follow each other with no word between, so that none is a draft of the next. */
function areOneList(values: unknown[], text: string): boolean {
  const isKeyed = (value: unknown): boolean =>
    keyedByText(value) !== undefined || labelledLists(value)?.every(([, items]) => items.every(isText)) === true;
  return (
    values.length > 1 &&
    text.match(/\}[\s,;]*(([-*•]|\d+[.)]) +)?\{/g)?.length === values.length - 1 &&
    values.every(isKeyed)
  );
}

/** Whether two objects of several entities share one, as an answer that is given twice does. */
function isRestated(lists: (unknown[] | undefined)[]): boolean {
  const each = lists.map((list = []) => new Set(list.map((entity) => JSON.stringify(entity))));
  const all = each.flatMap((own) => (own.size > 1 ? [...own] : []));
  return new Set(all).size < all.length;
}

/** Whether answers list a label's entities on one line: none has two lines for a label. */
export const listsWithCommas = (answers: unknown[]): boolean =>
  answers.filter(isText).every((answer) => {
    const labels = linesOf(answer).flatMap((line) => LABEL_THEN_TEXT.exec(line)?.[1] ?? []);
    return new Set(labels).size === labels.length;
  });

function entitiesIn(value: unknown): unknown[] | undefined {
  if (!isJsonObject(value))
    return Array.isArray(value) ? (SHAPES["by-label"](value) ?? keyedByText(value) ?? value) : undefined;
  const keys = Object.keys(value);
  const isSpan = (item: unknown): boolean => isOneSpan(item) || (Array.isArray(item) && item.some(isText));
  const key =
    keys.find(SOUNDS.predicted) ??
    keys.find((name) => USUAL.spans.includes(name.toLowerCase())) ??
    keys.find((name) => isListOf(value[name], isSpan) && value[name].length > 0);
  if (key !== undefined) return entitiesIn(value[key]);
  return isOneSpan(value) ? [value] : (SHAPES["by-label"](value) ?? keyedByText(value));
}

/** The lists and objects among prose, in JSON or Python. One that is cut short must not pass for a list inside it. */
function literalsIn(text: string): unknown[] | undefined {
  const values: unknown[] = [];
  OPENS_LITERAL.lastIndex = 0;
  for (let match = OPENS_LITERAL.exec(text); match !== null; match = OPENS_LITERAL.exec(text)) {
    const literal = pythonAsJson(text, match.index);
    const value = literal && parsedAnswer(literal.json);
    if (literal === undefined || value === undefined) return values.length > 0 ? values : undefined;
    values.push(value);
    OPENS_LITERAL.lastIndex = literal.end;
  }
  return values;
}

const linesOf = (text: string): string[] =>
  text.split("\n").flatMap((line) => (line.length > MAX_LINE ? [] : line.replace(BULLET, "").trim() || []));

const isCapitals = (label: string): boolean => label === label.toUpperCase();

/** Lines of `Lund (LOC)` or `LOC: Lund`. Other lines are prose. */
function entitiesInLines(text: string, splitsCommas: boolean): unknown[] | undefined {
  const lines = linesOf(text);
  const pairs = lines.flatMap((line): string[][] => {
    const [, label, rest] = LABEL_THEN_TEXT.exec(line) ?? [];
    if (label !== undefined && (isCapitals(label) || !TEXT_THEN_LABEL.test(line))) {
      if (!isCapitals(label) && /^[A-Z_]{3,}$/.test(rest)) return [[label, rest]];
      return (splitsCommas ? rest.split(/[,;] /) : [rest]).map((string) => [string, label]);
    }
    const parts = line.split(/(?<=\))[,;] /).map((part) => TEXT_THEN_LABEL.exec(part));
    return parts.every((part) => part !== null) ? parts.map((part) => part.slice(1)) : [];
  });
  if (pairs.length === 0) return lines.some((line) => NOTHING.test(line)) ? [] : undefined;
  // Beside labels in capitals, `Note: …` is prose.
  const hasCapitals = pairs.some(([, label]) => isCapitals(label));
  return pairs
    .filter(([string, label]) => !NOTHING.test(string) && (!hasCapitals || isCapitals(label)))
    .map(([string, label]) => [string.replace(/^"(.+)"$/, "$1"), label]);
}
