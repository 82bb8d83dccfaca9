import type { OffsetUnit } from "../../../../spans/offsets.js";
import { InputError, quote } from "../../../../text/problems.js";

/** The tokens of a document that has a list for each sentence. No file has this key: `readAs` shows it. */
export const JOINED_SENTENCES = "sentences, joined";

/** Several records may share one of these, so a record's key in a keyed object names it better. */
export const DOCUMENT_IDS = ["doc_id", "doc_key", "document_id"];

/**
 * The keys under which tools write each thing, the first that a record has winning. Tokens, tags and links also go by
 * the names of their columns (column-names.ts).
 */
const USUAL = {
  id: ["id", "sentence_id", "sent_id", ...DOCUMENT_IDS, "example_id", "uid"],
  text: ["text", "sentence", "full_text"],
  tokens: ["tokenized_text", "sentence", "cased_words", JOINED_SENTENCES],
  spans: ["entities", "spans", "ents", "entity_mentions", "spans.sc", "Entities"],
  label: ["label", "type", "entity_type", "entity_group", "labels", "category", "Type"],
  start: [
    "start",
    "start_offset",
    "start_char",
    "start_token",
    "start_pos",
    "begin",
    "token_start",
    "start_position",
    "char_start_index",
    "word_start_index",
    "BeginOffset",
  ],
  end: [
    "end",
    "end_offset",
    "end_char",
    "end_token",
    "end_pos",
    "token_end",
    "end_position",
    "char_end_index",
    "word_end_index",
    "EndOffset",
  ],
  link: ["link"],
  /** A language model's answer, as JSON in a string. */
  answer: ["response", "output", "completion"],
};

export const isUsualId = (key: string): boolean => USUAL.id.includes(key);

/** A span's own text. */
const PHRASE = ["text", "word", "span", "entity_value", "Text"];
/** Where a span has no offsets, these are its text too. Beside offsets they may be its name in a knowledge base. */
export const STRING_KEYS = ["entity", "name", "mention"];
/** Both offsets as a pair, or a pair for each piece of a span. */
export const PIECE_KEYS = ["spans", "offsets", "pos", "span"];

export type KeyNames = typeof USUAL & { phrase: string[]; added: Partial<Record<string, string>> };

/** Spans under these keys are predictions, and win over the gold beside them. */
export const PREDICTED_SPANS = [
  "predicted_entities",
  "predicted_spans",
  "pred_entities",
  "pred_spans",
  "predicted_ner",
];

/** Lists of objects that tools write beside the entities. */
export const NOT_ENTITIES = ["relations", "sents", "events", "options", "Comments"];

/** The keys that give slices, as they do in a MultiCoNER header. */
export const SLICE_KEYS = ["corrupt", "domain"];

/** What offsets count where a record or span has all of these keys. */
const TOOLS: [keys: string[], unit: OffsetUnit][] = [
  [["tokenized_text", "ner"], "tokens-inclusive"], // GLiNER
  [[JOINED_SENTENCES], "tokens-inclusive"], // DyGIE++
  [["ents"], "characters"], // spaCy
  [["entity_group"], "characters"], // the Hugging Face pipeline
  [["start_offset"], "utf16"], // doccano
  [["start_pos"], "characters"], // Flair
  [["start_char"], "characters"],
  [["char_start_index"], "characters"], // SpanMarker
  [["BeginOffset"], "characters"], // Amazon Comprehend
  [["start_token"], "tokens"],
  [["word_start_index"], "tokens"], // SpanMarker
  [["token_start"], "tokens-inclusive"], // Prodigy
];

/** `read` are the keys that were read. */
export function unitOfTool(read: (string | undefined)[]): OffsetUnit | undefined {
  return TOOLS.find(([keys]) => keys.every((key) => read.includes(key)))?.[1];
}

/** The usual keys, each after the one that the `keys` option adds. */
export function keyNames(file: string, option: Record<string, string> = {}): KeyNames {
  const { tags, ...rest } = option;
  const added: Record<string, string> = tags === undefined ? rest : { spans: tags, ...rest };
  const names = { ...USUAL, phrase: added.text === undefined ? PHRASE : [added.text, ...PHRASE], added };
  for (const [role, key] of Object.entries(added)) {
    if (!Object.hasOwn(USUAL, role)) {
      const message = `the keys option names ${quote(role)}, which NER records do not have. Choose among ${Object.keys(USUAL).join(", ")}.`;
      throw new InputError("unknown-key", { file }, message);
    }
    names[role as keyof typeof USUAL] = [key, ...USUAL[role as keyof typeof USUAL]];
  }
  return names;
}
