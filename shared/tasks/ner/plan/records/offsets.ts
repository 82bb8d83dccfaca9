import type { Decision } from "../../../format.js";
import { decide, type Rule } from "../plan.js";
import { SOUNDS, wordsOf } from "../sounds.js";
import { most, only, THRESHOLDS } from "../thresholds.js";
import { firstNamed, USUAL } from "./names.js";
import { type Columns, isGiven, isText, namedPath, nameOf } from "./paths.js";
import { isPair } from "./shapes.js";

/** The paths of a span's offsets. `pieces` has a pair, a list of pairs or, as W2NER's `index`, every token. */
export type Offsets = { start?: string; end?: string; length?: string; pieces?: string };

/** What offsets may count in: for each record, a text or a list of words. */
export type Ground = { path: string; values: unknown[] };

/** Some spans in columns, with the record of each. `given` is the option `keys`. */
export type SpanSample = {
  columns: Columns;
  records: number[];
  grounds: Ground[];
  given: Partial<Record<string, string>>;
  isList: boolean;
};

const MAX_OFFSET = 2 ** 31 - 2;
/** So many spans are tried, with so many of their numbers and strings. */
const [MAX_TRIED, MAX_FIELDS] = [60, 6];

/** A whole number from 0, also where it is written as a string. */
export function wholeNumber(value: unknown): number | undefined {
  const number = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : (value as number);
  return Number.isInteger(number) && number >= 0 && number <= MAX_OFFSET ? number : undefined;
}

/** Scripts that are written without spaces have a word boundary anywhere. */
const INSIDE_WORD = /^[^\P{L}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}/u;
const unspaced = (text: string): string => text.replace(/\s/g, "");

function isOnWords(text: string, start: number, end: number): boolean {
  const cutsWord = (at: number): boolean => at > 0 && INSIDE_WORD.test(text.slice(at - 1, at + 1));
  return (
    start < end && end <= text.length && !cutsWord(start) && !cutsWord(end) && !/^\s|\s$/.test(text.slice(start, end))
  );
}

/** Stands in for the ground of records without words, where only the lengths of the spans' texts can show anything. */
const LENGTHS = Symbol();

/** Whether a span is borne out, with its end excluded or included. */
function isBorneOut(bounds: number[] | undefined, own: unknown, ground: unknown): boolean {
  const words = Array.isArray(ground) && isText(ground[0]) ? (ground as unknown[]).filter(isText) : undefined;
  if (bounds === undefined) return isText(own) && (isText(ground) ? ground : (words?.join(" ") ?? "")).includes(own);
  const [start, last] = bounds;
  return [last, last + 1].some((end) => {
    if (end <= start) return false;
    if (words !== undefined)
      return isText(own) ? unspaced(words.slice(start, end).join("")) === unspaced(own) : end <= words.length;
    if (!isText(ground)) return ground === LENGTHS && isText(own) && [...own].length === end - start;
    // Offsets may count code points, and a string here counts UTF-16 units.
    const units = (offset: number): number => [...ground.slice(0, 2 * offset)].slice(0, offset).join("").length;
    const cuts = [[start, end], ...(/[\ud800-\udbff]/.test(ground) ? [[units(start), units(end)]] : [])];
    return cuts.some(([from, to]) => (isText(own) ? ground.slice(from, to) === own : isOnWords(ground, from, to)));
  });
}

/** The ground that bears out the largest share of the spans, with the text at `own` or without. */
export function bestSupport(sample: SpanSample, offsets: Offsets, own?: string): { share: number; ground?: Ground } {
  const { columns, records, grounds } = sample;
  const [starts, ends, lengths, pieces, texts] = [offsets.start, offsets.end, offsets.length, offsets.pieces, own].map(
    (path) => (path === undefined ? undefined : columns.get(path)),
  );
  const boundsOf = (at: number): number[] | undefined => {
    const numbers = starts ? [starts[at], (ends ?? lengths)?.[at]] : [pieces?.[at]].flat(2);
    const [start, end] = [numbers[0], numbers.at(-1)].map(wholeNumber);
    return start === undefined || end === undefined ? undefined : [start, lengths ? start + end : end];
  };
  const tried = records.slice(0, MAX_TRIED).map((record, at) => ({ record, bounds: boundsOf(at), text: texts?.[at] }));
  // A label may be as long as its span by chance, but not at several lengths.
  const hasLengths = new Set(tried.map(({ text }) => String(text).length)).size > 1;
  const found = (grounds.length > 0 ? grounds : [undefined]).map((ground) => {
    const fitting = tried.filter(({ record, bounds, text }) =>
      isBorneOut(bounds, text, ground ? ground.values[record] : hasLengths && LENGTHS),
    );
    return { ground, share: fitting.length / (tried.length || 1) };
  });
  return found.reduce((best, other) => (other.share > best.share ? other : best));
}

function pathsWith({ columns }: SpanSample, holds: (value: unknown) => boolean): string[] {
  return [...columns].flatMap(([path, values]) => (path !== "" && most(values.filter(isGiven), holds) ? [path] : []));
}

const numbersIn = (sample: SpanSample): string[] => pathsWith(sample, (value) => wholeNumber(value) !== undefined);

/** Every way to take two numbers for a start and an end or a length, or a pair for both. */
function readingsOf(sample: SpanSample): Offsets[] {
  const numbers = numbersIn(sample).slice(0, MAX_FIELDS);
  const pairs = numbers.flatMap((start) => numbers.flatMap((other) => (other === start ? [] : [[start, other]])));
  return [
    ...pathsWith(sample, isPair).map((pieces) => ({ pieces })),
    ...pairs.map(([start, end]) => ({ start, end })),
    ...pairs.map(([start, length]) => ({ start, length })),
  ];
}

/** The readings that most spans bear out, as many as share the best figure. Their own texts count before word boundaries. */
function bestReadings(sample: SpanSample): Offsets[] {
  const readings = readingsOf(sample);
  for (const owns of [pathsWith(sample, isText).slice(0, MAX_FIELDS), [undefined]]) {
    const shares = readings.map((reading) =>
      Math.max(0, ...owns.map((own) => bestSupport(sample, reading, own).share)),
    );
    const best = Math.max(...shares);
    if (best >= THRESHOLDS.nearlyAll) return readings.filter((_, at) => shares[at] === best);
  }
  return [];
}

function byNames(sample: SpanSample): Offsets | undefined {
  const { columns, given } = sample;
  const numbers = numbersIn(sample);
  const paths = [...columns.keys()].filter((path) => numbers.includes(path) || /^(start|end)$/.test(path));
  const rest = (path: string): string => wordsOf(path).replace(/\b(start|begin|from|end|to)\b/, "");
  // Prodigy has `start` beside `token_start`.
  const starts = paths
    .filter((path) => SOUNDS.start(path) || (SOUNDS.offset(path) && !SOUNDS.end(path)))
    .sort((a, b) => Number(SOUNDS.tokens(a)) - Number(SOUNDS.tokens(b)) || rest(a).length - rest(b).length);
  const start = namedPath(columns, given.start) ?? starts[0];
  const [ends, givenLength] = [paths.filter(SOUNDS.end), namedPath(columns, given.length)];
  const usualEnd = ends.find((path) => rest(path) === rest(start ?? "")) ?? ends[0];
  const end = namedPath(columns, given.end) ?? (givenLength === undefined ? usualEnd : undefined);
  const length = end === undefined ? (givenLength ?? paths.find(SOUNDS.length)) : undefined;
  const lists = pathsWith(sample, (value) => Array.isArray(value) && (!isText(value[0]) || /^\d+$/.test(value[0])));
  const pieces = USUAL.pieces.find((name, at) => lists.includes(name) && (at < 2 || start === undefined));
  if (start !== undefined && (end ?? length) !== undefined) return { start, end, length, pieces };
  return pieces === undefined ? undefined : { pieces };
}

const RULES: Rule<SpanSample, Offsets>[] = [
  { name: "name", reason: "an option or their names say so", apply: byNames },
  {
    name: "in-a-list",
    reason: "they are the first two whole numbers of a span that is a list",
    apply: (sample) => {
      const numbers = pathsWith(sample, (value) => typeof value === "number");
      // Beside a number, digits in quotes are more likely an id.
      const [start, end] = numbers.length > 0 ? numbers : numbersIn(sample);
      return sample.isList && end !== undefined && sample.columns.size > 3 ? { start, end } : undefined;
    },
  },
  {
    name: "borne-out",
    reason: "they alone cut the spans' texts, or whole words, out of the record's text",
    apply: (sample) => {
      const [best, second] = bestReadings(sample);
      return second === undefined ? best : undefined;
    },
  },
  {
    name: "start-and-text",
    reason: "it has only a start, and its text gives the length",
    apply: (sample) => {
      const start = only(numbersIn(sample)) ?? "";
      return SOUNDS.start(start) && firstNamed(pathsWith(sample, isText), USUAL.phrase) ? { start } : undefined;
    },
  },
];

/** Spans whose offsets were only not recognised must not be looked for by their texts, so that is left `open`. */
export function offsetsOf(
  sample: SpanSample,
  decisions: Decision[],
): { offsets?: Offsets; isShown: boolean; open?: { what: string; ways: Record<string, string>[] } } {
  const offsets = decide("a span's offsets", RULES, sample, decisions);
  const numbers = numbersIn(sample);
  if (offsets !== undefined)
    return { offsets, isShown: offsets.start === undefined || numbers.includes(offsets.start) };
  const best = bestReadings(sample);
  const named = numbers.find((path) => SOUNDS.start(nameOf(path)) || SOUNDS.offset(nameOf(path)));
  const needsOffsets = numbers.length > 1 && pathsWith(sample, isText).length < 2;
  if (best.length === 0 && named === undefined && !needsOffsets) return { isShown: false };
  const ways = (best.length > 0 ? best : readingsOf(sample)).map(({ pieces, ...rest }) =>
    pieces === undefined ? rest : { start: `${pieces}.0`, end: `${pieces}.1` },
  );
  return { isShown: best.length > 0, open: { what: "start and end", ways } };
}
