import { offsetOf } from "../../../spans/written-offset.js";
import { readXml } from "../../../text/xml.js";
import { isBioc } from "../../../text/xml-root.js";
import type { NerFormat } from "../reader/format.js";
import {
  type Annotation,
  addDocument,
  type BiocDocument,
  type Passage,
  pieceAt,
  planBioc,
  setInfon,
} from "./bioc-document.js";

const isPassage = (name: string | undefined): boolean => name === "passage" || name === "sentence";

/** BioC (Comeau et al., 2013): a collection of documents, with passages, sentences and annotations. */
export const biocXml: NerFormat = {
  name: "bioc",
  sign: "it is XML with a collection of documents",
  fits: ({ lines }) => isBioc(lines),
  pairsById: true,
  plan: planBioc,

  read(file, out) {
    let document: BiocDocument = { id: "", line: 1, passages: [], annotations: [] };
    let annotation: Annotation;
    /** The passage that is open, and a sentence in it. */
    const open: Passage[] = [];
    return readXml(file, {
      textOf: ["id", "offset", "text", "infon"],
      open({ name, line }) {
        if (name === "document") document = { id: "", line, passages: [], annotations: [] };
        else if (isPassage(name)) open.push({ offset: Number.NaN, text: "" });
        else if (name === "annotation") {
          annotation = { infons: {}, pieces: [], text: "", line, passage: open.at(-1) };
          document.annotations.push(annotation);
        }
      },
      close({ name, attributes, text }, ancestors) {
        const parent = ancestors.at(-1)?.name;
        if (name === "document") addDocument(out, document);
        else if (name === "id" && parent === "document") document.id = text;
        else if (isPassage(name)) {
          const passage = open.pop() as Passage;
          if (!open.at(-1)?.text) document.passages.push(passage);
        } else if (isPassage(parent) && name === "offset") open[open.length - 1].offset = offsetOf(text);
        else if (isPassage(parent) && name === "text") open[open.length - 1].text = text;
        else if (parent !== "annotation") return;
        else if (name === "text") annotation.text = text;
        else if (name === "infon") setInfon(annotation.infons, attributes.key ?? "", text.trim());
        else if (name === "location") annotation.pieces.push(pieceAt(attributes));
      },
    });
  },
};
