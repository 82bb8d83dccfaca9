import { cutTokens } from "../../../spans/cut.js";
import { Text } from "../../../spans/text.js";
import { fold } from "../../../spans/text-map.js";
import type { Mention } from "../model/document.js";
import { type Tokens, tokensOf } from "../model/tokens.js";

// Two sides with different tokens meet on a `Text`. There a mention's pieces are places, and exclude their ends.

export const textOfTokens = ({ text, count }: Tokens): Text => Text.ofTokens(text.split("\n", count));

/** Whether two texts are equal but for white space, Unicode normal form and the Treebank's escapes. */
export const sameText = (a: string, b: string): boolean => a === b || fold(a).text === fold(b).text;

/** A mention with each place moved. A piece that then holds nothing is left out. */
export function moved({ pieces, chain }: Mention, move: (place: number, isEnd: boolean) => number): Mention {
  const kept: number[] = [];
  for (let at = 0; at < pieces.length; at += 2) {
    const [from, to] = [move(pieces[at], false), move(pieces[at + 1], true)];
    if (from < to) kept.push(from, to);
  }
  return { pieces: kept, chain };
}

/** Cuts words wherever a mention starts or ends, so that each is a mention of whole tokens. `text` is that of `words`. */
export function cutWords(
  words: Tokens,
  text: Text,
  onText: Mention[],
): { tokens: Tokens; inTokens: (mention: Mention) => Mention } {
  const { parts, tokenOf, partAt } = cutTokens(
    text,
    onText.flatMap(({ pieces }) => pieces),
  );
  // A token of white space is in no mention, so that it makes no difference which side has one.
  const kept = [...parts.keys()].filter((part) => parts[part].trim() !== "");
  const keptBefore = new Int32Array(parts.length + 1);
  for (let part = 0, count = 0; part < parts.length; part++)
    keptBefore[part + 1] = kept[count] === part ? ++count : count;
  const tokenAt = (place: number, at: number): number => keptBefore[partAt(place)] - (at % 2);
  return {
    tokens: {
      ...tokensOf(
        kept.map((part) => parts[part]),
        [0],
        false,
      ),
      parts: { words, wordOf: Int32Array.from(kept, (part) => tokenOf(part)) },
    },
    inTokens: ({ pieces, chain }) => ({ pieces: pieces.map(tokenAt), chain }),
  };
}
