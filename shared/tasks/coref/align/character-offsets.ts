import { solidIndex, utf16Index, withoutSpace } from "../../../text/offsets.js";
import { InputError, plural } from "../../../text/problems.js";
import type { Side } from "../../scorer.js";
import { type Document, type Mention, pairsOf } from "../model/document.js";
import { wholeWords } from "../model/tokens.js";
import { type Answer, type Counting, countedText, offsetsOption } from "./choose-offsets.js";
import { cutWords } from "./solid-text.js";

/** The document over its words, which are cut where a mention starts or ends inside one. */
export function fromCharacterOffsets(answer: Answer, counting: Counting, side: Side): Document {
  const { subtokenMap: _, ...written } = answer.written;
  const { place, tokens } = written;
  const text = countedText(answer, counting);
  if (text === undefined) {
    const message = `the offsets count characters, but there is no text that they count in. Add "text" to each record${side === "gold" ? "" : ", or give gold that has a text or tokens"}. If both sides count in the same text, you can instead set the options goldOffsets and predOffsets to tokens.`;
    throw new InputError("no-text", place, message);
  }
  const indexOf = utf16Index(text, counting.unit);
  const solid = solidIndex(text);

  const spans = written.mentions.map(({ pieces, chain }): Mention => {
    const refuse = (fault: string): never => {
      throw new InputError("offset-range", place, `the mention [${pieces[0]}, ${pieces.at(-1)}] ${fault}`);
    };
    const covered = pairsOf(pieces).flatMap(([start, end]) => {
      if (start < 0 || start > end) refuse("is no span. Write [start, end], with 0 ≤ start < end.");
      if (indexOf(end) > text.length) {
        const length =
          counting.unit === "utf16" ? plural(text.length, "UTF-16 unit") : plural([...text].length, "character");
        refuse(
          `ends outside the text, which has ${length}. The option ${offsetsOption(side)} says what offsets count.`,
        );
      }
      const [from, to] = [solid(indexOf(start)), solid(indexOf(end))];
      return from < to ? [from, to] : [];
    });
    if (covered.length === 0) refuse("covers nothing but white space. Offsets in characters exclude their end.");
    return { pieces: covered, chain };
  });

  const words = tokens && withoutSpace(tokens.text) === withoutSpace(text) ? tokens : wholeWords({ text });
  const cut = cutWords(words, spans);
  return { ...written, text, tokens: cut.tokens, mentions: spans.map(cut.inTokens), countsCharacters: true };
}
