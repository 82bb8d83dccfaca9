import { OFFSET_THRESHOLDS } from "../../../../spans/offset-clues.js";
import type { Decision } from "../../../format.js";
import { looksLikeLinks } from "../link-values.js";
import { decide, type Rule } from "../plan.js";
import { SOUNDS } from "../sounds.js";
import { commonest, nearlyAll, only, share, THRESHOLDS } from "../thresholds.js";
import { firstNamed, isUsualLabel, USUAL } from "./names.js";
import { bestSupport, type Ground, type Offsets, offsetsOf, type SpanSample, wholeNumber } from "./offsets.js";
import { columnsOf, isGiven, isText, namedPath, nameOf } from "./paths.js";

/** The paths in a span. `size` is the length of one that is a list. */
export type SpanKeys = Offsets & { size?: number; text?: string; label?: string; link?: string; confidence?: string };

export type SpanFindings = {
  keys: SpanKeys;
  sample: SpanSample;
  /** Whether the values show that these are spans, under whatever key they stand. */
  isSure: boolean;
  /** What the values leave open, with a value of the option `keys` for each way. */
  open?: { what: string; ways: Record<string, string>[] };
  decisions: Decision[];
};

type Input = SpanSample & { keys: SpanKeys; free: string[]; texts: string[] };

const valuesOf = ({ columns }: SpanSample, path: string): unknown[] => (columns.get(path) ?? []).filter(isGiven);
const variety = (input: SpanSample, path: string): number => new Set(valuesOf(input, path)).size;
const repeats = (input: SpanSample, path: string): boolean => 2 * variety(input, path) <= valuesOf(input, path).length;

/** In a ranked list, scispaCy writes each id with its score. */
export const candidateId = (candidate: unknown): unknown =>
  Array.isArray(candidate) && candidate.length === 2 && typeof candidate[1] === "number" ? candidate[0] : candidate;

/** Whether a field's name and values are those of links. */
export function holdsLinks(path: string, values: unknown[]): boolean {
  const ids = SOUNDS.linkId(path) ? values.filter(isGiven).flat().map(candidateId) : [];
  return ids.some(Boolean) && ids.every((id) => isText(id) || Number.isInteger(id));
}

const hasOffsets = ({ start, pieces }: SpanKeys): boolean => (start ?? pieces) !== undefined;

const option = (role: string): Rule<Input, string> => ({
  name: "option",
  reason: "an option names it",
  // The option serves both sides, and the other's lists may have an offset in this place.
  apply: ({ columns, given, keys }) =>
    [keys.start, keys.end].includes(given[role]) ? undefined : namedPath(columns, given[role]),
});
const byName = (apply: (input: Input) => string | undefined): Rule<Input, string> => ({
  name: "name",
  reason: "its name says so",
  apply,
});

const TEXT: Rule<Input, string>[] = [
  option("text"),
  byName(
    ({ texts, keys, free }) =>
      firstNamed(hasOffsets(keys) ? texts : free, [...USUAL.phrase, ...(hasOffsets(keys) ? [] : USUAL.string)]) ??
      texts.find((path) => !hasOffsets(keys) && SOUNDS.text(path)),
  ),
  {
    name: "stands-in-text",
    reason: "its values stand in the record's text, where the offsets say",
    apply: (input) => {
      const least = (path: string): number => (SOUNDS.text(path) ? THRESHOLDS.most : OFFSET_THRESHOLDS.fittingTexts);
      return input.texts.find((path) => bestSupport(input, input.keys, path).share >= least(path));
    },
  },
  {
    name: "after-label",
    reason: "the string before it is a well-known label, or far less varied",
    apply: (input) => {
      const [first, second] = input.keys.size === undefined ? [] : input.texts;
      if (first !== "0" || second === undefined) return undefined;
      const [before, after] = [first, second].map((path) => share(valuesOf(input, path), isUsualLabel));
      const isVaried = variety(input, second) >= Math.max(2 * variety(input, first), THRESHOLDS.variedTexts);
      return (before > THRESHOLDS.most && after === 0) || (isVaried && before >= after) ? second : undefined;
    },
  },
  {
    name: "first-string",
    reason: "a span's text comes before its label",
    apply: ({ texts, keys }) => (keys.size !== undefined && texts.length > 1 && texts[0] === "0" ? "0" : undefined),
  },
  {
    name: "most-varied",
    reason: "a span without offsets needs a text, and the other strings repeat",
    apply: (input) =>
      hasOffsets(input.keys)
        ? undefined
        : only(input.texts.filter((path) => !repeats(input, path) && !SOUNDS.aside(path))),
  },
];

const LINKS: Rule<Input, string>[] = [
  option("link"),
  byName(
    (input) =>
      input.free.find((path) => path === "link") ??
      input.texts.find((path) => SOUNDS.link(path) && valuesOf(input, path).some(Boolean)) ??
      input.free.find((path) => holdsLinks(path, valuesOf(input, path))),
  ),
  {
    name: "like-ids",
    reason: "its values look like the ids of a knowledge base",
    apply: (input) =>
      input.texts.find(
        (path) =>
          (input.keys.size === undefined || path !== input.texts[0] || input.keys.label !== undefined) &&
          looksLikeLinks(valuesOf(input, path)),
      ),
  },
];

const LABEL_NAMES: Rule<Input, string>[] = [
  option("label"),
  byName(
    ({ free, texts }) =>
      firstNamed(free, USUAL.label) ?? only(texts.filter(SOUNDS.label)) ?? only(free.filter(SOUNDS.label)),
  ),
];

const LABEL_VALUES: Rule<Input, string>[] = [
  {
    name: "in-a-list",
    reason: "it is the first value left in a span that is a list",
    apply: ({ keys, texts, free }) =>
      keys.size === undefined ? undefined : (texts[0] ?? free.find((at) => at === "2")),
  },
  {
    name: "few-values",
    reason: "it alone has a few values that repeat",
    apply: (input) => only(mayBeLabels(input).filter((path) => repeats(input, path) && variety(input, path) > 1)),
  },
  {
    name: "only-string",
    reason: "no other string is left",
    apply: (input) => (input.keys.link === undefined ? only(mayBeLabels(input)) : undefined),
  },
];

const mayBeLabels = ({ texts }: Input): string[] => texts.filter((path) => !SOUNDS.aside(path));

const CONFIDENCE: Rule<Input, string>[] = [
  option("confidence"),
  byName((input) => input.free.find((path) => SOUNDS.confidence(path) && numbersOf(input, path).length > 0)),
  {
    name: "fractions",
    reason: "its values are fractions",
    apply: (input) =>
      input.free.findLast((path) => {
        const numbers = numbersOf(input, path);
        return numbers.every((value) => value >= 0 && value <= 1) && !numbers.every(Number.isInteger);
      }),
  },
];

/** `json.dumps(default=str)` writes NumPy's floats as strings. */
export function numberOf(value: unknown): number | undefined {
  const number = isText(value) && value !== "" ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}

function numbersOf(input: Input, path: string): number[] {
  const numbers = valuesOf(input, path).map(numberOf);
  return numbers.every((number) => number !== undefined) ? numbers : [];
}

export const sizeOf = (span: unknown): number | undefined => (Array.isArray(span) ? span.length : undefined);

/** Finds the keys of spans. `lists` has those of each record, and `grounds` the records' texts and lists of words. */
export function findSpanKeys(lists: unknown[][], grounds: Ground[], given: SpanSample["given"]): SpanFindings {
  const all = lists.flatMap((list, record) =>
    list.slice(0, THRESHOLDS.spansOfRecord).map((span) => ({ span, record })),
  );
  const size = commonest(all.map(({ span }) => sizeOf(span)));
  const spans = all.filter(({ span }) => sizeOf(span) === size);
  const columns = columnsOf(spans.map(({ span }) => (Array.isArray(span) ? { ...span } : span)));
  const sample: SpanSample = {
    columns,
    records: spans.map(({ record }) => record),
    grounds,
    given,
    isList: size !== undefined,
  };
  const decisions: Decision[] = [];
  const { offsets, isShown, open } = offsetsOf(sample, decisions);
  const keys: SpanKeys = { size, ...offsets };

  const find = (role: "text" | "label" | "link" | "confidence", rules: Rule<Input, string>[]): void => {
    const taken = Object.values(keys);
    const free = [...columns.keys()].filter((path) => path !== "" && !taken.includes(path));
    const isWords = (path: string): boolean =>
      nearlyAll(valuesOf(sample, path), isText) && (size !== undefined || !valuesOf(sample, path).every(isNumeral));
    keys[role] ??= decide(`a span's ${role}`, rules, { ...sample, keys, free, texts: free.filter(isWords) }, decisions);
    if (role === "label") left = mayBeLabels({ ...sample, keys, free, texts: free.filter(isWords) });
  };
  let left: string[] = [];
  find("label", LABEL_NAMES);
  find("text", TEXT);
  find("link", LINKS);
  find("label", LABEL_VALUES);
  find("confidence", CONFIDENCE);

  const { label, link, text } = keys;
  const standsInText =
    text !== undefined && (grounds.length === 0 || bestSupport(sample, keys, text).share > THRESHOLDS.most);
  const isString = label !== undefined && (standsInText || USUAL.phrase.includes(nameOf(text ?? "")));
  const isLabelOpen = (label ?? link) === undefined && left.length > 0;
  return {
    keys,
    sample,
    isSure: hasOffsets(keys) ? isShown && ((label ?? link) !== undefined || isLabelOpen) : isShown || isString,
    open: open ?? (isLabelOpen ? { what: "label", ways: left.map((path) => ({ label: path })) } : undefined),
    decisions,
  };
}

const isNumeral = (value: unknown): boolean =>
  wholeNumber(value) !== undefined || /^0\.\d+$/.test(isText(value) ? value : "");
