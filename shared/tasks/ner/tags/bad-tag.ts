import { InputError, quote } from "../../../text/problems.js";
import { isLabel, MAX_LABEL_LENGTH } from "../labels.js";
import {
  isBareLabel,
  isBarePrefix,
  isMisspeltTag,
  isModelSymbol,
  isTag,
  isTagId,
  isTagList,
  prefixFirst,
  resolveId,
  type TagContext,
} from "./tags.js";

/** `(PER*`, `*)` or `(PER)`. */
const BRACKET = /^(\([A-Z_]+[*)]|\*\))$/;

/** Records why a tag was refused. */
export function reportBadTag(written: string, line: number, context: TagContext): void {
  const { file, problems, tagList } = context;
  const text = resolveId(written, context);
  if (isTagId(text) && tagList === undefined) {
    const remedy =
      "Give the list of tags with the labels option (--labels FILE). Outside an entity the tag is the letter O.";
    const message = `the tag ${quote(text)} is a numeric id, and there is no list to look it up in. ${remedy}`;
    throw new InputError("numeric-tags", { file, line }, message);
  }
  if (BRACKET.test(text)) {
    const remedy = "Write them as tags, with B-PER for (PER* and (PER), I-PER up to the *), and O for any other *.";
    const message = `${quote(text)} is one of OntoNotes' brackets, which are not read as entities. ${remedy}`;
    throw new InputError("unread-format", { file, line }, message);
  }
  const [code, message] = explain(text, tagList);
  problems.error(code, { file, line }, message);
}

function explain(text: string, tagList: TagContext["tagList"]): [code: string, message: string] {
  const tag = quote(text);
  if (isModelSymbol(text)) {
    const remedy = "Drop special tokens and positions labelled -100, and write one tag for each word.";
    return ["model-symbol", `${tag} comes from the model's tokenizer or loss, and is no tag. ${remedy}`];
  }
  if (/^\[['"\d].*[, ].*/.test(text) || /^\['[^']+'\]$/.test(text)) {
    const remedy = "Name the table's columns in its first row, and put each list in quotes.";
    return ["bad-tag", `${tag} is a whole list in one cell. ${remedy}`];
  }
  if (isTagId(text)) {
    return ["bad-tag", `the id ${text} is past the ${tagList?.length} tags of the list. Give the model's own list.`];
  }
  if (isTagList(text)) {
    const remedy = "If they are annotators' votes, use the file with the agreed tag. Join nested entities' tags by |.";
    return [
      "several-tags",
      `the cell ${JSON.stringify(text.slice(0, MAX_LABEL_LENGTH))} holds several tags. ${remedy}`,
    ];
  }
  if (prefixFirst(text) !== text && isLabel(text.slice(0, -2))) {
    return ["bad-tag", `${tag} has its prefix last, and cannot be read so here. Write every tag as in B-PER.`];
  }
  if (isTag(text)) {
    const rule = `A label is UTF-8 text of at most ${MAX_LABEL_LENGTH} characters, with no control characters.`;
    return ["bad-tag", `the label of ${tag} cannot be read. ${rule}`];
  }
  if (isBarePrefix(text)) {
    return ["bad-tag", `the tag ${tag} has no label, but others have. Write it as ${text}- and the label.`];
  }
  if (isBareLabel(text)) {
    const remedy = "Write B- on an entity's first token and I- on the others, and O outside entities.";
    return ["no-prefix", `the tag ${tag} has no prefix. ${remedy}`];
  }
  if (text === "o")
    return ["bad-tag", "the tag is a lower-case o. Write O, and check that the labels kept their case."];
  if (text.startsWith("LABEL_"))
    return ["bad-tag", `${tag} is not a tag. Set the model's id2label, and predict again.`];
  if (isMisspeltTag(text) && text.length > 2) {
    return ["bad-tag", `${tag} is not a tag. Write the prefix, a hyphen and then the label, as in B-PER.`];
  }
  return ["bad-tag", `${tag} is not a tag. Write O, or B-, I-, E-, S-, L- or U- and a label.`];
}
