import {
  type Counting,
  countingOf,
  countsCharacters,
  haveSameEnds,
  OFFSET_UNITS,
  type OffsetUnit,
} from "../../../spans/offsets.js";
import { InputError, Problems } from "../../../text/problems.js";
import type { ReadAs } from "../../format.js";
import { proposeOffsets } from "../model/advice.js";
import { type Document, type OpenOffsets, type SubtokenMap, withChainsOf } from "../model/document.js";
import type { ReadContext, WrittenFile } from "../model/written.js";
import { type Choice, chooseCounting, fitsWords } from "./choose-offsets.js";
import { type Answer, throughDocument, tryOffsets } from "./offsets.js";
import { repair } from "./repair.js";

/** Another reading is proposed if it works on so many documents, from the one that failed on. */
const TRIED_DOCUMENTS = 20;
/** So many of a file's first mentions stay in memory as they were written, for other readings to be tried on. */
const KEPT_MENTIONS = 20_000;

type Context = Omit<ReadContext, "admit">;

/** One entry for each answer. It is `undefined` where an error was recorded. */
export type Settled = { documents: (Document | undefined)[]; readAs: ReadAs };

/**
 * Turns some of a file's documents, as written, into the model: mentions over tokens, in order, and each in one chain.
 * `sideExcludesEnds` is what the files of its side show together.
 */
export function settle(
  { usualOffsets, readAs }: WrittenFile,
  given: Answer[],
  context: Context,
  sideExcludesEnds = false,
): Settled {
  if (usualOffsets === undefined) return { documents: given.map(({ written }) => finish(written, context)), readAs };
  try {
    const answers = given.map((answer) => ({ ...answer, written: throughDocument(answer) }));
    const choice = chooseCounting(answers, usualOffsets, context, sideExcludesEnds);
    const notes = [...(readAs.notes ?? []), ...(choice.note ? [choice.note] : [])];
    return {
      documents: readAll(answers, choice, context),
      readAs: { ...readAs, offsets: choice.counting.unit, ...(notes.length > 0 && { notes }) },
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    context.problems.error(error.code, error.place, error.message, error.fixes);
    return { documents: given.map(() => undefined), readAs: { ...readAs, offsets: usualOffsets } };
  }
}

function finish(document: Document, context: Context): Document {
  const repaired = repair(document, context);
  return context.options.dropSingletons ? withChainsOf(2, repaired) : repaired;
}

function readAll(answers: Answer[], { counting, isShown }: Choice, context: Context): Document[] {
  let kept = 0;
  return answers.map((answer, at) => {
    const document = tryOffsets(answer, counting);
    if (document instanceof InputError) {
      throw withProposals(document, isShown ? [] : workingUnits(answers.slice(at, at + TRIED_DOCUMENTS)), context);
    }
    if (isShown || kept > KEPT_MENTIONS) return finish(document, context);
    kept += document.mentions.length;
    const { written, gold } = answer;
    const read = (another: Counting, subtokenMap?: SubtokenMap): Document | undefined => {
      const other = tryOffsets({ written: { ...written, subtokenMap }, gold }, another);
      return other instanceof InputError ? undefined : finish(other, { ...context, problems: new Problems() });
    };
    const offsets: OpenOffsets = {
      counting,
      subtokenMap: written.subtokenMap,
      readAs: (another) => read(another, written.subtokenMap),
      readThrough: (map) => read(counting, map),
    };
    return finish({ ...document, offsets }, context);
  });
}

/** The units under which every mention has a place. Of those that count characters with the same ends, only the first. */
function workingUnits(answers: Answer[]): OffsetUnit[] {
  const working: Counting[] = [];
  for (const counting of OFFSET_UNITS.map((unit) => countingOf(unit))) {
    const isRepeat = (other: Counting): boolean => countsCharacters(other) && haveSameEnds(other, counting);
    if (countsCharacters(counting) && (working.some(isRepeat) || !fitsWords(answers, counting))) continue;
    if (answers.every((answer) => !(tryOffsets(answer, counting) instanceof InputError))) working.push(counting);
  }
  return working.map(({ unit }) => unit);
}

function withProposals({ code, place, message }: InputError, units: OffsetUnit[], { side }: Context): InputError {
  // Where a text is lacking, no other reading could be tried on one.
  if (code !== "offset-range") return new InputError(code, place, message);
  if (units.length === 0)
    return new InputError(
      code,
      place,
      `${message} Mend its offsets or, if they count subwords, add their subtoken_map.`,
    );
  const { sentence, fixes } = proposeOffsets(units.map((unit) => ({ [side]: unit })));
  return new InputError(code, place, `${message} ${sentence}`, { fixes });
}
