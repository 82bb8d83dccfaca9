import type { OffsetUnit } from "../../../../text/offsets.js";
import { InputError, quote } from "../../../../text/problems.js";
import type { ReadContext } from "../../model/written.js";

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
const CONVENTIONS: Convention[] = [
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
export const OUTPUT_KEYS = CONVENTIONS.filter(({ output }) => output).map(({ clusters }) => clusters);
const NAME_KEYS = ["doc_key", "document_id", "doc_id", "id"];
const TOKEN_KEYS = ["sentences", "tokens", "words", "tokenized_text", "sentence", "cased_words", "document", "text"];
const ROLES = ["clusters", "spans", "texts", "tokens", "text", "id"];

/** The keys to look under, in order. */
export type Keys = {
  /** The key that the option gives for the clusters. */
  named?: string;
  conventions: Convention[];
  name: string[];
  tokens: string[];
  text: string[];
};

/** The usual keys, after those of the option `keys`. */
export function keysFor({ side, options: { keys = {} } }: ReadContext, file: string): Keys {
  const unknown = Object.keys(keys).find((role) => !ROLES.includes(role));
  if (unknown !== undefined) {
    const message = `the option keys names a key for ${quote(unknown)}, which coreference does not have. Choose among ${ROLES.join(", ")}.`;
    throw new InputError("unknown-key", { file }, message);
  }
  const named = keys.clusters ?? keys.spans;
  const usual = CONVENTIONS.filter(({ clusters }) => clusters === named);
  const own: Convention[] = named === undefined || usual.length > 0 ? usual : [{ clusters: named, offsets: INCLUSIVE }];
  // One option serves both sides, so in the gold it must not pick the predictions that lie beside `clusters`.
  const conventions =
    side === "gold"
      ? [...CONVENTIONS.filter(({ output }) => !output), ...own, ...CONVENTIONS.filter(({ ownTokens }) => ownTokens)]
      : [...own, ...CONVENTIONS];
  const after = (key: string | undefined, others: string[]): string[] =>
    key === undefined ? others : [key, ...others];
  return {
    named,
    conventions:
      keys.texts === undefined ? conventions : conventions.map((convention) => ({ ...convention, texts: keys.texts })),
    name: after(keys.id, NAME_KEYS),
    tokens: after(keys.tokens, TOKEN_KEYS),
    text: after(keys.text, ["text"]),
  };
}
