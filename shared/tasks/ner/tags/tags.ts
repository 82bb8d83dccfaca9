import type { Problems } from "../../../text/problems.js";
import { isLabel, type Labels, LEFT_OUT } from "../labels.js";
import { BEGIN, END, INSIDE, NOT_A_TAG, OUTSIDE, SINGLE, type Tag, tagOf } from "./tag-codes.js";

const PREFIXES: Record<string, number> = { B: BEGIN, I: INSIDE, M: INSIDE, E: END, L: END, S: SINGLE, U: SINGLE };

const PREFIXED = /^[BIMESLU]-./i;
const SUFFIXED = /^\p{L}[^\s|,;]*-[BIES]$/u;
const isSuffixed = (text: string): boolean => !PREFIXED.test(text) && SUFFIXED.test(text);

/** `O`, or a prefix and a label with a hyphen between them, in either order. */
export const isTag = (text: string): boolean => text === "O" || PREFIXED.test(text) || SUFFIXED.test(text);
/** `B-PER` for `PER-B`. Any other text stays as it is. */
export const prefixFirst = (text: string): string => (isSuffixed(text) ? `${text.at(-1)}-${text.slice(0, -2)}` : text);
/** The tags of a data set with one class. */
export const isBarePrefix = (text: string): boolean => text === "B" || text === "I";
export const isTagId = (text: string): boolean => /^\d+$/.test(text);
/** What a transformer's tokenizer and loss add to a sentence. */
export const isModelSymbol = (text: string): boolean => /^(\[(CLS|SEP|PAD)\]|<\/?s>|<(pad|PAD)>|-100)$/.test(text);

/** `B_PER`, `PER_B`, `LABEL_3` and the like. Read as labels of IO tags, they would give a score that means nothing. */
export const isMisspeltTag = (text: string): boolean =>
  /^([obi]|[BIMESLU]-|LABEL_\d+|[BIMESLUbi][_.:/].+|.+[-_][BIES])$/.test(text);

/** A label without a prefix, as IO tags have. */
export const isBareLabel = (text: string): boolean =>
  /^\p{L}[\p{L}\p{M}\p{N} /._&-]*$/u.test(text) && !isTag(text) && !isBarePrefix(text) && !isMisspeltTag(text);

/** The whole tags that a cell joins, if it is nothing else: `B-Arts,Media` is one tag. */
function joinedTags(text: string, separator: RegExp): string[] | undefined {
  const parts = separator.test(text) ? text.split(separator) : undefined;
  return parts?.every(isTag) ? parts : undefined;
}

/** The tags of nested entities, outermost first. */
export const nestedTags = (text: string): string[] | undefined => joinedTags(text, /\|/);
/** Whether a cell lists several tags in a way that does not say how they belong together. */
export const isTagList = (text: string): boolean => joinedTags(text, / *[,;+] *| +/) !== undefined;

/** `B-PER`; `PER-B`; `B` alone; or `PER` alone. A file keeps to one. */
export type TagStyle = "prefixed" | "suffixed" | "unlabelled" | "io";

export function styleOf(text: string): TagStyle | undefined {
  if (isTag(text) || nestedTags(text)) return (nestedTags(text) ?? [text]).some(isSuffixed) ? "suffixed" : "prefixed";
  if (isBarePrefix(text)) return "unlabelled";
  return isBareLabel(text) ? "io" : undefined;
}

export type TagContext = {
  file: string;
  labels: Labels;
  problems: Problems;
  /** The tags that numeric ids stand for. */
  tagList?: readonly string[];
  /** The gold's spelling of the labels that this file has in another letter case. */
  respelt?: ReadonlyMap<string, string>;
};

/** The tag that a numeric id stands for. Any other text stays as it is. */
export function resolveId(written: string, { tagList }: Pick<TagContext, "tagList">): string {
  return tagList !== undefined && isTagId(written) ? (tagList[Number(written)] ?? written) : written;
}

/** One tag with its prefix. `Tagging` reads the other kinds too. */
export function parseTag(written: string, context: TagContext): Tag {
  const text = resolveId(written, context);
  if (text === "O") return OUTSIDE;
  if (!PREFIXED.test(text) || !isLabel(text.slice(2))) return NOT_A_TAG;
  const label = context.labels.idOf(text.slice(2), context.file, context.respelt);
  return label === LEFT_OUT ? OUTSIDE : tagOf(PREFIXES[text[0].toUpperCase()], label);
}
