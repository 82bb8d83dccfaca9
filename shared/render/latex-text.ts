import { WRAPPED_EM, widthOf } from "./latex-widths.js";
import { terminalText } from "./terminal.js";

const COMMANDS = new Map([
  ["\\", "\\textbackslash{}"],
  ["~", "\\textasciitilde{}"],
  ["^", "\\textasciicircum{}"],
  ["<", "\\textless{}"],
  [">", "\\textgreater{}"],
  ["|", "\\textbar{}"],
  ["`", "\\textasciigrave{}"],
  // At the start of a row, the `\\` before would take these as its own.
  ["[", "{[}"],
  ["]", "{]}"],
  ["*", "{*}"],
  // Two hyphens would become a dash.
  ["-", "-{}"],
  ["–", "--"],
  ["±", "$\\pm$"],
  ["−", "$-$"],
  ["†", "\\dag{}"],
  ["³", "\\textsuperscript{3}"],
]);

/** pdfLaTeX knows an accented letter only as one character, and macOS writes a file's name with two. */
export function latexText(text: string): string {
  return terminalText(text.normalize()).replace(
    /[\\~^<>|`[\]*–±−³†&%$#_{}]|-(?=-)/g,
    (sign) => COMMANDS.get(sign) ?? `\\${sign}`,
  );
}

/** A sentence's signs and quotation marks, as a typesetter has them. */
export function captionLatex(text: string): string {
  return latexText(text.replace(/(?<=[ (])-(?=\d+\.\d)/g, "−")).replace(/"([^"]*)"/g, "``$1''");
}

/** A line may end here without a hyphen: after a space, inside `nw/wsj/wsj_0037`, and between Chinese characters. */
const BETWEEN_WORDS = /(?<=[\s/_=+\-\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])|(?<=\.)(?!\d)/u;

/** Where a word may be hyphenated, best first: before an inner capital, before a syllable, or before any letter. */
const INSIDE_A_WORD = [
  /(?<=\p{Ll})(?=\p{Lu})/u,
  /(?<=\p{L}{3})(?=(?:s?c?h|[^aeiouy])[aeiouy]\p{L})(?<![cs])/u,
  /(?=\P{M})/u,
];

/** A word that fits a line stays whole. */
function hyphenated(word: string, [place, ...worse] = INSIDE_A_WORD): string[] {
  if (!place || widthOf(`${word}-`) <= WRAPPED_EM) return [word];
  return word.split(place).flatMap((piece) => hyphenated(piece, worse));
}

/** A text's words, each as the pieces that a hyphen may part. */
export const wordsOf = (text: string): string[][] =>
  terminalText(text.normalize())
    .split(BETWEEN_WORDS)
    .map((word) => hyphenated(word));

export function wrappedLatex(text: string): string {
  const words = wordsOf(text).map((pieces) => pieces.map(latexText).join("\\-"));
  const breakable = words.map((word, at) =>
    word.endsWith(" ") || at === words.length - 1 ? word : `${word}\\allowbreak{}`,
  );
  return `\\parbox[t]{${WRAPPED_EM}em}{\\raggedright ${breakable.join("")}\\strut}`;
}

/** No fewer than TeX will need for `wrappedLatex`. */
export function wrappedLines(text: string): number {
  let [lines, line] = [1, ""];
  for (const piece of wordsOf(text).flat()) {
    if (line !== "" && widthOf(`${line}${piece}-`) > WRAPPED_EM) [lines, line] = [lines + 1, ""];
    line += piece;
  }
  return lines;
}
