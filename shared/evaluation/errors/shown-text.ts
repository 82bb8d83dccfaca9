/** Chinese and Japanese are written without spaces. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\u30fc\uff00-\uff65]/u;

/** They are ordinary in Farsi text, and the page sets a sentence's direction itself. */
const DIRECTION_MARKS = /[\u200e\u200f\u061c]/g;

export const shownToken = (token: string): string => token.replace(DIRECTION_MARKS, "");

export function spaceBefore(tokens: string[], at: number): string {
  return at === 0 || (UNSPACED.test(tokens[at - 1]) && UNSPACED.test(tokens[at])) ? "" : " ";
}

export const shownText = (tokens: string[]): string =>
  tokens.map((token, at) => spaceBefore(tokens, at) + shownToken(token)).join("");

/** Finds a text as the page shows it, in lower-case tokens that have a space between each two. */
export function textPattern(typed: string): RegExp {
  const signs = [...shownToken(typed).trim().toLowerCase().replace(/\s+/g, " ")];
  const marks = `${DIRECTION_MARKS.source}*`;
  const pieces = signs.map((sign, at) => {
    const mayBeCut = at > 0 && UNSPACED.test(signs[at - 1] + sign);
    const before = mayBeCut ? `${marks}(?: ${marks})?` : at > 0 ? marks : "";
    return before + (sign === " " ? "[^\\S\\n]" : sign.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
  });
  return new RegExp(pieces.join(""));
}
