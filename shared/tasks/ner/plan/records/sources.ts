import { isJsonObject } from "../../../../text/json-value.js";
import { isBarePrefix, isTag, isTagId } from "../../tags/tags.js";
import { isPredicted, tagColumn, tokenColumn } from "../column-names.js";
import { SOUNDS } from "../sounds.js";
import { most, nearlyAll, share, THRESHOLDS } from "../thresholds.js";
import { entitiesOfAnswer } from "./answers.js";
import { isUsualLabel, sideOf, USUAL } from "./names.js";
import type { Ground, SpanSample } from "./offsets.js";
import { type Columns, columnsOf, isGiven, isInList, isText, nameOf, stepsOf } from "./paths.js";
import { isJoinedTags, isPair, isSureTag, keyedByText, labelledLists, SHAPES, type Shape } from "./shapes.js";
import { findSpanKeys, type SpanFindings } from "./span-keys.js";

/** A path that could hold the records' entities. */
export type Source = {
  path: string;
  holds: "tags" | "spans" | "answer";
  shape?: Shape;
  /** Whether any record has something there, and whether the values alone show it to be entities. */
  isFilled: boolean;
  isSure: boolean;
  /** For tags that stand each beside its token. */
  tokens?: string;
  spans?: SpanFindings;
};

type Input = { columns: Columns; grounds: Ground[]; given: SpanSample["given"]; named: (string | undefined)[] };

/** Where providers' batch output has a message's text. */
const PROVIDERS = /\b(choices\.-?\d\.(message\.content|text)|(content|parts)\.-?\d\.text|messages\.-1\.content)$/;

const isTagValue = (value: unknown): boolean =>
  typeof value === "number" || (isText(value) && (isTag(value) || isBarePrefix(value) || isTagId(value)));
const isNested = (value: unknown): boolean => typeof value === "object" && value !== null;

function firstItems(lists: unknown[]): unknown[] {
  const items: unknown[] = [];
  for (const list of lists) if (Array.isArray(list)) items.push(...list.slice(0, THRESHOLDS.spansOfRecord));
  return items;
}

export const isEntityName = (path: string): boolean =>
  [path, nameOf(path)].some((name) => USUAL.spans.includes(name.toLowerCase()) || tagColumn([name], "gold") === 0) ||
  sideOf(path) !== undefined;

const isWordsName = (path: string): boolean =>
  tokenColumn([nameOf(path)]) === 0 || [...USUAL.text, ...USUAL.tokens].includes(nameOf(path));

/** The columns of texts and of lists of words. */
export function groundsOf(columns: Columns): Ground[] {
  return [...columns].flatMap(([path, values]) => {
    const items = firstItems(values);
    const isWords = most(items, isText) && !most(items, isTagValue);
    const texts = values.filter(isText);
    const isProse = texts.length > 0 && (isWordsName(path) || texts.some((text) => /[\s\P{ASCII}]/u.test(text)));
    return path !== "" && (isWords || isProse) ? [{ path, values }] : [];
  });
}

function spansAt(path: string, lists: unknown[][], holds: Source["holds"], input: Input, shape?: Shape): Source {
  const grounds = input.grounds.filter((ground) =>
    path === "" ? isWordsName(ground.path) : !`${ground.path}.`.startsWith(`${path}.`),
  );
  const spans = findSpanKeys(lists, grounds, input.given);
  const isFilled = lists.some((list) => list.length > 0);
  return {
    path,
    holds,
    shape,
    spans,
    isFilled,
    isSure: isFilled && spans.isSure,
  };
}

/** NLTK's `["Ada", "NNP", "B-PER"]`, or `{"word": "Ada", "tag": "B-PER"}`. */
function taggedTokens(path: string, items: unknown[]): Source[] {
  const columns = columnsOf(items.map((item) => (Array.isArray(item) ? { 0: item[0], "-1": item.at(-1) } : item)));
  const keys = [...columns.keys()].filter((key) => most(columns.get(key) ?? [], isText));
  const holdsTags = (key: string): boolean =>
    most(columns.get(key) ?? [], isTagValue) && (columns.get(key) ?? []).some(isSureTag);
  const words = keys.filter((key) => !holdsTags(key));
  const variety = (key: string): number => new Set(columns.get(key)).size;
  const token = words[tokenColumn(words)] ?? words.toSorted((a, b) => variety(b) - variety(a))[0];
  // Stanza's tokens have offsets beside their tags. What has offsets and a label is a span, and so is a word piece.
  const isSpan = [...columns.keys()].some(SOUNDS.start) && USUAL.label.some((key) => columns.has(key));
  if (token === undefined || isSpan || (columns.has("entity") && columns.has("word"))) return [];
  const each = (key: string): string => `${path}${path && "."}*.${key}`;
  return keys
    .filter(holdsTags)
    .map((key) => ({ path: each(key), tokens: each(token), holds: "tags", isFilled: true, isSure: true }));
}

function isByLabel(path: string, values: unknown[], input: Input): boolean {
  if (!most(values, (value) => labelledLists(value) !== undefined)) return false;
  const lists = values.flatMap((value) => labelledLists(value) ?? []);
  const labels = [...new Set(lists.map(([label]) => label))];
  if (labels.some((label) => isEntityName(label) || isWordsName(label))) return false;
  const items = lists.flatMap(([, list]) => list);
  // One key in small letters may be the name of any list.
  const areLabels = labels.length > 1 || /^\P{Ll}/u.test(labels[0] ?? "a");
  if (items.every(isText) || items.every(isPair))
    return (
      areLabels || (values.some(isJsonObject) && (path === "" || isEntityName(path) || USUAL.answer.includes(path)))
    );
  if (!items.every(isJsonObject)) return false;
  // Spans with labels of their own stand in groups, as spaCy's do.
  const { label } = findSpanKeys([items], [], input.given).keys;
  if (label !== undefined && USUAL.label.includes(label))
    return lists.every(([key, list]) => list.every((item) => isJsonObject(item) && item[label] === key));
  const strings = Math.max(
    ...items.slice(0, THRESHOLDS.spansOfRecord).map((item) => Object.values(item).filter(isText).length),
  );
  return (
    strings <= 1 &&
    (label === undefined || USUAL.phrase.some((key) => key in items[0]) || labels.length > 1) &&
    areLabels
  );
}

/** Any object has keys, so it takes a name for entities, labels in capitals, or keys that stand in the record's text. */
function isKeyed(path: string, input: Input): boolean {
  const column = input.columns.get(path) as unknown[];
  const lists = column.map(keyedByText);
  const spans = lists.flatMap((list = [], at) => list.map((span) => ({ cells: Object.values(span as object), at })));
  if (spans.length === 0 || share(lists, Boolean) <= THRESHOLDS.most * share(column, isGiven)) return false;
  if (!most(spans, ({ cells }) => !(isText(cells[1]) && /[[{\n]/.test(cells[1])))) return false;
  if (isEntityName(path) || [...input.named, ...USUAL.answer].includes(path)) return true;
  if (path === "")
    return most(spans, ({ cells }) =>
      cells.some((cell) => isText(cell) && (/^[A-Z_]{3,}$/.test(cell) || isUsualLabel(cell))),
    );
  const isIn = ({ values }: Ground): boolean =>
    most(spans, ({ cells, at }) => isText(values[at]) && values[at].includes(cells[0]));
  return new Set(spans.map(({ cells }) => cells[0])).size > 1 && input.grounds.some(isIn);
}

function shapeOf(path: string, values: unknown[], input: Input): Shape | undefined {
  const objects = values.filter(isJsonObject);
  const hasStarts = objects.some((object) =>
    Object.keys(object).some((key) => SOUNDS.start(key) && Array.isArray(object[key])),
  );
  if (path !== "" && hasStarts && most(objects, (object) => SHAPES.columns(object) !== undefined)) return "columns";
  if (path !== "" && objects.some((object) => SHAPES["by-label-and-text"](object)?.length)) return "by-label-and-text";
  if (isKeyed(path, input)) return "keyed";
  if (isByLabel(path, values, input)) return "by-label";
  return values.some(Array.isArray) ? "list" : undefined;
}

function sourcesAt(path: string, column: unknown[], input: Input): Source[] {
  const values = column.filter(isGiven);
  const isChosen = input.named.includes(path);
  const isNamed = isChosen || path === "" || isEntityName(path);
  const strings = values.filter(isText);
  // Under "system" stands a prompt, or a system's entities.
  const isOtherLayer = SOUNDS.otherLayer(path) || (strings.length > 0 && /system$|system_f/i.test(path));
  if (!isChosen && !isEntityName(nameOf(path)) && isOtherLayer) return [];

  if (path !== "" && values.some(isJoinedTags) && most(values, (value) => isJoinedTags(value) || isTagValue(value)))
    return [{ path, holds: "tags", shape: "joined", isFilled: true, isSure: true }];

  const isAnswerName = USUAL.answer.includes(path) || (path === "" && strings.length > 0);
  if (strings.length > 0 && (isAnswerName || !values.some(Array.isArray)) && (isChosen || !USUAL.text.includes(path))) {
    const lists = column.map((value) => entitiesOfAnswer(value));
    const source = spansAt(
      path,
      lists.map((list) => list ?? []),
      "answer",
      input,
    );
    const isRead = share(lists, Boolean) > THRESHOLDS.most * share(column, isGiven);
    const isModels = isAnswerName || isChosen || PROVIDERS.test(path);
    if (isModels || (isRead && (source.isSure || isNamed))) return [{ ...source, isSure: source.isSure || isModels }];
  }
  const hasMessage = [...input.columns.keys()].some((inner) => inner.startsWith(`${path}.`) && PROVIDERS.test(inner));
  if ((hasMessage || stepsOf(path).includes("-1")) && !isChosen) return [];

  const shape = shapeOf(path, values, input);
  if (shape === undefined) {
    // It is read for the error that it gives.
    const isMeant = isChosen || USUAL.spans.includes(path) || /^(ner|ner_tags|tags)$/.test(path) || isPredicted(path);
    const isWrong = values.every((value) => !isNested(value) && typeof value !== "boolean");
    return isMeant && isWrong ? [{ path, holds: "spans", isFilled: false, isSure: false }] : [];
  }
  const lists = column.map((value) => SHAPES[shape](value) ?? []);
  const items = firstItems(lists);
  if (items.length === 0) {
    const holds = shape === "list" && /tag/i.test(path) ? "tags" : "spans";
    return isWordsName(path) ? [] : [{ path, holds, shape, isFilled: false, isSure: false }];
  }
  if (most(items, isNested)) {
    const tagged = shape === "list" ? taggedTokens(path, items) : [];
    return tagged.length > 0 || (isWordsName(path) && !isChosen)
      ? tagged
      : [spansAt(path, lists, "spans", input, shape)];
  }
  const isSure =
    nearlyAll(items, isTagValue) && items.some(isText) && !items.every((item) => isText(item) && isTagId(item));
  const mayBeTags =
    isChosen ||
    /output/i.test(path) ||
    sideOf(path) !== undefined ||
    (isNamed ? items.some(isTagValue) : most(items, isTagValue));
  // Other strings under a name for tags are read only if there is nothing else, and then get their errors.
  return (mayBeTags || isNamed) && (isChosen || !isWordsName(path))
    ? [{ path, holds: "tags", isFilled: mayBeTags, isSure }]
    : [];
}

/** Every path that could hold the entities. `named` are those that options name. */
export function findSources(
  columns: Columns,
  given: Input["given"],
  named: Input["named"] = [],
  grounds = groundsOf(columns),
): Source[] {
  const input = { columns, grounds, given, named };
  const sources: Source[] = [];
  for (const [path, column] of columns) {
    const isPart = sources.some(
      (outer) =>
        outer.isFilled && (outer.isSure || outer.shape !== "list") && path.startsWith(outer.path && `${outer.path}.`),
    );
    const isChosen = named.includes(path);
    const found = isPart && !isChosen ? [] : sourcesAt(path, column, input);
    sources.push(...found.filter(({ isSure }) => isSure || isChosen || !isInList(path)));
  }
  const wraps = (outer: Source): boolean =>
    sources.some(({ path, isSure }) => path.startsWith(`${outer.path}.`) && (isSure || named.includes(path)));
  return sources.filter((source) => source.isSure || named.includes(source.path) || !wraps(source));
}
