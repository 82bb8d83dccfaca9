import { type JsonObject, scalarText } from "../../../../text/json-value.js";
import { InputError, type Place, type Problems } from "../../../../text/problems.js";
import { isIdName } from "../../../id-keys.js";
import { type Admit, refuseLongText } from "../../model/limits.js";
import { chainsIn } from "./clusters.js";
import { type Convention, type Keys, splitPath } from "./keys.js";

const LIKE_NAME = /^((doc(ument)?|file)_?)?name$|^(doc(ument)?|file|title)$/i;

export function sizeOf(value: unknown): number {
  if (!Array.isArray(value)) return 0;
  return value.reduce((size: number, member) => size + (Array.isArray(member) ? member.length || 1 : 1), 0);
}

/** Counts a record's words against the run's limits. A text has at most half as many words as characters. */
export function admitWords(record: JsonObject, keys: Keys, place: Place, admit: Admit): void {
  const texts = keys.text.map((key) => record[key]).filter((text) => typeof text === "string");
  for (const text of texts) refuseLongText(text, place);
  const tokenCounts = [...keys.tokens, "subtoken_map"].map((key) => sizeOf(record[key]));
  admit(place, Math.max(...tokenCounts, ...texts.map(({ length }) => length / 2)), "tokens");
}

export function chainsOf(
  record: JsonObject,
  { clusters: key, texts }: Convention,
  place: Place,
  problems: Problems,
): unknown[][] {
  const chains = chainsIn(record[key]);
  if (chains === undefined) {
    const found =
      typeof record[key] === "string"
        ? "holds no whole list of chains, or more than one"
        : "is not a list of lists of mentions";
    const message = `${key} ${found}. Write a list for each chain, as in [[[0, 1], [5, 5]]], or [] for no clusters.`;
    throw new InputError("bad-clusters", place, message);
  }
  // fastcoref writes `null` for a mention on one of its special tokens, and leaves that out of the mentions' texts.
  if (texts === undefined || !(texts in record) || !chains.some((members) => members.includes(null))) return chains;
  problems.warn("null-mention", place, `${key} has null in place of a mention, which is left out.`);
  return chains.map((members) => members.filter((mention) => mention !== null));
}

const isName = (value: unknown): boolean => typeof value === "string" || typeof value === "number";

/** The value is empty for a document without a name. */
export function nameOf(record: JsonObject, keys: Keys, outerKey = ""): { key?: string; value: string } {
  const key = [...keys.name, ...(record.type === "clusters" ? ["name"] : [])].find((name) => isName(record[name]));
  const id = key === undefined ? outerKey : String(record[key]);
  const part = key === "doc_key" || id === "" ? undefined : scalarText(record.part_id);
  return { key, value: part === undefined ? id : `${id}_${part}` };
}

export function likelyName(record: JsonObject): string | undefined {
  const soundsLikeName = (key: string): boolean => isIdName(key) || LIKE_NAME.test(key);
  const key = Object.keys(record).find((path) => soundsLikeName(splitPath(path)[1]) && isName(record[path]));
  return key && String(record[key]);
}
