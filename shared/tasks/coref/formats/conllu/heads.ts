import { NINE, ZERO } from "../../../../text/bytes.js";
import { type Place, type Problems, plural, quote } from "../../../../text/problems.js";
import { type Pieces, tokenCount } from "../../model/document.js";
import type { Bracket } from "./brackets.js";

const REMEDY = "Give the head's place among the mention's nodes, counted from 1.";

/** The node that a mention's last opening bracket names as its head, or else its first node. */
export function headOf({ head = "1", text }: Bracket, pieces: Pieces, place: Place, problems: Problems): number {
  const size = tokenCount(pieces);
  const index = wholeNumber(head);
  if (index >= 1 && index <= size) return nodeAt(pieces, index - 1);
  if (index < 0) {
    problems.error("bad-head", place, `the head of ${quote(text)} is ${quote(head)}, which is no number. ${REMEDY}`);
  } else if (size > 1 && index > size) {
    problems.error("bad-head", place, `the head of ${quote(text)} is past its ${plural(size, "node")}. ${REMEDY}`);
  } else if (size > 1) {
    problems.warn("bad-head", place, `the head of ${quote(text)} is 0, so its first node is taken. ${REMEDY}`);
  }
  return pieces[0];
}

/** Gives -1 for anything but digits. */
function wholeNumber(text: string): number {
  let number = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < ZERO || code > NINE) return -1;
    number = 10 * number + code - ZERO;
  }
  return text === "" ? -1 : number;
}

function nodeAt(pieces: Pieces, index: number): number {
  let at = 0;
  let left = index;
  for (; pieces[at] + left > pieces[at + 1]; at += 2) left -= pieces[at + 1] - pieces[at] + 1;
  return pieces[at] + left;
}
