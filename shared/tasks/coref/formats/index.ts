import { heldIfSmall } from "../../../inputs/heads.js";
import { untilTooManyErrors } from "../../../text/error-limit.js";
import type { InputFile } from "../../../text/input-file.js";
import { type Problems, quote } from "../../../text/problems.js";
import { chooseFormat, type Format, headOf } from "../../format.js";
import { fileKeys } from "../model/names.js";
import type { ReadContext, Reader, WrittenDocument, WrittenFile } from "../model/written.js";
import { conll } from "./conll/index.js";
import { conlluAsWords } from "./conllu/as-words.js";
import { corenlp } from "./corenlp.js";
import { json } from "./json/index.js";
import { knowtator } from "./knowtator.js";

export const FORMATS: Format<Reader>[] = [knowtator, corenlp, json, conlluAsWords, conll];

/** A corpus is often many small files, and to open each again after its head costs more than to read it. */
const MAX_HELD_BYTES = 2 * 2 ** 20;

/** Reads a file of any format. */
export async function readWritten(file: InputFile, context: ReadContext): Promise<WrittenFile> {
  const { side, options, problems } = context;
  const asked = side === "gold" ? options.goldFormat : options.predFormat;
  const written = await problems.attempt(async () => {
    const held = await heldIfSmall(file, MAX_HELD_BYTES);
    const head = await headOf(held);
    return chooseFormat(FORMATS, head, asked).read(untilTooManyErrors(held, problems), context, head);
  });
  if (written === undefined) return { documents: [], readAs: { format: "unknown" }, valid: false };
  if (written.valid && written.documents.length === 0) {
    const message =
      'the file has no documents. Give CoNLL with a "#begin document" line above each, or JSON records with clusters.';
    problems.error("no-documents", { file: file.name }, message);
    return { ...written, valid: false };
  }
  if (written.documents.every(({ name }) => name === "")) return { ...written, documents: numbered(written, file) };
  const documents = withoutRepeatedNames(written.documents, problems);
  return { ...written, documents, valid: written.valid && documents.length === written.documents.length };
}

/** Documents without names are shown by their number. One that is alone may pair by the name of its file. */
function numbered({ documents }: WrittenFile, file: InputFile): WrittenDocument[] {
  const keys = documents.length === 1 ? fileKeys({ file }) : [];
  return documents.map((document, at) => ({ ...document, name: `document ${at + 1}`, keys, unnamed: true }));
}

function withoutRepeatedNames(documents: WrittenDocument[], problems: Problems): WrittenDocument[] {
  const byKey = new Map<string, WrittenDocument>();
  for (const document of documents) {
    const earlier = byKey.get(document.keys[0]);
    if (earlier) {
      const message = `the document ${quote(document.name)} is also on line ${earlier.place.line}. Give each document its own name or part number.`;
      problems.error("repeated-document", document.place, message);
    } else byKey.set(document.keys[0], document);
  }
  return [...byKey.values()];
}
