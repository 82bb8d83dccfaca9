import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import { tokenColumn } from "../../plan/column-names.js";
import { cluenerRecord, cmeeeRecord, isCluenerRecord, isCmeeeRecord } from "./included-ends.js";
import { JOINED_SENTENCES, type KeyNames } from "./key-names.js";
import { isLabelStudioTask, labelStudioRecord } from "./label-studio.js";
import { isListOf, isTagList, isTextWithAnnotations, rowsOf, taggedTokens } from "./shapes.js";

/** The tools whose records are laid out in a way of their own, each with the same record under the usual keys. */
const LAYOUTS: { fits: (record: JsonObject) => boolean; rewrite: (record: JsonObject) => JsonObject }[] = [
  { fits: isLabelStudioTask, rewrite: labelStudioRecord },
  { fits: isCluenerRecord, rewrite: cluenerRecord },
  { fits: isCmeeeRecord, rewrite: cmeeeRecord },
  // Some releases of doccano
  {
    fits: (record) =>
      typeof record.data === "string" &&
      Array.isArray(record.label) &&
      record.text === undefined &&
      tokenColumn(Object.keys(record)) < 0,
    rewrite: ({ data, ...rest }) => ({ text: data, ...rest }),
  },
  // PaddleNLP's UIE: a list of spans under each label.
  {
    fits: (record) =>
      (record.text ?? record.tokens) === undefined &&
      Object.values(record).every(isUieList) &&
      Object.keys(record).length > 0,
    rewrite: (record) => ({
      ents: Object.entries(record).flatMap(([label, spans]) =>
        (spans as JsonObject[]).map((span) => ({ label, ...span })),
      ),
    }),
  },
  // spaCy's span groups
  {
    fits: ({ spans }) => isJsonObject(spans) && Object.values(spans).every((group) => isListOf(group, isJsonObject)),
    rewrite: ({ spans, ...rest }) => ({
      ...rest,
      ...Object.fromEntries(Object.entries(spans as JsonObject).map(([name, group]) => [`spans.${name}`, group])),
    }),
  },
  // DyGIE++ and PURE: a list for each sentence, with offsets in the whole document.
  {
    fits: ({ sentences, text, tokens, ner, predicted_ner }) =>
      (text ?? tokens) === undefined && isListOfLists(sentences) && isListOf(predicted_ner ?? ner, isListOfLists),
    rewrite: ({ doc_key, sentences, ner, predicted_ner, ...rest }) => ({
      id: doc_key,
      ...rest,
      [JOINED_SENTENCES]: (sentences as unknown[]).flat(),
      ...(Array.isArray(ner) && { ner: ner.flat() }),
      ...(Array.isArray(predicted_ner) && { predicted_ner: predicted_ner.flat() }),
    }),
  },
];

const isUieList = (value: unknown): boolean =>
  isListOf(value, (span) => isJsonObject(span) && Object.keys(span).sort().join() === "end,probability,start,text") &&
  value.length > 0;

const isListOfLists = (value: unknown): boolean => isListOf(value, Array.isArray);

/** Every way to write a record, as the object with the usual keys. */
export function asObject(value: unknown, names: KeyNames): JsonObject | undefined {
  if (isJsonObject(value))
    return withSpanLists(LAYOUTS.find(({ fits }) => fits(value))?.rewrite(value) ?? value, names);
  if (!Array.isArray(value)) return undefined;
  if (isTextWithAnnotations(value)) return asObject({ text: value[0], ...value[1] }, names);
  return taggedTokens(value, names) ?? (isTagList(value) ? { tags: value } : { [names.spans[0]]: value });
}

/** Hugging Face datasets write a list of spans as `{"start": […], "end": […], "label": […]}`. */
function withSpanLists(record: JsonObject, names: KeyNames): JsonObject {
  let rewritten = record;
  for (const key in record) {
    const value = record[key];
    if (!isJsonObject(value) || !names.start.some((start) => Array.isArray(value[start]))) continue;
    rewritten = { ...rewritten, [key]: rowsOf(value) ?? value };
  }
  return rewritten;
}
