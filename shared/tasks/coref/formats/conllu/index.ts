import type { InputFile } from "../../../../text/input-file.js";
import { InputError, Problems, quote } from "../../../../text/problems.js";
import { scanLines } from "../../../../text/scanner.js";
import type { ReadAs } from "../../../format.js";
import type { ConlluDocument } from "../../model/conllu-document.js";
import type { ReadContext } from "../../model/written.js";
import { areSameFields, declaredFields, type Fields, fieldsIn, USUAL_DECLARATION } from "./brackets.js";
import type { Cell } from "./draft.js";
import { documentOf } from "./entity-order.js";
import { readMentions } from "./mentions.js";
import { MISC, wordId } from "./rows.js";
import { type Declaration, readSentences } from "./sentences.js";

export const CONLLU = "conllu";

export type ConlluFile = { documents: ConlluDocument[]; readAs: ReadAs };

/** Reads CorefUD. What it gives holds only if no error was recorded. Throws `InputError` where it cannot go on. */
export async function readConllu(
  file: InputFile,
  { problems, admit, needsHeads = true }: Pick<ReadContext, "problems" | "admit"> & { needsHeads?: boolean },
): Promise<ConlluFile> {
  const first = await readOnce(file, admit);
  const { declarations, firstCell } = first;
  if (first.documents.length === 0) {
    throw new InputError("no-documents", { file: file.name }, "the file has no sentences. Give CoNLL-U.");
  }
  const fields = declaredFields(file.name, declarations, problems);
  if (firstCell && !fields) {
    const message = `the file has Entity brackets, but no line that names their fields. Add one such as ${USUAL_DECLARATION} below "# newdoc".`;
    throw new InputError("no-declaration", { file: file.name, line: firstCell.line }, message);
  }
  if (needsHeads && firstCell && fields?.head === -1) {
    const message =
      "global.Entity has no head field, so each mention's first node is its head, as in the official scorer. Udapi's corefud.MoveHead can add the syntactic heads.";
    problems.warn("no-heads", { file: file.name, line: declarations.at(-1)?.line }, message);
  }
  const isRight = first.usedFields.every((used) => areSameFields(used, fields));
  const { documents, problems: found } = isRight ? first : await readOnce(file, () => {}, declarations.at(-1));
  problems.merge(found.log);
  return { documents, readAs: readAsOf(fields) };
}

type Reading = {
  documents: ConlluDocument[];
  problems: Problems;
  declarations: Declaration[];
  firstCell?: Cell;
  /** For each document that has brackets, how they were read. */
  usedFields: (Fields | undefined)[];
};

/** Reads each document by the declaration that is given, or else by the one above it, which is nearly always the same. */
async function readOnce(file: InputFile, admit: ReadContext["admit"], given?: Declaration): Promise<Reading> {
  const reading: Reading = { documents: [], problems: new Problems(), declarations: [], usedFields: [] };
  const ranks = new Map<string, number>();
  reading.declarations = await readSentences(file, { problems: reading.problems, admit }, (draft, above) => {
    admit(draft.place);
    const declared = given ?? above;
    const fields = declared && fieldsIn(declared);
    if (fields?.labelName === "GRP") ranks.clear();
    if (draft.cells.length > 0) reading.usedFields.push(fields);
    reading.firstCell ??= draft.cells[0];
    const written = fields
      ? readMentions(draft, fields, { problems: reading.problems, admit })
      : { mentions: [], labels: [] };
    reading.documents.push(documentOf(draft, written, ranks));
  });
  return reading;
}

function readAsOf(fields: Fields | undefined): ReadAs {
  if (!fields) return { format: CONLLU };
  const heads = fields.head < 0 ? "first node" : `field ${fields.head + 1}`;
  return { format: CONLLU, fields: { entities: `${fields.labelName}, field ${fields.label + 1}`, heads } };
}

/** CorefUD's brackets under another name, CoNLL-2012's in place of MISC, or an attribute such as Stanza's `coref_chains`. */
const UNREAD_MENTION = /(?:^|\|)(?:(?!Entity=)\w+=)?(?:\([a-z]?\d+[-)|]|\([a-z]?\d+$)|\b(?:ClusterId|[Cc]oref\w*)=/;

/** A response without mentions is the system's own failure, unless it has them where they are not read. */
export async function checkEmptyResponse(
  file: InputFile,
  documents: ConlluDocument[],
  problems: Problems,
): Promise<void> {
  if (documents.some(({ mentions }) => mentions.length > 0)) return;
  let unread = false;
  await scanLines(file, (line) => {
    unread = line.count > MISC && wordId(line) > 0 && UNREAD_MENTION.test(line.field(line.count - 1));
    if (unread) {
      const message = `the file has no "Entity=" brackets, and ${quote(line.field(line.count - 1))} is not read. Write the chains as such brackets, or in another format.`;
      problems.doubt("unread-mentions", { file: file.name, line: line.number }, message);
    }
    return !unread;
  });
  if (!unread) problems.warn("no-mentions", { file: file.name }, "the file has no mentions, so it scores 0.");
}
