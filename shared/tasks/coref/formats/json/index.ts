import type { JsonRecord } from "../../../../text/json-record.js";
import { readJsonRecords } from "../../../../text/json-records.js";
import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import { InputError, type Place } from "../../../../text/problems.js";
import type { Format, Head } from "../../../format.js";
import { CRAC_JSON } from "../../../unread-formats.js";
import type { Unread } from "../../model/document.js";
import { isOverLimit } from "../../model/limits.js";
import { docKeyKeys } from "../../model/names.js";
import type { ReadContext, Reader, WrittenDocument, WrittenFile } from "../../model/written.js";
import { ClusterKey } from "./cluster-key.js";
import { isPair, readClusters } from "./clusters.js";
import { linksError, refusePadding } from "./false-chains.js";
import {
  CLUSTER_KEYS,
  type Convention,
  keysBeside,
  NAME_KEYS,
  refuseUnknownRoles,
  TOKEN_KEYS,
  withPaths,
} from "./keys.js";
import { admitWords, chainsOf, likelyName, nameOf, sizeOf } from "./record.js";
import { readJsonTokens } from "./tokens.js";
import { findWordKeys, type WordKeys } from "./word-keys.js";

/** A title is no JSON, but a line that has lost its start is. */
const LIKE_JSON = /^(\[\s*)*(\{\s*["']|\{?\}?\]*$)|^(\[\s*){2}|\]\}$/;

const LIKE_CLUSTERS = /(clusters|chains|corefs?)$/i;

/** Its tokens include the empty nodes, so that Maverick's reading of the same keys would be wrong. */
const CRAC_KEY = "clusters_text_mentions";

/** Records with an empty list wait for a later one to show what that key holds. */
const MOST_WAITING = 20;

/** A record for each document, with its clusters as lists of offsets. */
export const json: Format<Reader> = {
  name: "json",
  fits: ({ rows }: Head) => {
    const header = rows.findIndex(({ text }) => /^#\s*begin\s+document/i.test(text));
    return rows.slice(0, header < 0 ? undefined : header).some(({ text }) => LIKE_JSON.test(text));
  },
  read: async (file, context) => {
    refuseUnknownRoles(context.options.keys ?? {}, file.name);
    const reader = new RecordReader(file.name, context);
    await readJsonRecords(
      file,
      { isRecord: (top) => isRecord(top, context), onBadLine: (error, text) => reader.takeBadLine(error, text) },
      (record) => reader.take(record),
    );
    reader.finish();
    return reader.written;
  },
};

/** An array is one document if it is a list of clusters, and an object if it is not keyed by the documents' names. */
function isRecord(top: unknown[] | JsonObject, { options }: ReadContext): boolean {
  if (Array.isArray(top)) return top.some((cluster) => Array.isArray(cluster) && cluster.some(isPair));
  const known = [...TOKEN_KEYS, ...CLUSTER_KEYS, ...Object.values(options.keys ?? {})];
  return Object.entries(top).some(
    ([key, value]) =>
      typeof value !== "object" || ((known.includes(key) || LIKE_CLUSTERS.test(key)) && !isJsonObject(value)),
  );
}

/** The documents of `{"model": "…", "results": [{"doc_key": …, "clusters": …}, …]}`. */
function wrappedRecords(value: unknown): JsonObject[] | undefined {
  const hasClusters = (record: unknown): boolean =>
    isJsonObject(record) && Object.keys(record).some((key) => LIKE_CLUSTERS.test(key) && Array.isArray(record[key]));
  const hasName = (record: unknown): boolean => NAME_KEYS.some((key) => key in Object(record));
  if (hasClusters(value) || hasName(value)) return undefined;
  const lists = (isJsonObject(value) ? Object.values(value) : [value]).filter(
    (list) => Array.isArray(list) && list.length > 0 && list.every((item) => hasClusters(item) && hasName(item)),
  );
  return lists.length === 1 ? (lists[0] as JsonObject[]) : undefined;
}

/** `outerKey` is its key in a file that is one object of records. */
type Waiting = { record: JsonObject; place: Place; outerKey?: string };

class RecordReader {
  readonly written: WrittenFile = { documents: [], readAs: { format: "json" }, valid: true };
  private readonly clusterKey: ClusterKey;
  private readonly waiting: Waiting[] = [];
  private count = 0;
  private found: WordKeys | undefined;
  private unread: Unread | undefined;
  /** One record of links, among others with longer or shorter chains, is the system's own mistake. */
  private hasOnlyPairs = true;
  private links: InputError | undefined;

  constructor(
    private readonly file: string,
    private readonly context: ReadContext,
  ) {
    this.clusterKey = new ClusterKey(context);
  }

  take({ value, line, key }: JsonRecord): void {
    const wrapped = wrappedRecords(value);
    if (wrapped === undefined) this.takeOne({ value, line, key });
    else for (const record of wrapped) this.takeOne({ value: record, line });
  }

  private takeOne({ value, line, key }: JsonRecord): void {
    const place = { file: this.file, line };
    this.context.admit(place);
    this.count++;
    if (typeof value !== "object" || value === null) {
      this.refuse(
        new InputError("bad-json", place, "the record is not a JSON object. Write one object for each document."),
      );
      return;
    }
    if (Object.hasOwn(value, CRAC_KEY)) throw new InputError("unread-format", place, CRAC_JSON);
    const record = isJsonObject(value) ? withPaths(value) : { clusters: value };
    this.clusterKey.look(record);
    this.waiting.push({ record, place, outerKey: key });
    const mayHideKey = Object.values(record).some((member) => Array.isArray(member) && member.length === 0);
    if (!mayHideKey || this.count >= MOST_WAITING) this.readWaiting();
  }

  takeBadLine(error: InputError, text: string): void {
    if (this.count > 0 || LIKE_JSON.test(text)) this.refuse(error);
  }

  finish(): void {
    this.readWaiting();
    if (this.links && this.hasOnlyPairs && !this.context.options.trustOffsets) this.refuse(this.links);
  }

  private readWaiting(): void {
    for (const waiting of this.waiting.splice(0)) {
      try {
        this.read(waiting);
      } catch (error) {
        if (!(error instanceof InputError) || isOverLimit(error)) throw error;
        this.refuse(error);
      }
    }
  }

  private read({ record, place, outerKey }: Waiting): void {
    const { written, context } = this;
    const convention = this.clusterKey.conventionOf(record, place);
    const named = context.options.keys ?? {};
    const usual = keysBeside(convention.clusters, named);
    const chains = chainsOf(record, convention, place, context.problems);
    context.admit(place, sizeOf(chains), "mentions");
    const clusters = readClusters(chains, convention.texts && record[convention.texts], convention, place);
    this.hasOnlyPairs &&= chains.every(({ length }) => length === 2);
    if (this.hasOnlyPairs) this.links ??= linksError(chains, convention.clusters, place);
    refusePadding(chains, convention.clusters, place);
    const hasWords = [...usual.tokens, ...usual.text].some((key) => record[key] !== undefined);
    if (!hasWords && clusters.mentions.length > 0)
      this.found ??= findWordKeys(record, convention.clusters, clusters.mentions);
    const keys = keysBeside(convention.clusters, { ...this.found, ...named });
    admitWords(record, keys, place, context.admit);
    const name = nameOf(record, keys, outerKey);
    const textKey = keys.text.find((key) => key !== convention.clusters && typeof record[key] === "string");
    const { key: tokenKey, tokens, subtokenMap } = readJsonTokens(record, keys.tokens, place);
    this.unread ??= this.clusterKey.unreadIn(record, convention.clusters, place);
    const document: WrittenDocument = {
      name: name.value,
      keys: docKeyKeys(name.value),
      likelyName: name.value === "" ? likelyName(record) : undefined,
      place,
      unread: this.unread,
      // Tokens that were found by their values are a guess, and may be the words' tags.
      tokens: tokens && tokenKey === this.found?.tokens ? { ...tokens, literal: false } : tokens,
      text: textKey === undefined ? undefined : String(record[textKey]),
      ownTokens: convention.ownTokens,
      subtokenMap,
      ...clusters,
    };
    refuseMixed(document, convention, written);
    written.documents.push(document);
    const used = Object.entries({ name: name.key, clusters: convention.clusters, tokens: tokenKey, text: textKey });
    written.readAs.fields ??= Object.fromEntries(
      used.flatMap(([role, key]) => (key === undefined ? [] : [[role, key]])),
    );
    written.usualOffsets ??= convention.offsets;
  }

  private refuse({ code, place, message, fixes }: InputError): void {
    // Each later record would repeat a question about the file's keys.
    if (this.written.valid || fixes === undefined) this.context.problems.error(code, place, message, fixes);
    this.written.valid = false;
  }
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
