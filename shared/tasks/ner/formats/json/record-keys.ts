import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import type { Side } from "../../../scorer.js";
import {
  isDecisive,
  isPredicted,
  linkColumn,
  namedColumn,
  tagColumn,
  tokenColumn,
  unreadColumn,
} from "../../plan/column-names.js";
import type { NerSettings } from "../../settings.js";
import { isTag } from "../../tags/tags.js";
import { type KeyNames, NOT_ENTITIES, PREDICTED_SPANS } from "./key-names.js";
import { isSpan, isTagList, listKeys } from "./shapes.js";

const MAX_SHAPES = 1000;

/**
 * What a key holds. WikiANN's `spans` are `texts`, which repeat its tags. `ids` and `unordered numbers` differ in each
 * record, and the first have a name to match.
 */
export type Content = "tags" | "spans" | "texts" | "answers" | "ids" | "unordered numbers";

/** Which keys of a record hold what. At most one of `tags`, `spans` and `answer` is set. */
export type Keys = {
  /** The keys that an option can choose. */
  names: string[];
  id?: string;
  text?: string;
  tokens?: string;
  tags?: string;
  spans?: string;
  answer?: string;
  links?: string;
  /** A key that is for the predictions by its name, whatever it holds. */
  predicted?: string;
  /** Another key that could hold this side's entities. */
  unread?: string;
  /** In a record without entities: the keys that hold no list. */
  notLists: string[];
  /** In a record without an id or words: a key that may be its id, and is out of order. */
  unordered?: string;
};

type KeyContext = {
  side: Side;
  settings: NerSettings;
  names: KeyNames;
  /** What each key holds in the file's first records. An empty list does not show it. */
  contents: ReadonlyMap<string, Content>;
};

/** Adds what a record's lists hold to `contents`. */
export function noteContents(record: JsonObject, contents: Map<string, Content>): void {
  for (const key of listKeys(record)) {
    const list = record[key] as unknown[];
    if (list.length === 0 || (contents.get(key) ?? "texts") !== "texts") continue;
    contents.set(key, typeof list[0] === "object" ? "spans" : isTagList(list) ? "tags" : "texts");
  }
}

const typeOf = (value: unknown): string => {
  if (!Array.isArray(value)) return value === null ? "null" : typeof value;
  return value.length === 0 ? "empty" : typeof value[0] === "object" ? "nested" : "flat";
};

/** Gives a function that finds a record's keys. It works them out once for each shape of record. */
export function keyFinder(context: KeyContext): (record: JsonObject) => Keys {
  const known = new Map<string, Keys>();
  return (record) => {
    let shape = "";
    for (const key in record) shape += `${key}\n${typeOf(record[key])}\n`;
    let keys = known.get(shape);
    if (keys === undefined) {
      keys = findKeys(record, context);
      if (known.size < MAX_SHAPES) known.set(shape, keys);
    }
    return keys;
  };
}

function findKeys(record: JsonObject, context: KeyContext): Keys {
  const { side, settings, names, contents } = context;
  const keyWith = (content: Content): string | undefined =>
    Object.keys(record).find((key) => contents.get(key) === content);
  const lists = listKeys(record);
  const tokens = [names.added.tokens, lists[tokenColumn(lists)], ...names.tokens].find((key) =>
    lists.includes(key ?? "\n"),
  );
  const text = names.text.find((key) => typeof record[key] === "string");
  const answers = Object.keys(record).filter((key) => !lists.includes(key) && isAnswerKey(key, record, context));
  // A model's raw answer is often kept beside the list that was made of it.
  const listWins = side === "gold" || lists.some((key) => isChosen(key, settings) || isForPredictions(key));
  const chosenAnswer =
    answers.find((key) => isChosen(key, settings) || key === names.added.answer) ??
    (listWins ? undefined : answers.find(isForPredictions));
  const list = chosenAnswer === undefined ? chooseList(lists, context) : undefined;
  const holdsTags = list !== undefined && isTagKey(list, record, tokens, text, context);
  const answer =
    list === undefined ? (chosenAnswer ?? answers[0] ?? names.answer.find((key) => lists.includes(key))) : undefined;
  const read = list ?? answer;
  const id = names.id.find((key) => holdsId(key, record[key])) ?? keyWith("ids");
  return {
    names: [...lists, ...answers],
    id,
    text,
    tokens,
    tags: holdsTags ? list : undefined,
    spans: holdsTags ? undefined : list,
    answer,
    links: lists[linkColumn(lists, settings.linkColumn)],
    predicted: side === "gold" ? undefined : predictedKey(record, read, settings),
    unread: side !== "gold" && isForPredictions(read) ? undefined : unreadKey(record, [read, tokens], answers, context),
    notLists: read === undefined ? Object.keys(record).filter((key) => !lists.includes(key)) : [],
    unordered: (id ?? tokens ?? text) === undefined ? keyWith("unordered numbers") : undefined,
  };
}

/** An object under `id` is refused later. Under another key it is the user's own data. */
const holdsId = (key: string, value: unknown): boolean =>
  (value ?? null) !== null && (key === "id" || !isJsonObject(value));

/** A key other than those `taken` that could hold entities. */
function unreadKey(
  record: JsonObject,
  taken: (string | undefined)[],
  answers: string[],
  { side, names, contents }: KeyContext,
): string | undefined {
  const isFree = (key: string): boolean => !taken.includes(key);
  const lists = listKeys(record).filter(isFree);
  const couldHoldEntities = (at: number): boolean =>
    !NOT_ENTITIES.includes(lists[at]) && (record[lists[at]] as unknown[]).every((value) => couldBeEntity(value, names));
  const modelAnswers = side === "gold" ? [] : Object.keys(record).filter((key) => contents.get(key) === "answers");
  return modelAnswers.find(isFree) ?? unreadColumn(lists, undefined, couldHoldEntities) ?? answers.find(isFree);
}

function couldBeEntity(value: unknown, names: KeyNames): boolean {
  if (typeof value === "string") return isTag(value);
  return isJsonObject(value) || Number.isInteger(value) || isSpan(value, names);
}

const isChosen = (key: string, { tagColumn }: NerSettings): boolean => namedColumn([key], tagColumn) === 0;

export const isForPredictions = (key: string | undefined): boolean =>
  key !== undefined && (isPredicted(key) || PREDICTED_SPANS.includes(key));

/** A model's answer in a string, or its `{"LOC": ["Lund"]}` in place of a list of spans. */
function isAnswerKey(key: string, record: JsonObject, { side, names, settings, contents }: KeyContext): boolean {
  if (names.answer.includes(key)) return true;
  if (side !== "gold" && isForPredictions(key) && contents.get(key) === "answers") return true;
  if (isChosen(key, settings)) return typeof record[key] === "string" || isJsonObject(record[key]);
  return isJsonObject(record[key]) && (names.spans.includes(key) || isForPredictions(key)) && key !== "spans";
}

/** The list that holds this side's entities. A record often has the gold beside the predictions. */
function chooseList(lists: string[], context: KeyContext): string | undefined {
  const { side, settings, names, contents } = context;
  const named = lists[tagColumn(lists, side, settings.tagColumn)] as string | undefined;
  if (named !== undefined && (isChosen(named, settings) || isDecisive(named, side))) return named;
  const candidates = lists.filter((key) => contents.get(key) !== "texts" || isForPredictions(key));
  // A list that is always empty gives way to one that is not, as spaCy's `ents` does to its span groups.
  const filled = candidates.filter(
    (key) => contents.has(key) || isForPredictions(key) || firstKeys(names).includes(key),
  );
  return firstUsual(filled, context) ?? firstUsual(candidates, context) ?? firstUsual(lists, context);
}

/** The keys of spans that win over those of tags. */
const firstKeys = (names: KeyNames): (string | undefined)[] => [names.added.spans, "entities", "spans"];

function firstUsual(lists: string[], { side, names }: KeyContext): string | undefined {
  const tags = lists[tagColumn(lists, side)] as string | undefined;
  const isOtherSides = tags !== undefined && isDecisive(tags, side === "gold" ? "predictions" : "gold");
  const order = [
    ...(side === "gold" ? [] : PREDICTED_SPANS),
    ...firstKeys(names),
    ...(isOtherSides ? [...names.spans, tags] : [tags, ...names.spans]),
  ];
  return order.find((key) => key !== undefined && lists.includes(key));
}

function isTagKey(
  key: string,
  record: JsonObject,
  tokens: string | undefined,
  text: string | undefined,
  { names, contents }: KeyContext,
): boolean {
  const list = record[key] as unknown[];
  const content = contents.get(key);
  const isSpanKey = names.spans.includes(key) || PREDICTED_SPANS.includes(key);
  if (list.length > 0) return typeof list[0] !== "object" && (!isSpanKey || content === "tags");
  // An empty list is the tags of an empty sentence, or of one that was cut short; or else it lists no spans.
  if (content === "spans" || isSpanKey) return false;
  if (/tag|label/i.test(key)) return content === "tags" || text === undefined;
  return tokens === undefined ? content === "tags" : (record[tokens] as unknown[]).length === 0;
}

function predictedKey(record: JsonObject, read: string | undefined, settings: NerSettings): string | undefined {
  const keys = Object.keys(record).filter((key) => typeof record[key] !== "boolean");
  return keys.find((key) => isChosen(key, settings)) ?? (isForPredictions(read) ? read : keys.find(isForPredictions));
}
