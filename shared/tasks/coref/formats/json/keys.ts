import type { OffsetUnit } from "../../../../spans/offsets.js";
import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import { InputError, quote } from "../../../../text/problems.js";

/** How one tool or corpus writes a document's clusters. */
export type Convention = {
  clusters: string;
  offsets: OffsetUnit;
  /** The keys, with their types, that tell this convention from a later one with the same `clusters`. */
  beside?: Record<string, "string" | "object">;
  /** The key with the mentions' words, in the shape of the clusters. */
  texts?: string;
  /** Whether only a resolver writes it. It then wins over `clusters`, where the gold may have been left. */
  output?: boolean;
  /** Whether a mention is `[sentence, start, end]`. */
  bySentence?: boolean;
  /** Whether the tool splits a raw text into tokens of its own. */
  ownTokens?: boolean;
};

const INCLUSIVE = "tokens-inclusive";

/** The first that fits a record is taken. */
export const CONVENTIONS: Convention[] = [
  // e2e-coref and its successors
  { clusters: "predicted_clusters", offsets: INCLUSIVE, output: true },
  // Maverick
  {
    clusters: "clusters_token_offsets",
    offsets: INCLUSIVE,
    texts: "clusters_token_text",
    output: true,
    ownTokens: true,
  },
  // wl-coref's output, and its input
  { clusters: "span_clusters", offsets: "tokens", beside: { cased_words: "object" } },
  { clusters: "clusters", offsets: "tokens", beside: { cased_words: "object", document_id: "string" } },
  // fastcoref, given a text or a list of words
  {
    clusters: "clusters",
    offsets: "characters",
    texts: "clusters_strings",
    beside: { text: "string", clusters_strings: "object" },
  },
  {
    clusters: "clusters",
    offsets: "tokens",
    texts: "clusters_strings",
    beside: { text: "object", clusters_strings: "object" },
  },
  // OntoNotes as JSON Lines, and AllenNLP
  { clusters: "clusters", offsets: INCLUSIVE, texts: "clusters_strings" },
  { clusters: "span_clusters", offsets: "tokens" },
  // PreCo
  { clusters: "mention_clusters", offsets: "tokens", bySentence: true },
];

export const CLUSTER_KEYS = [...new Set(CONVENTIONS.map(({ clusters }) => clusters))];
export const NAME_KEYS = ["doc_key", "document_id", "doc_id", "id"];
export const TOKEN_KEYS = [
  "sentences",
  "tokens",
  "words",
  "tokenized_text",
  "sentence",
  "cased_words",
  "document",
  "text",
];
const ROLES = ["clusters", "spans", "gold", "texts", "tokens", "text", "id"];
const MAX_DEPTH = 8;
const MAX_PATHS = 1000;

export function refuseUnknownRoles(named: Record<string, string>, file: string): void {
  const unknown = Object.keys(named).find((role) => !ROLES.includes(role));
  if (unknown === undefined) return;
  const message = `the option keys names a key for ${quote(unknown)}, which coreference does not have. Choose among ${ROLES.join(", ")}.`;
  throw new InputError("unknown-key", { file }, message);
}

/** The keys to look under, in order. */
export type Keys = Record<"name" | "tokens" | "text", string[]>;

/** Those of the option `keys`, then the usual ones at the top of a record, then the same beside nested clusters. */
export function keysBeside(clusters: string, named: Record<string, string | undefined>): Keys {
  const [parent] = splitPath(clusters);
  const list = (own: string | undefined, usual: string[]): string[] =>
    own === undefined && parent === ""
      ? usual
      : [...new Set([...(own === undefined ? [] : [own]), ...usual, ...usual.map((key) => parent + key)])];
  return { name: list(named.id, NAME_KEYS), tokens: list(named.tokens, TOKEN_KEYS), text: list(named.text, ["text"]) };
}

/** `a.b.c` as `a.b.` and `c`. */
export function splitPath(path: string): [parent: string, key: string] {
  const at = path.lastIndexOf(".") + 1;
  return [path.slice(0, at), path.slice(at)];
}

const isNested = (value: unknown): value is object =>
  isJsonObject(value) || (Array.isArray(value) && value.length === 1 && isJsonObject(value[0]));

/** A record with a dotted key for each value of its nested objects, such as `choices.0.message.content`. */
export function withPaths(record: JsonObject): JsonObject {
  if (!Object.values(record).some(isNested)) return record;
  const paths: [string, unknown][] = [];
  const addMembers = (parent: string, members: object, depth: number): void => {
    for (const [key, value] of Object.entries(members).slice(0, MAX_PATHS - paths.length)) {
      if (paths.length < MAX_PATHS) paths.push([parent + key, value]);
      if (depth < MAX_DEPTH && isNested(value)) addMembers(`${parent}${key}.`, value, depth + 1);
    }
  };
  addMembers("", record, 0);
  return { ...record, ...Object.fromEntries(paths), ...record };
}
