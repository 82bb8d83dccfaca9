import type { Attributes } from "../../../../spans/batch.js";
import { isJsonObject, type JsonObject, scalarText, showJson } from "../../../../text/json-value.js";
import { quote } from "../../../../text/problems.js";
import { SLICE_KEYS } from "./key-names.js";
import { BadValue } from "./spans.js";

const TOKEN_TEXTS = ["text", "word", "token", "form", "orth"];

export const isTokenWithOffsets = (token: unknown): token is { start: number; end: number } =>
  isJsonObject(token) && typeof token.start === "number" && typeof token.end === "number";

/** Tokens are texts, or objects with a text or, as in spaCy, with only their offsets in the record's. */
export function tokenTexts(tokens: unknown[], text: string | undefined): string[] {
  if (tokens.every((token) => typeof token === "string")) return tokens;
  const characters = [...(text ?? "")];
  return tokens.map((token) => {
    // pandas reads the words "null" and "NA" as missing values.
    if (token === null || typeof token !== "object") return String(token);
    const own = TOKEN_TEXTS.map((key) => (token as JsonObject)[key]).find((value) => typeof value === "string");
    if (own !== undefined) return own;
    if (text !== undefined && isTokenWithOffsets(token)) return characters.slice(token.start, token.end).join("");
    const remedy = 'Give each token as a string, or as an object with its "text".';
    throw new BadValue("bad-value", `the token ${showJson(token)} is not text. ${remedy}`);
  });
}

/** The value of a key that names or describes the sentence. */
export function fieldText(record: JsonObject, key: string): string {
  const parts = [record[key]].flat().map(scalarText);
  if (!parts.includes(undefined)) return parts.join(",");
  throw new BadValue("bad-value", `${quote(key)} is ${showJson(record[key])}. Give a string or a number.`);
}

export function attributesOf(record: JsonObject): Attributes | undefined {
  let attributes: [string, string][] | undefined;
  for (const key of SLICE_KEYS) {
    if ((record[key] ?? null) === null) continue;
    attributes ??= [];
    attributes.push([key, fieldText(record, key).replace(/\s+/g, " ")]);
  }
  return attributes;
}
