import type { Head } from "../../../format.js";

const DECLARATION = /^#\s*global\.Entity\s*=/;
const ROW_WITH_BRACKET = /^\d+(\.\d+)?\s.*[\s|]Entity=\(/;
/** Ten columns, of which the first is the ID of a word, of a range of words or of an empty node. */
const ROW = /^\d+([.-]\d+)?((\t[^\t]*){9}|( +\S+){9})$/;

/** CoNLL-U with `Entity=` brackets, or with the line that announces them. */
export function isCorefud({ rows }: Head): boolean {
  return rows.some(({ text }) => DECLARATION.test(text) || ROW_WITH_BRACKET.test(text));
}

/** CoNLL-U with or without mentions. */
export function isConllu(head: Head): boolean {
  const texts = head.rows.map(({ text }) => text);
  if (texts.some((text) => /^#\s*begin\s+document/i.test(text))) return false;
  const nodes = texts.filter((text) => !text.startsWith("#"));
  // The comments are enough, so that broken rows get this format's messages.
  const hasComments = texts.some((text) => /^#\s*(newdoc|sent_id)\b/.test(text));
  if (hasComments && (nodes.length === 0 || /^\d/.test(nodes[0]))) return true;
  return isCorefud(head) || 2 * nodes.filter((text) => ROW.test(text)).length > nodes.length;
}
