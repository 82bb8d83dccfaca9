import { readJsonRecords } from "../../../../text/json-records.js";
import { isJsonObject, type JsonObject, scalarText } from "../../../../text/json-value.js";
import { InputError, type Place, type Problems, quote } from "../../../../text/problems.js";
import type { Format, Head } from "../../../format.js";
import { isIdName } from "../../../id-keys.js";
import type { Pieces } from "../../model/document.js";
import { type Admit, isOverLimit, refuseLongText } from "../../model/limits.js";
import { docKeyKeys } from "../../model/names.js";
import type { Reader, WrittenDocument, WrittenFile, WrittenMention } from "../../model/written.js";
import { conventionFinder, isPair } from "./cluster-key.js";
import { type Convention, type Keys, keysFor } from "./keys.js";
import { readJsonTokens } from "./tokens.js";

/** A title is no JSON, but a line that has lost its start is. */
const LIKE_JSON = /^(\[\s*)*(\{\s*["']|\{?\}?\]*$)|^(\[\s*){2}|\]\}$/;

const LIKE_NAME = /^((doc(ument)?|file)_?)?name$|^(doc(ument)?|file|title)$/i;

/** A record for each document, with its clusters as lists of offsets. */
export const json: Format<Reader> = {
  name: "json",
  fits: ({ rows }: Head) => {
    const header = rows.findIndex(({ text }) => /^#\s*begin\s+document/i.test(text));
    return rows.slice(0, header < 0 ? undefined : header).some(({ text }) => LIKE_JSON.test(text));
  },
  read: async (file, context) => {
    const keys = keysFor(context, file.name);
    const conventionOf = conventionFinder(keys, context);
    const written: WrittenFile = { documents: [], readAs: { format: "json" }, valid: true };
    const refuse = ({ code, place, message }: InputError): void => {
      context.problems.error(code, place, message);
      written.valid = false;
    };
    let started = false;
    const onBadLine = (error: InputError, text: string): void => {
      if (started || LIKE_JSON.test(text)) refuse(error);
    };

    await readJsonRecords(file, { isRecord: (top) => isRecord(top, keys), onBadLine }, ({ value, line, key }) => {
      const place = { file: file.name, line };
      context.admit(place);
      started = true;
      try {
        const record = recordOf(value, place);
        const convention = conventionOf(record, place);
        admitRecord(record, convention, keys, place, context.admit);
        const { document, fields } = readRecord(
          withoutNulls(record, convention, place, context.problems),
          convention,
          keys,
          key,
          place,
        );
        refuseMixed(document, convention, written);
        if (written.documents.length === 1 && context.side !== "gold") warnOfName(record, document, context.problems);
        written.documents.push(document);
        written.readAs.fields ??= fields;
        written.usualOffsets ??= convention.offsets;
      } catch (error) {
        if (!(error instanceof InputError) || isOverLimit(error)) throw error;
        refuse(error);
      }
    });
    return written;
  },
};

/** An array is one document if it is a list of clusters, and an object if it is not keyed by the documents' names. */
function isRecord(top: unknown[] | JsonObject, { conventions, tokens }: Keys): boolean {
  if (Array.isArray(top)) return top.some((cluster) => Array.isArray(cluster) && cluster.some(isPair));
  const isKnown = (key: string): boolean =>
    tokens.includes(key) || conventions.some(({ clusters }) => clusters === key);
  return Object.entries(top).some(
    ([key, value]) => typeof value !== "object" || (isKnown(key) && !isJsonObject(value)),
  );
}

function recordOf(value: unknown, place: Place): JsonObject {
  if (isJsonObject(value)) return value;
  if (Array.isArray(value)) return { clusters: value };
  throw new InputError("bad-json", place, "the record is not a JSON object. Write one object for each document.");
}

/** Counts a record against the run's limits before anything is made of it. A text has at most half as many words as characters. */
function admitRecord(record: JsonObject, convention: Convention, keys: Keys, place: Place, admit: Admit): void {
  const sizeOf = (value: unknown): number =>
    Array.isArray(value)
      ? value.reduce((size: number, member) => size + (Array.isArray(member) ? member.length || 1 : 1), 0)
      : 0;
  const texts = keys.text.map((key) => record[key]).filter((text) => typeof text === "string");
  for (const text of texts) refuseLongText(text, place);
  const tokenCounts = [...keys.tokens, "subtoken_map"].map((key) => sizeOf(record[key]));
  admit(place, sizeOf(record[convention.clusters]), "mentions");
  admit(place, Math.max(...tokenCounts, ...texts.map(({ length }) => length / 2)), "tokens");
}

/** fastcoref writes `null` for a mention on one of its special tokens, and leaves that out of the mentions' texts. */
function withoutNulls(
  record: JsonObject,
  { clusters: key, texts }: Convention,
  place: Place,
  problems: Problems,
): JsonObject {
  const clusters = record[key];
  const hasNull = (cluster: unknown): cluster is unknown[] => Array.isArray(cluster) && cluster.includes(null);
  if (texts === undefined || !(texts in record) || !Array.isArray(clusters) || !clusters.some(hasNull)) return record;
  problems.warn("null-mention", place, `${key} has null in place of a mention, which is left out.`);
  const kept = clusters.map((cluster) => (hasNull(cluster) ? cluster.filter((mention) => mention !== null) : cluster));
  return { ...record, [key]: kept };
}

function readRecord(
  record: JsonObject,
  convention: Convention,
  keys: Keys,
  outerKey: string | undefined,
  place: Place,
): { document: WrittenDocument; fields: Record<string, string> } {
  const nameKey = keys.name.find((key) => scalarText(record[key]) !== undefined && typeof record[key] !== "boolean");
  const id = nameKey === undefined ? (outerKey ?? "") : String(record[nameKey]);
  const part = nameKey === "doc_key" || id === "" ? undefined : scalarText(record.part_id);
  const name = part === undefined ? id : `${id}_${part}`;
  const textKey = keys.text.find((key) => typeof record[key] === "string");
  const text = textKey === undefined ? undefined : String(record[textKey]);
  const { key: tokenKey, tokens, subtokenMap } = readJsonTokens(record, keys.tokens, place);
  const { mentions, chains } = readClusters(record, convention, place);
  const used = { name: nameKey, clusters: convention.clusters, tokens: tokenKey, text: textKey };
  return {
    document: {
      name,
      keys: docKeyKeys(name),
      place,
      tokens,
      text,
      ownTokens: convention.ownTokens,
      subtokenMap,
      mentions,
      chains,
    },
    fields: Object.fromEntries(Object.entries(used).flatMap(([role, key]) => (key === undefined ? [] : [[role, key]]))),
  };
}

/** Without names or words, nothing would show that documents are in another order than the gold's. */
function warnOfName(record: JsonObject, { name, tokens, text, place }: WrittenDocument, problems: Problems): void {
  if (name !== "" || tokens !== undefined || text !== undefined) return;
  const key = Object.keys(record).find(
    (key) => (isIdName(key) || LIKE_NAME.test(key)) && scalarText(record[key]) !== undefined,
  );
  if (key === undefined) return;
  const message = `the documents have no doc_key, so they pair with the gold by position. If ${quote(key)} names them, say so with the option keys (--keys id=${key}).`;
  problems.warn("unread-name", place, message);
}

/** The names and the unit of offsets are settled for the whole file. */
function refuseMixed({ name, place }: WrittenDocument, { offsets }: Convention, written: WrittenFile): void {
  const [first] = written.documents;
  if (first === undefined) return;
  if ((name === "") !== (first.name === "")) {
    const message = `of this record and the one on line ${first.place.line}, only one has a name. Give each document a doc_key, or none.`;
    throw new InputError("no-doc-key", place, message);
  }
  if (offsets !== written.usualOffsets) {
    const message = `this record has the keys of another tool than the one on line ${first.place.line}, whose offsets count otherwise. Give every record the same keys.`;
    throw new InputError("mixed-cluster-keys", place, message);
  }
}

function readClusters(
  record: JsonObject,
  convention: Convention,
  place: Place,
): Pick<WrittenDocument, "mentions" | "chains"> {
  const key = convention.clusters;
  const clusters = record[key];
  if (!Array.isArray(clusters) || !clusters.every(Array.isArray)) {
    const message = `${key} is not a list of lists of mentions. Write a list for each chain, as in [[[0, 1], [5, 5]]], or [] for no clusters.`;
    throw new InputError("bad-clusters", place, message);
  }
  const texts = convention.texts === undefined ? undefined : record[convention.texts];
  const mentions = clusters.flatMap((cluster: unknown[], chain) =>
    cluster.map((value, at): WrittenMention => {
      const mention = readMention(value, convention);
      if (mention) return { ...mention, chain, text: mentionText(memberOf(memberOf(texts, chain), at)) };
      const form = convention.bySentence
        ? "[sentence, start, end] in whole numbers"
        : "[start, end] in whole offsets through the document, or a list of such pairs";
      throw new InputError("bad-clusters", place, `${key}[${chain}][${at}] is not a mention. Write ${form}.`);
    }),
  );
  return { mentions, chains: clusters.map((_, chain) => String(chain)) };
}

function readMention(value: unknown, { bySentence }: Convention): { pieces: Pieces; sentence?: number } | undefined {
  if (!Array.isArray(value) || value.length === 0) return undefined;
  if (bySentence) {
    const [sentence, ...pieces] = value;
    return Number.isInteger(sentence) && isPair(pieces) ? { pieces, sentence } : undefined;
  }
  if (isPair(value)) return { pieces: value };
  return value.every(isPair) ? { pieces: value.flat() } : undefined;
}

const memberOf = (list: unknown, at: number): unknown => (Array.isArray(list) ? list[at] : undefined);

function mentionText(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.map((word) => scalarText(word) ?? "").join(" ");
  return typeof value === "string" ? value : undefined;
}
