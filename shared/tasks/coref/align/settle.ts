import { countsCharacters, type OffsetUnit } from "../../../text/offsets.js";
import { InputError } from "../../../text/problems.js";
import type { ReadAs } from "../../format.js";
import { type Document, withChainsOf } from "../model/document.js";
import type { ReadContext, WrittenFile } from "../model/written.js";
import { fromCharacterOffsets } from "./character-offsets.js";
import { type Answer, chooseCounting } from "./choose-offsets.js";
import { repair } from "./repair.js";
import { fromTokenOffsets, throughDocument } from "./token-offsets.js";

type Context = Omit<ReadContext, "admit">;

/** One entry for each answer. It is `undefined` where an error was recorded. */
export type Settled = { documents: (Document | undefined)[]; readAs: ReadAs };

/** Turns some of a file's documents, as written, into the model: mentions over tokens, in order, and each in one chain. */
export function settle({ usualOffsets, readAs }: WrittenFile, answers: Answer[], context: Context): Settled {
  const finish = (document: Document): Document => {
    const repaired = repair(document, context);
    return context.options.dropSingletons ? withChainsOf(2, repaired) : repaired;
  };
  if (usualOffsets === undefined) return { documents: answers.map(({ written }) => finish(written)), readAs };
  const { documents, unit } = readOffsets(answers, usualOffsets, context);
  return {
    documents: documents.map((document) => document && finish(withChainsInTextOrder(document))),
    readAs: { ...readAs, offsets: unit },
  };
}

function readOffsets(
  given: Answer[],
  usual: OffsetUnit,
  context: Context,
): { documents: (Document | undefined)[]; unit: OffsetUnit } {
  const attempt = <T>(work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.problems.error(error.code, error.place, error.message);
      return undefined;
    }
  };
  const answers = given.map((answer) => attempt(() => ({ ...answer, written: throughDocument(answer) })));
  const counting = attempt(() =>
    chooseCounting(
      answers.filter((answer) => answer !== undefined),
      usual,
      context,
    ),
  );
  if (counting === undefined) return { documents: given.map(() => undefined), unit: usual };
  const read = (answer: Answer): Document =>
    countsCharacters(counting.unit)
      ? fromCharacterOffsets(answer, counting, context.side)
      : fromTokenOffsets(answer.written, counting.unit, context.side);
  return { documents: answers.map((answer) => answer && attempt(() => read(answer))), unit: counting.unit };
}

/** Numbers the chains as a CoNLL file would, so that the format does not change a score. Empty ones go. */
function withChainsInTextOrder(document: Document): Document {
  const ranks = document.chains.map(() => Number.POSITIVE_INFINITY);
  for (const { pieces, chain } of document.mentions) {
    for (let at = 0; at < pieces.length; at += 2) {
      // On one token, a mention of that token alone is written first.
      ranks[chain] = Math.min(ranks[chain], 2 * pieces[at] + Number(pieces[at + 1] > pieces[at]));
    }
  }
  const order = [...ranks.keys()].filter((chain) => Number.isFinite(ranks[chain])).sort((a, b) => ranks[a] - ranks[b]);
  const numbers = new Map(order.map((chain, number) => [chain, number]));
  return {
    ...document,
    mentions: document.mentions.map(({ pieces, chain }) => ({ pieces, chain: numbers.get(chain) as number })),
    chains: order.map((chain) => document.chains[chain]),
  };
}
