import { InputError, type Place } from "../../text/problems.js";
import { doubtfulWord } from "../scorer.js";
import { UNLABELLED } from "./labels.js";
import { prefixFirst } from "./tags/tags.js";

/*
 * A contest hands out the gold's words. These rules find gold whose annotation has got into them, and take away the
 * traces that inline tags leave in the white space. They look at text alone.
 */

const MARKUP = /<\/?\p{L}[^<>]{0,300}>/u;
const TAGS_AND_SPACE = new RegExp(`(?:\\s|${MARKUP.source})+`, "gu");
const TAG = /^[BIESLU]-\p{L}/u;
/** Scripts that are written without spaces. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** In these, a word cannot be taken for an annotation. */
const KEEP_WORDS_APART = [
  "json",
  "brat",
  "pubtator",
  "bioc",
  "bioc-json",
  "i2b2",
  "documents",
  "parquet",
  "list-table",
];

type Wording = { text?: string; words: readonly string[] };

export function unknownTokens(place: Place): InputError {
  const fault = "the annotation counts tokens, but they are not the text's words, and no team could know them.";
  return new InputError("doubtful-word", place, `${fault} Give each record its "tokens".`);
}

export function unknownText(place: Place): InputError {
  const fault = "the annotation counts characters, but the gold lacks their text, so no prediction could be placed.";
  return new InputError("doubtful-word", place, `${fault} Give each document its text.`);
}

export function sparseGold(file: string): InputError {
  const fault = "the table lists only the documents that have entities, which a contest's input would give away.";
  return new InputError(
    "doubtful-word",
    { file },
    `${fault} Give the gold with every document's text, as brat or JSON.`,
  );
}

/** Makes a search for what looks like annotation in a unit's words. `labels` are the gold's. */
export function annotationFinder(format: string, labels: ReadonlySet<string>): (unit: Wording) => string | undefined {
  const isAnyTag = (piece: string): boolean => piece === "O" || TAG.test(prefixFirst(piece));
  const isOwnTag = (piece: string): boolean => isAnyTag(piece) && labels.has(prefixFirst(piece).slice(2));
  const isOwnMarkup = (markup: string): boolean =>
    markup.split(/[\s<>"'=:]+/).some((name) => labels.has(name.replace(/^\//, "")));
  const markupIn = (text: string): string | undefined =>
    text.includes("<")
      ? text.match(new RegExp(MARKUP, "gu"))?.find((markup) => format === "inline-xml" || isOwnMarkup(markup))
      : undefined;
  const isLoneMark = (piece: string): boolean =>
    format === "inline-xml" && labels.has(UNLABELLED) && /^@@|##$/.test(piece);
  const isStrict = !KEEP_WORDS_APART.includes(format);
  // A further column or layer that the reader did not expect becomes the end of the word.
  const separator = format === "inline-tags" ? /[/|]/ : /[\s|]/;
  const endsInTag = (word: string): boolean =>
    separator.test(word) && word.split(separator).some((piece, at) => at > 0 && (isAnyTag(piece) || labels.has(piece)));

  return ({ text, words }) => {
    const pieces = text === undefined ? words : [...words, ...text.split(/\s+/)];
    const found = markupIn(`${text ?? ""} ${words.join(" ")}`) ?? pieces.find(isOwnTag) ?? pieces.find(isLoneMark);
    if (found !== undefined || !isStrict) return found;
    return (
      words.find(endsInTag) ?? (words.every(isAnyTag) ? words.find((word) => /^[BI]-\p{Lu}/u.test(word)) : undefined)
    );
  };
}

/** Lines with inline tags, such that without the tags there is one space between two words, and none at the ends. */
export function withSingleSpaces(file: string, lines: string[]): string {
  const paddedInUnspaced: Place[] = [];
  let plainSpaces = 0;
  const tidied = lines.map((line, at) =>
    line.replace(TAGS_AND_SPACE, (run: string, index: number) => {
      const place = { file, line: at + 1 };
      const tags: string[] = run.match(new RegExp(MARKUP, "gu")) ?? [];
      const [before, after] = [line[index - 1], line[index + run.length]];
      if (run === tags.join("") || before === undefined || after === undefined) return tags.join("");
      const closing = tags.findLastIndex((tag) => tag.startsWith("</") || tag === "<END>") + 1;
      const isSpaceInside = closing === 0 ? !/^\s/.test(run) : closing === tags.length && !/\s$/.test(run);
      if (isSpaceInside) throw doubtfulWord(place, run, "Put the space outside the tag, or take it away.");
      if (tags.length === 0) plainSpaces++;
      else if (/^\s.*\s$/.test(run) && UNSPACED.test(before) && UNSPACED.test(after)) paddedInUnspaced.push(place);
      return [...tags.slice(0, closing), " ", ...tags.slice(closing)].join("");
    }),
  );
  if (paddedInUnspaced.length > plainSpaces) {
    throw doubtfulWord(paddedInUnspaced[0], " ", "The text has hardly any other spaces. Write the tags without any.");
  }
  return `${tidied.join("\n")}\n`;
}
