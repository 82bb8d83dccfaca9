import { isJsonObject, type JsonObject, scalarText } from "../../../../text/json-value.js";
import { InputError, type Place } from "../../../../text/problems.js";
import type { WrittenDocument, WrittenMention } from "../../model/written.js";
import { holdsAnswer, parseAnswer } from "./answer.js";
import type { Convention } from "./keys.js";

/** A mention as its own value gives it. */
type Offsets = Omit<WrittenMention, "chain">;

/** scorch's `2.0-3`: a sentence, and the first and last token in it. */
const SCORCH = /^(\d{1,5})\.(\d{1,9})-(\d{1,9})$/;
const START_FIELD = /start|begin/i;
const END_FIELD = /(^|_)end|End/;

/** A whole number, also where it is written as a string. */
function wholeNumber(value: unknown): number | undefined {
  if (Number.isInteger(value)) return value as number;
  return typeof value === "string" && /^\d{1,9}$/.test(value) ? Number(value) : undefined;
}

function wholeNumbers(values: unknown, length: number): number[] | undefined {
  if (!Array.isArray(values) || values.length !== length) return undefined;
  const numbers = values.every(Number.isInteger) ? values : values.map(wholeNumber);
  return numbers.includes(undefined) ? undefined : numbers;
}

export const isPair = (value: unknown): boolean => wholeNumbers(value, 2) !== undefined;

/** The field of a mention that has a number under such a name. Of two, that which does not count characters. */
function numberField(mention: JsonObject, name: RegExp): string | undefined {
  const fields = Object.keys(mention).filter((field) => name.test(field) && wholeNumber(mention[field]) !== undefined);
  return fields.find((field) => !/char/i.test(field)) ?? fields[0];
}

function objectMention(mention: JsonObject): Offsets | undefined {
  const [start, end, sentence] = [START_FIELD, END_FIELD, /^sent/i].map((name) => numberField(mention, name));
  if (start === undefined || end === undefined) return undefined;
  const text = Object.keys(mention).find((field) => /^(text|string|mention|surface|words?)$/i.test(field));
  return {
    pieces: [Number(mention[start]), Number(mention[end])],
    sentence: sentence === undefined || /char/i.test(start) ? undefined : Number(mention[sentence]),
    text: text === undefined ? undefined : mentionText(mention[text]),
  };
}

function mentionOf(value: unknown, bySentence = false): Offsets | undefined {
  if (bySentence) {
    const numbers = wholeNumbers(value, 3);
    return numbers && { pieces: numbers.slice(1), sentence: numbers[0] };
  }
  const pieces = wholeNumbers(value, 2);
  if (pieces) return { pieces };
  const [, sentence, start, last] = (typeof value === "string" && SCORCH.exec(value)) || [];
  if (last !== undefined) return { pieces: [Number(start), Number(last) + 1], sentence: Number(sentence) };
  if (isJsonObject(value)) return objectMention(value);
  return Array.isArray(value) && value.length > 0 && value.every(isPair)
    ? { pieces: value.flat().map(Number) }
    : undefined;
}

/** A chain is a list, or an object with one list in it. */
function membersOf(chain: unknown): unknown[] | undefined {
  const lists = isJsonObject(chain) ? Object.values(chain).filter(Array.isArray) : [chain];
  return lists.length === 1 && Array.isArray(lists[0]) ? lists[0] : undefined;
}

/** The members of each chain, from a list of chains, an object keyed by their ids, or a string that holds a list. */
export function chainsIn(value: unknown): unknown[][] | undefined {
  const written = typeof value === "string" ? parseAnswer(value) : value;
  if (typeof written !== "object" || written === null) return undefined;
  const chains = Object.values(written).map(membersOf);
  return chains.every((members) => members !== undefined) ? chains : undefined;
}

/** The first mention of a value that holds clusters, as it is written. Any other value gives `undefined`. */
export function firstMention(value: unknown): unknown {
  const chains = chainsIn(value);
  const first = chains?.find((members) => members.length > 0)?.[0];
  // An object of whole lists of clusters would pass for chains whose mentions have gaps.
  const holdsClusters = isJsonObject(value) && Array.isArray(first) && !isPair(first);
  return holdsClusters || (mentionOf(first) ?? mentionOf(first, true)) === undefined ? undefined : first;
}

/** An answer that breaks off counts too, so that it is refused and not passed over. */
export function holdsClusters(value: unknown): boolean {
  return typeof value === "string" ? holdsAnswer(value) : firstMention(value) !== undefined;
}

/** How the mentions under an unknown key are presumed to count: pairs as in OntoNotes, and triples as in PreCo. */
export function presumedConvention(key: string, mention: unknown): Pick<Convention, "offsets" | "bySentence"> {
  if (mentionOf(mention, true)) return { offsets: "tokens", bySentence: true };
  const field = isJsonObject(mention) ? numberField(mention, START_FIELD) : undefined;
  if (/char/i.test(field ?? key)) return { offsets: "characters" };
  return { offsets: field === undefined ? "tokens-inclusive" : "tokens" };
}

function mentionText(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.map((word) => scalarText(word) ?? "").join(" ");
  return typeof value === "string" ? value : undefined;
}

const memberOf = (list: unknown, at: number): unknown => (Array.isArray(list) ? list[at] : undefined);

/** `chains` are those under the convention's key. */
export function readClusters(
  chains: unknown[][],
  texts: unknown,
  { clusters: key, bySentence }: Convention,
  place: Place,
): Pick<WrittenDocument, "mentions" | "chains"> {
  const mentions: WrittenMention[] = [];
  for (const [chain, members] of chains.entries()) {
    for (let at = 0; at < members.length; at++) {
      const mention = mentionOf(members[at], bySentence);
      if (mention === undefined) {
        const form = bySentence
          ? "[sentence, start, end] in whole numbers"
          : "[start, end] in whole offsets through the document, or a list of such pairs";
        const orById = Number.isInteger(members[at])
          ? " If both sides know their mentions only by number, write 7 as [7, 7], and read the exact scores alone."
          : "";
        throw new InputError(
          "bad-clusters",
          place,
          `${key}[${chain}][${at}] is not a mention. Write ${form}.${orById}`,
        );
      }
      const text = mention.text ?? mentionText(memberOf(memberOf(texts, chain), at));
      mentions.push({ pieces: mention.pieces, chain, sentence: mention.sentence, text });
    }
  }
  return { mentions, chains: chains.map((_, chain) => String(chain)) };
}
