import { withoutSpace } from "../../../text/offsets.js";
import { type Mention, pairsOf } from "../model/document.js";
import { type Tokens, tokensOf, wordAt } from "../model/tokens.js";

// The solid text is a document's text without any white space. Two sides meet on it whatever their tokens.
// A span is a mention on the solid text: its pieces count UTF-16 units there, and exclude their ends.

/** Where each token starts on the solid text, and then where the last one ends. */
export function solidStarts(tokens: Tokens): Int32Array {
  const starts = new Int32Array(tokens.count + 1);
  for (let at = 0; at < tokens.count; at++) starts[at + 1] = starts[at] + withoutSpace(wordAt(tokens, at)).length;
  return starts;
}

/** The spans of mentions. One that holds only white space has no pieces. */
export function spansOf(mentions: Mention[], tokens: Tokens): Mention[] {
  const starts = solidStarts(tokens);
  return mentions.map(({ pieces, chain }) => ({
    pieces: pairsOf(pieces).flatMap(([first, last]) =>
      starts[first] < starts[last + 1] ? [starts[first], starts[last + 1]] : [],
    ),
    chain,
  }));
}

/** Cuts words wherever a span starts or ends, so that each span is a mention of whole tokens. */
export function cutWords(words: Tokens, spans: Mention[]): { tokens: Tokens; inTokens: (span: Mention) => Mention } {
  const solid = withoutSpace(words.text);
  const starts = solidStarts(words);
  const isBoundary = new Uint8Array(solid.length + 1);
  for (const start of starts) isBoundary[start] = 1;
  for (const { pieces } of spans) for (const position of pieces) isBoundary[position] = 1;

  const parts: string[] = [];
  const wordOf: number[] = [];
  const partAt = new Int32Array(solid.length + 1);
  for (let start = 0, end = 1, word = 0; end <= solid.length; end++) {
    if (!isBoundary[end]) continue;
    while (starts[word + 1] <= start) word++;
    wordOf.push(word);
    partAt[end] = parts.push(solid.slice(start, end));
    start = end;
  }
  return {
    tokens: { ...tokensOf(parts, [0], false), parts: { words, wordOf: Int32Array.from(wordOf) } },
    inTokens: ({ pieces, chain }) => ({ pieces: pieces.map((position, at) => partAt[position] - (at % 2)), chain }),
  };
}
