import type { HeadRow } from "./scanner.js";

/** A file's first rows, from its first element on. */
function fromRoot(rows: HeadRow[]): string {
  if (!/^\s*(<|$)/.test(rows[0]?.text ?? "")) return "";
  const head = rows.map(({ text }) => text.slice(0, 1000)).join("\n");
  return head.replace(/<\?[^>]*>|<!--[^>]*-->|<!DOCTYPE[^>]*>/g, "").trimStart();
}

/** The name of the outermost element, if these first rows of a file are XML. */
export const xmlRoot = (rows: HeadRow[]): string | undefined => /^<([\w:.-]+)[\s>/]/.exec(fromRoot(rows))?.[1];

export const isBioc = (rows: HeadRow[]): boolean =>
  /^<collection\b[^>]*>\s*<(source|date|key|infon|document)\b/.test(fromRoot(rows));

/** Each corpus has its own name for the outermost element. */
export const isI2b2 = (rows: HeadRow[]): boolean => /^<\w[^>]*>\s*<(TEXT|TAGS)\s*\/?>/.test(fromRoot(rows));

export const isCoreNlp = (rows: HeadRow[]): boolean =>
  /^<root>\s*<document>\s*<(docId|docDate|text|sentences)\b/.test(fromRoot(rows));

export const isKnowtator = (rows: HeadRow[]): boolean => xmlRoot(rows) === "knowtator-project";
