import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import { tagColumn, tokenColumn } from "../column-names.js";
import { SOUNDS } from "../sounds.js";
import { THRESHOLDS } from "../thresholds.js";
import { JOINED_SENTENCES, USUAL } from "./names.js";
import { BadValue, columnsOf, getter, isInList, isListOf, isText } from "./paths.js";
import { isSureTag, labelledLists, rowsOf } from "./shapes.js";
import { findSources } from "./sources.js";

/** A way to write records that no path can follow. It gives those in a value, or `undefined` for another kind of value. */
type Layout = (value: unknown) => unknown[] | undefined;

const isListOfLists = (value: unknown): value is unknown[][] => isListOf(value, Array.isArray);
const hasResult = (entry: unknown): entry is JsonObject & { result: unknown[] } =>
  isJsonObject(entry) && Array.isArray(entry.result);

/** A task has `predictions` only if a model made any. One that nobody annotated is marked as Prodigy would. */
function labelStudio(task: unknown): unknown[] | undefined {
  const keys = ["annotations", "completions", "predictions"];
  if (!isJsonObject(task) || !isJsonObject(task.data) || !keys.some((key) => isListOf(task[key], hasResult)))
    return undefined;
  const texts = Object.values(task.data).filter(isText);
  // The project chooses the text's key.
  const record: JsonObject = { ...(texts.length === 1 && { text: texts[0] }), ...task.data, id: task.id };
  for (const key of keys) {
    const entries = [task[key]]
      .flat()
      .filter(hasResult)
      .filter(({ was_cancelled }) => was_cancelled !== true);
    if (entries.length === 0) continue;
    // A result also lists relations, choices and comments.
    const spans = entries[0].result.flatMap((item) =>
      isJsonObject(item) && isJsonObject(item.value) && "labels" in item.value
        ? [{ score: item.score, ...item.value }]
        : [],
    );
    // It is an error only on the side that reads it.
    const several = (): BadValue =>
      new BadValue("bad-value", `the task has ${entries.length} ${key}. Export only the one that is to be scored.`);
    record[key === "predictions" ? key : "entities"] = entries.length === 1 ? spans : [several()];
  }
  return [record.entities === undefined ? { ...record, answer: "ignore" } : record];
}

/** DyGIE++ and PURE have a list for each sentence, with offsets in the whole document. */
function dygie(document: unknown): unknown[] | undefined {
  if (!isJsonObject(document) || (document.text ?? document.tokens) !== undefined) return undefined;
  const { doc_key, sentences, ner, predicted_ner, ...rest } = document;
  if (!isListOfLists(sentences) || !isListOf(predicted_ner ?? ner, isListOfLists)) return undefined;
  const [gold, predicted] = [ner, predicted_ner].map((lists) => (Array.isArray(lists) ? lists.flat() : undefined));
  return [{ id: doc_key, ...rest, [JOINED_SENTENCES]: sentences.flat(), ner: gold, predicted_ner: predicted }];
}

function spacy2(document: unknown): unknown[] | undefined {
  const sentences = [getter("paragraphs.*.sentences")(document)].flat(2);
  const hasTokens = (sentence: unknown): boolean =>
    isJsonObject(sentence) && isListOf(sentence.tokens, (token) => isJsonObject(token) && "orth" in token);
  return sentences.length > 0 && sentences.every(hasTokens) ? sentences : undefined;
}

/** MMIF has texts and views, whose entities have offsets or name their tokens. Those of texts within views are left out. */
function mmif(file: unknown): unknown[] | undefined {
  if (!isJsonObject(file) || !isListOf(file.documents, isJsonObject) || !Array.isArray(file.views)) return undefined;
  const ofType = (type: string, list: unknown): JsonObject[] =>
    [list]
      .flat()
      .flatMap((item) =>
        isJsonObject(item) && `${item["@type"]}/`.includes(`/${type}/`) ? [{ ...(item.properties as object) }] : [],
      );
  const texts = ofType("TextDocument", file.documents);
  return texts.map(({ id, text }) => {
    const views = (file.views as unknown[]).map((view) => {
      const [annotations, contains] = ["annotations", "metadata.contains"].map((path) => getter(path)(view));
      const usual = Object.entries(contains ?? {}).find(([type]) => type.includes("/NamedEntity"))?.[1]?.document;
      const tokens = new Map(ofType("Token", annotations).map((token) => [token.id, token]));
      return ofType("NamedEntity", annotations).flatMap(({ document = usual ?? id, targets, category, ...own }) => {
        const [first, last] = [0, -1].map((at) => tokens.get([targets].flat().at(at)) ?? own);
        return document === id
          ? [{ start: first.start, end: last.end, text: own.text, label: category ?? own.label }]
          : [];
      });
    });
    const [entities = [], other] = views.filter((spans) => spans.length > 0);
    const several = other && [new BadValue("bad-value", "several views have entities of one text. Keep one.")];
    return { ...(texts.length > 1 && { id }), text: getter("@value")(text), entities: several ?? entities };
  });
}

function wordsIn(record: JsonObject): unknown {
  const keys = Object.keys(record);
  return record[keys[tokenColumn(keys)] ?? [...USUAL.text, ...USUAL.tokens].find((key) => key in record)];
}

/** A data set's `to_dict()` has a list for each column, and pandas' `to_json()` an object keyed by the row. */
function table(columns: unknown): unknown[] | undefined {
  if (!isJsonObject(columns)) return undefined;
  const keys = Object.keys(columns);
  const words = wordsIn(columns);
  if (isJsonObject(words) && Object.values(columns).every(isJsonObject) && /^\d+$/.test(Object.keys(words)[0])) {
    const cell = (key: string, row: string): unknown => (columns[key] as JsonObject)[row];
    return Object.keys(words).map((row) => Object.fromEntries(keys.map((key) => [key, cell(key, row)])));
  }
  const column = words ?? columns[keys[tagColumn(keys, "gold")]];
  // Pairs of a token and its tag are one sentence.
  const isRow = (row: unknown[]): boolean =>
    words === undefined ? row.length === 0 || isSureTag(row[0]) : row.length < 2 || !isSureTag(row.at(-1));
  return isListOfLists(column) && column.some((row) => row.length > 0) && column.every(isRow)
    ? rowsOf(columns)
    : undefined;
}

const isExample = (value: unknown): value is [string, JsonObject] =>
  Array.isArray(value) && value.length === 2 && isText(value[0]) && isJsonObject(value[1]);

export const LAYOUTS: Record<string, Layout> = {
  "label-studio": labelStudio,
  dygie,
  mmif,
  "spacy-2": spacy2,
  table,
  "spacy-examples": (value) => (isExample(value) ? [{ text: value[0], ...value[1] }] : undefined),
  /** Simple Transformers' `[{"Ada": "B-PER"}, …]`. */
  "token-keys": (value) => {
    const pairs = isListOf(value, isJsonObject) ? value.map((token) => Object.entries(token as JsonObject)) : [];
    return pairs.every((pair) => pair.length === 1) && isSureTag(pairs[0]?.[0][1]) ? [pairs.flat()] : undefined;
  },
};

export const layoutOf = (value: unknown): string | undefined =>
  Object.keys(LAYOUTS).find((name) => LAYOUTS[name](value));

/** The path of the one list of records in `{"data": […]}`. */
export function wrapperOf(value: unknown): string | undefined {
  if (!isJsonObject(value) || wordsIn(value) !== undefined || layoutOf(value) !== undefined) return undefined;
  const lists = [...columnsOf([value])].filter(([path, [list]]) => {
    if (!Array.isArray(list) || isInList(path)) return false;
    const items = list.slice(0, THRESHOLDS.spansOfRecord);
    const sources = items.every(isJsonObject) && !isSpan(items[0]) ? findSources(columnsOf(items), {}) : [];
    return (
      items.some(isExample) ||
      sources.some(
        ({ path, holds, isSure }) =>
          isSure &&
          path !== "" &&
          (holds !== "answer" ||
            (list.length > 1 && !("role" in (items[0] as JsonObject) || "type" in (items[0] as JsonObject)))),
      )
    );
  });
  return lists.length === 1 ? lists[0][0] : undefined;
}

function isSpan(value: unknown): boolean {
  if (Array.isArray(value)) {
    const isTriple = typeof value[1] === "number" && [0, 2].some((at) => isText(value[at]));
    return (
      isTriple ||
      (value.length > 1 &&
        isText(value[0]) &&
        !isSureTag(value[0]) &&
        !isExample(value) &&
        (value.length === 2 || isSureTag(value.at(-1)) || typeof value[2] === "number"))
    );
  }
  if (!isJsonObject(value)) return false;
  const keys = Object.keys(value);
  const hasOffsets = keys.some((key) => SOUNDS.start(key) || key === "index");
  const hasLabel = [...USUAL.label, "entity", "tag", "ner"].some(
    (key) => isText(value[key]) || (hasOffsets && key === "labels" && key in value),
  );
  const lists = keys.filter((key) => Array.isArray(value[key]));
  return (
    hasLabel &&
    tokenColumn(lists) < 0 &&
    lists.every((key) =>
      USUAL.pieces.includes(key)
        ? [value[key]].flat(2).every(Number.isInteger) && (value[key] as unknown[]).length > 0
        : hasOffsets && /^(link|labels)$/.test(key),
    )
  );
}

/** Whether an array or object that fills a file is one record, or holds them in a way of its own, and is no list of them. */
export function isRecord(top: unknown[] | JsonObject): boolean {
  if (layoutOf(top) !== undefined) return true;
  if (Array.isArray(top))
    return top.length === 0 || typeof top[0] === "number" || top.some(isSureTag) || isSpan(top[0]);
  const keys = Object.keys(top);
  const isKnown = (key: string): boolean =>
    [...USUAL.spans, ...USUAL.answer].includes(key.toLowerCase()) || SOUNDS.predicted(key);
  if (keys.some(isKnown) || tagColumn(keys, "gold") >= 0 || wordsIn(top) !== undefined) return true;
  const isAnswer = (value: unknown): boolean => isText(value) && /^\s*(```|[[{])/.test(value);
  if (keys.length > 1 && Object.values(top).every(isAnswer)) return false;
  const isStrings = labelledLists(top)?.every(([, list]) => list.every(isText)) === true;
  return Object.values(top).some((value) => typeof value !== "object") || isStrings || wrapperOf(top) !== undefined;
}

/** The records in each value of a file. */
export function unpacker({ wrapper, layout }: { wrapper?: string; layout?: string }): (value: unknown) => unknown[] {
  const listIn = getter(wrapper);
  const rewrite = (value: unknown): unknown[] => (layout === undefined ? undefined : LAYOUTS[layout](value)) ?? [value];
  return (value) => {
    const list = listIn(value);
    return Array.isArray(list) ? list.flatMap(rewrite) : rewrite(value);
  };
}
