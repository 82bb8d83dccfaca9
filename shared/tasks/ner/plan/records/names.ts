import type { OffsetUnit } from "../../../../spans/offsets.js";
import type { Side } from "../../../scorer.js";
import { isDecisive } from "../column-names.js";
import { sideInName } from "../sounds.js";
import { isText, nameOf } from "./paths.js";

// Names are only hints. They choose among the keys whose values qualify, and stand in where the values show nothing.

/** What the option `keys` can name. */
export const ROLES = "id text tokens spans tags answer label start end length link confidence section".split(" ");

/** Several records may share one of these, so a record's key in a keyed object names it better. */
export const DOCUMENT_IDS = ["doc_id", "doc_key", "document_id"];
/** The tokens of a document that has a list for each sentence. No file has this key: `readAs` shows it. */
export const JOINED_SENTENCES = "sentences, joined";

/** Of several, the first wins. Tags and tokens also go by the names of their columns. */
export const USUAL = {
  id: ["id", "sentence_id", "sent_id", ...DOCUMENT_IDS, "example_id", "uid"],
  text: ["text", "sentence", "full_text"],
  tokens: ["tokenized_text", "sentence", "cased_words", JOINED_SENTENCES],
  spans: ["entities", "spans", "ents", "entity_mentions", "spans.sc"],
  answer: ["response", "output", "completion"],
  label: ["label", "type", "entity_type", "entity_group", "labels", "category"],
  phrase: ["text", "word", "span", "entity_value"],
  /** Where a span has no offsets, these are its text too. Beside offsets they may be its name in a knowledge base. */
  string: ["entity", "name", "mention"],
  pieces: ["spans", "index", "offsets", "pos", "span"],
};

/** The keys that give slices, as they do in a MultiCoNER header. */
export const SLICE_KEYS = ["corrupt", "domain"];

/** The classes of the best-known corpora, which no text is likely to name. */
export const isUsualLabel = (value: unknown): boolean =>
  isText(value) && /^(per(son)?|loc(ation)?|org(ani[sz]ation)?|gpe|misc|date)$/i.test(value);

export const isUsualId = (path: string): boolean => USUAL.id.includes(path) || path === "custom_id";

/** The first of `names` that one of `paths` is, in any letter case; or else that one ends in. */
export function firstNamed(paths: readonly string[], names: readonly string[]): string | undefined {
  const find = (own: (path: string) => string): string | undefined =>
    names.flatMap((name) => paths.filter((path) => own(path).toLowerCase() === name))[0];
  return find(String) ?? find(nameOf);
}

/** The side that a path is for by its name. */
export function sideOf(path: string): Side | undefined {
  return sideInName(path) ?? (isDecisive(nameOf(path), "gold") ? "gold" : undefined);
}

/** What offsets count where all of these keys are read. */
const HABITS: [keys: string[], unit: OffsetUnit][] = [
  [["entity_group"], "characters"], // the Hugging Face pipeline
  [["start_offset"], "utf16"], // doccano
  [["start_pos"], "characters"], // Flair, LangExtract
  [["start_char"], "characters"],
  [["char_start_index"], "characters"], // SpanMarker
  [["BeginOffset"], "characters"], // Amazon Comprehend
  [["start_token"], "tokens"],
  [["word_start_index"], "tokens"], // SpanMarker
  [["token_start"], "tokens-inclusive"], // Prodigy
  [["tokenized_text", "ner"], "tokens-inclusive"], // GLiNER
  [[JOINED_SENTENCES], "tokens-inclusive"], // DyGIE++
  [["ents"], "characters"], // spaCy
];

export function habitOf(paths: (string | undefined)[]): OffsetUnit | undefined {
  const names = paths.map((path) => nameOf(path ?? ""));
  return HABITS.find(([keys]) => keys.every((key) => names.includes(key)))?.[1];
}
