import { OFFSET_THRESHOLDS } from "../../../../spans/offset-clues.js";
import { Text } from "../../../../spans/text.js";
import type { JsonObject } from "../../../../text/json-value.js";
import { coversWords } from "../../model/tokens.js";
import type { WrittenMention } from "../../model/written.js";

/** The keys of a record's tokens and of its text. */
export type WordKeys = { tokens?: string; text?: string };

/** Finds the words of a record that has none under the usual keys, by whether its mentions fit them. */
export function findWordKeys(record: JsonObject, clusters: string, mentions: WrittenMention[]): WordKeys {
  const entries = Object.entries(record).filter(([key]) => !`${key}.`.startsWith(`${clusters}.`));
  const last = mentions.reduce((most, { pieces }) => Math.max(most, pieces[pieces.length - 1]), 0);
  const lists = entries.flatMap(([key, value]) => {
    const words = Array.isArray(value) ? value.flat() : [];
    // A list as long as the mentions has their texts or their types.
    const fits = words.length >= Math.max(last, 1) && words.length !== mentions.length && words.every(isWord);
    return fits ? [{ key, distinct: new Set(words).size }] : [];
  });
  // Tags and speakers come in lists of the same length, but repeat more.
  const [tokens] = lists.sort((a, b) => b.distinct - a.distinct);
  const text = entries.find(
    ([, value]) => typeof value === "string" && value.length >= last / 4 && isCutInWords(value, mentions),
  );
  return { tokens: tokens?.key, text: text?.[0] };
}

const isWord = (value: unknown): boolean => typeof value === "string" && !/\S \S+ \S/.test(value);

function isCutInWords(written: string, mentions: WrittenMention[]): boolean {
  const text = Text.of(written);
  return (["characters", "utf16", "utf8"] as const).some((counted) => {
    const fitting = mentions.filter(({ pieces }) =>
      coversWords(text, text.placeOf(pieces[0], counted), text.placeOf(pieces[pieces.length - 1], counted)),
    );
    return fitting.length >= OFFSET_THRESHOLDS.fittingTexts * mentions.length;
  });
}
