import { offsetOf } from "../../../spans/written-offset.js";
import { readJsonRecords } from "../../../text/json-records.js";
import { isJsonObject, type JsonObject, scalarText, showJson } from "../../../text/json-value.js";
import { InputError, type Place } from "../../../text/problems.js";
import { DOCUMENT_LISTS } from "../../format.js";
import type { NerFormat } from "../reader/format.js";
import {
  addDocument,
  type BiocDocument,
  type Infons,
  type Passage,
  pieceAt,
  planBioc,
  setInfon,
} from "./bioc-document.js";

/** BioC as JSON: a collection, or its documents in an array or on a line each. */
export const biocJson: NerFormat = {
  name: "bioc-json",
  sign: "it is JSON with passages that have infons",
  fits: ({ lines }) =>
    /^[[{]/.test(lines[0]?.text ?? "") &&
    [/"passages" ?:/, /"infons" ?:/, /"offset" ?:/].every((key) => lines.some(({ text }) => key.test(text))),
  pairsById: true,
  plan: planBioc,

  async read(file, out) {
    await readJsonRecords(file, { isRecord: isJsonObject, listKeys: DOCUMENT_LISTS }, ({ value, line }) => {
      const place = out.place(line);
      const [top] = objectsIn([value], place);
      const listed = DOCUMENT_LISTS.map((key) => top[key]).find(Boolean);
      const documents = "passages" in top ? [top] : objectsIn(listed ?? "", place);
      for (const document of documents) addDocument(out, documentOf(document, line, place));
      return true;
    });
  },
};

function objectsIn(list: unknown, place: Place): JsonObject[] {
  if (list === undefined || list === null) return [];
  if (Array.isArray(list) && list.every(isJsonObject)) return list;
  const message = `${showJson(list)} stands where BioC has a list of documents, passages, annotations or locations. Write the file with a BioC library.`;
  throw new InputError("bad-json", place, message);
}

function documentOf(written: JsonObject, line: number, place: Place): BiocDocument {
  const document: BiocDocument = { id: scalarText(written.id) ?? "", line, passages: [], annotations: [] };
  function addAnnotations({ annotations }: JsonObject, passage?: Passage): void {
    for (const { infons, locations, text } of objectsIn(annotations, place)) {
      const own: Infons = {};
      if (isJsonObject(infons)) for (const key in infons) setInfon(own, key, scalarText(infons[key]) ?? "");
      document.annotations.push({
        infons: own,
        pieces: objectsIn(locations, place).map(pieceAt),
        text: scalarText(text) ?? "",
        line,
        passage,
      });
    }
  }
  function addPassage(member: JsonObject, outer?: Passage): void {
    const passage = { offset: offsetOf(member.offset), text: scalarText(member.text) ?? "" };
    if (!outer?.text) document.passages.push(passage);
    addAnnotations(member, passage);
    for (const sentence of objectsIn(member.sentences, place)) addPassage(sentence, passage);
  }
  for (const passage of objectsIn(written.passages, place)) addPassage(passage);
  addAnnotations(written);
  return document;
}
