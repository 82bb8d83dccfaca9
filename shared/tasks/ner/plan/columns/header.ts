import type { Side } from "../../../scorer.js";
import type { NerSettings } from "../../settings.js";
import { isTag } from "../../tags/tags.js";
import { namedColumn, tagColumn, tokenColumn } from "../column-names.js";
import { sideInName, stemOf } from "../sounds.js";
import { THRESHOLDS } from "../thresholds.js";

/** Names that only a table has for its tags. In JSON, some of them hold other things. */
const TAGS = /^(entity|entities|ent|(ner?|entity|ent|bio|iob2?)[ _-]?(tags?|labels?|types?)|iob2|bio2|annotation)$/i;
const SENTENCES = /^((sentence|sent)[ _.-]?(ids?|idx|index|number|num|no\.?|nr\.?|#)|s_?id)$/i;
const DOCUMENTS = /^(document|doc)[ _.-]?(id|idx|index|number|num|no\.?|nr\.?|#)$/i;

/** The column whose name says that it has this side's tags. */
export function namedTags(names: string[], side: Side): number {
  const known = tagColumn(names, side);
  if (known >= 0) return known;
  const own = names.findLastIndex((name) => sideInName(name) === side && tagColumn([stemOf(name)], side) === 0);
  return own >= 0 ? own : names.findLastIndex((name) => TAGS.test(name));
}

/** The column of the sentences' numbers, and then that of the documents', in which the numbers may start again. */
export function namedBreaks(names: string[]): number[] {
  const numbered = names.findIndex((name) => SENTENCES.test(name));
  // Without a column of tokens, one that is just named "sentence" may hold them.
  const sentence =
    numbered < 0 && tokenColumn(names) >= 0 ? names.findIndex((name) => /^(sentence|sent)s?$/i.test(name)) : numbered;
  return sentence < 0 ? [] : [sentence, names.findIndex((name) => DOCUMENTS.test(name))].filter((at) => at >= 0);
}

/** Which of the first rows has the column names, or -1. Rows above it are a title. */
export function findHeader(rows: string[][], { tagColumn: option }: NerSettings): number {
  const asked = option === undefined ? [] : [option, ...option.split(",").map((part) => part.trim())];
  // It takes a known name past the token's place, so that a bad first tag cannot vanish; below a title, two.
  const isHeader = (names: string[], index: number): boolean => {
    const tag = [...asked.map((name) => namedColumn(names, name)), namedTags(names, "gold")].find((at) => at >= 0);
    if (tag === undefined || names.some(isTag)) return false;
    const isLabel = TAGS.test(names[tag]) && rows.some((row, at) => at > index && row[tag] === names[tag]);
    return tokenColumn(names) >= 0 || (!isLabel && index === 0 && (tag > 0 || names.length === 1));
  };
  const header = rows.slice(0, THRESHOLDS.titleRows + 1).findIndex(isHeader);
  return rows.slice(0, Math.max(header, 0)).some((row) => row.some(isTag)) ? -1 : header;
}
