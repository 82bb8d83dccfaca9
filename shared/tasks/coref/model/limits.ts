import { InputError, type Place } from "../../../text/problems.js";
import { thousands } from "../../../text/table.js";

/** For each side of a run, which is held in memory whole. CRAFT's test set has 30 documents and 36,000 mentions. */
const LIMITS = { documents: 32_000, mentions: 1_000_000, tokens: 20_000_000 };

/** The command and the library have a whole machine. This takes PreCo's training set, of 36,000 documents. */
const LOCAL_ROOM = 4;

/** Aligning two sides by their text takes several bytes for each character. */
const MAX_TEXT_LENGTH = 5_000_000;

/** Counts what is about to be kept, by default one document. Throws `InputError` when the run has too much. */
export type Admit = (place: Place, count?: number, kind?: keyof typeof LIMITS) => void;

/** Makes the `admit` that all files of one side share. For `room`, see `Setup`. */
export function runLimit(room = LOCAL_ROOM): Admit {
  // The report's list of documents takes the same memory in any room, so that limit shrinks faster than the others.
  const tallyOf = (limit: number, share = room) => ({ count: 0, most: Math.round(limit * share) });
  const tallies = {
    documents: tallyOf(LIMITS.documents, Math.min(room, room ** 2)),
    mentions: tallyOf(LIMITS.mentions),
    tokens: tallyOf(LIMITS.tokens),
  };
  return (place, count = 1, kind = "documents") => {
    const tally = tallies[kind];
    tally.count += count;
    if (tally.count <= tally.most) return;
    const scope = room < 1 ? "a run with this much memory" : "a run";
    const message = `there are more than ${thousands(tally.most)} ${kind}, which is the limit for ${scope}. Split the documents among several datasets.`;
    throw new InputError(`too-many-${kind}`, place, message);
  };
}

export const isOverLimit = ({ code }: { code: string }): boolean => code.startsWith("too-many-");

export function refuseLongText(text: string, place: Place): void {
  if (text.length <= MAX_TEXT_LENGTH) return;
  const message = `the document's text has more than ${thousands(MAX_TEXT_LENGTH)} characters, which is the limit. Split the document.`;
  throw new InputError("text-too-long", place, message);
}
