import type { HeadRow } from "./scanner.js";

/** The name of the outermost element, if these first rows of a file are XML. */
export function xmlRoot(rows: HeadRow[]): string | undefined {
  const head = rows.map(({ text }) => text.slice(0, 1000)).join("\n");
  return /^<([\w:.-]+)[\s>/]/.exec(head.replace(/<\?[^>]*>|<!--[^>]*-->|<!DOCTYPE[^>]*>/g, "").trimStart())?.[1];
}

export const isKnowtator = (rows: HeadRow[]): boolean => xmlRoot(rows) === "knowtator-project";
