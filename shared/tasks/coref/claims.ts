import { isCoreNlp, isKnowtator } from "../../text/xml-root.js";
import type { Head } from "../format.js";
import { CLUSTER_KEYS } from "./formats/json/keys.js";

const NER_KEYS = ["tags", "ner_tags", "ner", "labels", "entities", "spans"];
const LIKE_CLUSTERS = /(?<!\\)"\w{0,30}(clusters|chains|coref)\w{0,30}"\s*:\s*[[{]/i;

/** CRAFT keeps its concepts in Knowtator's files too. These are the classes of its coreference. */
const KNOWTATOR_CLASS = /<class\s[^>]*"(IDENTITY chain|Noun Phrase|APPOS relation|Nonreferential pronoun)"/;

/** A CoNLL file with a header above each document, Knowtator's chains, or JSON with clusters. */
export function isCoreference({ rows, keys = [] }: Head): boolean {
  if (rows.some(({ text }) => /^"?#\s*begin\s+document/i.test(text))) return true;
  if (isCoreNlp(rows)) return true;
  if (isKnowtator(rows)) return rows.some(({ text }) => KNOWTATOR_CLASS.test(text));
  // Below a title or a code fence it is still JSON. A column file's first token can be a bracket too, but no key follows.
  if (!rows.some(({ text }) => /^(\[\s*)?(\{\s*("|$)|$)/.test(text))) return false;
  const has = (names: string[]): boolean => {
    const key = new RegExp(`(?<!\\\\)"(${names.join("|")})"\\s*:`);
    return names.some((name) => keys.includes(name)) || rows.some(({ text }) => key.test(text));
  };
  const soundsLikeClusters =
    keys.some((key) => LIKE_CLUSTERS.test(`"${key}":[`)) || rows.some(({ text }) => LIKE_CLUSTERS.test(text));
  return has(CLUSTER_KEYS) || ((soundsLikeClusters || has(["doc_key"])) && !has(NER_KEYS));
}
