import type { Text } from "../../spans/text.js";
import type { Mark } from "../../statistics/schema.js";
import { endOf, startOf } from "../../tasks/review/marks.js";
import type { Alpha } from "./alpha.js";
import { labelsOf } from "./disagreements.js";
import type { SharedUnit } from "./shared-units.js";

/** In a running text, a token is a run of letters and digits, or any other sign. So is each sign of Chinese or Japanese. */
const TOKEN = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|\S/gu;

function forEachToken(text: Text | undefined, count: number, visit: (start: number, end: number) => void): void {
  if (text === undefined) for (let token = 0; token < count; token++) visit(token, token + 1);
  else if (text.hasTokens) {
    for (let token = 0; token < text.tokenCount; token++) visit(text.tokenStart(token), text.tokenStart(token + 1));
  } else {
    let end = 0;
    for (const token of text.toString().match(TOKEN) ?? []) {
      const start = text.skipSpace(end);
      end = start + Buffer.byteLength(token);
      visit(start, end);
    }
  }
}

/**
 * Gives alpha each token's values: for each annotator, the labels of the spans that it lies in. It is false for a unit
 * whose number of tokens is not known, as those outside all spans cannot then be counted.
 */
export function addTokens({ corpus, unit, marks }: SharedUnit, alpha: Alpha): boolean {
  const text = corpus.text(unit);
  const count = text ? 0 : corpus.lengthOf(unit);
  if (text === undefined && count <= 0) return false;
  const annotators = marks.filter((own) => own !== undefined).map((own) => ({ own, next: 0, open: [] as Mark[] }));
  const values = annotators.map(() => "");
  let outside = 0;
  forEachToken(text, count, (start, end) => {
    let isMarked = false;
    for (let at = 0; at < annotators.length; at++) {
      const each = annotators[at];
      while (each.next < each.own.length && startOf(each.own[each.next]) < end) each.open.push(each.own[each.next++]);
      values[at] = "";
      if (each.open.length === 0) continue;
      each.open = each.open.filter((mark) => endOf(mark) > start);
      const around = each.open.filter(({ pieces }) => pieces.some((piece) => piece[0] < end && start < piece[1]));
      values[at] = labelsOf(around, corpus.hasChains);
      isMarked = true;
    }
    if (isMarked) alpha.add(values);
    else outside++;
  });
  alpha.add(values.fill(""), outside);
  return true;
}
