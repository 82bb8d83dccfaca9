import { plural, quote } from "../../../text/problems.js";
import { theOption, turnOn } from "../model/advice.js";
import { comparePieces, type Document, type Mention, maximalRuns, withChainsOf } from "../model/document.js";
import { sortInPlace } from "../model/sorting.js";
import { placeOf } from "../model/tokens.js";
import type { ReadContext } from "../model/written.js";

/** Makes each mention a set of tokens that is in one chain, and puts the mentions in position order. */
export function repair(written: Document, { side, options, problems }: Omit<ReadContext, "admit">): Document {
  const merged = written.mentions.filter(mergePieces);
  const { mentions, repeats } = withoutRepeats(written.mentions);
  const repeated: Mention[] = [];
  for (const [kept, mention] of repeats) {
    if (side === "predictions" || options.repairGold || kept.chain === mention.chain) repeated.push(mention);
    else {
      const [first, second] = [kept, mention].map(({ chain }) => quote(written.chains[chain]));
      const message = `the gold mention ${describe(mention)} is in two chains, ${first} and ${second}. Keep it in one, or set ${theOption("repairGold")} to keep it in the first.`;
      problems.error("mention-in-two-chains", placeOf(written, mention.pieces[0]), message, [turnOn("repairGold")]);
    }
  }

  const warn = (code: string, cases: Mention[], what: string, remedy: string): void => {
    if (cases.length === 0) return;
    const others = cases.length > 1 ? ` (and ${plural(cases.length - 1, "more mention")} of this document)` : "";
    const message = `the mention ${describe(cases[0])} ${what}${others}. ${remedy}`;
    problems.warn(code, placeOf(written, cases[0].pieces[0]), message);
  };
  warn("touching-pieces", merged, "has pieces that touch or overlap, which are joined", "Write such pieces as one.");
  warn("repeated-mention", repeated, "is repeated, and counts once, in its first chain", "Write each mention once.");
  return repeated.length > 0 ? withChainsOf(1, { ...written, mentions }) : { ...written, mentions };
}

/** Joins the pieces that touch or overlap, and says whether there were any. */
function mergePieces(mention: Mention): boolean {
  const { length } = mention.pieces;
  if (length > 2) mention.pieces = maximalRuns(mention.pieces);
  return mention.pieces.length < length;
}

/** The mentions in position order. Of equal ones, that of the first chain is kept. */
export function withoutRepeats(all: Mention[]): { mentions: Mention[]; repeats: [kept: Mention, repeat: Mention][] } {
  const repeats: [Mention, Mention][] = [];
  const mentions: Mention[] = [];
  sortInPlace(all, byPosition);
  for (let at = 0; at < all.length; at++) {
    const kept = mentions.at(-1);
    if (kept !== undefined && comparePieces(kept.pieces, all[at].pieces) === 0) repeats.push([kept, all[at]]);
    else mentions.push(all[at]);
  }
  return { mentions, repeats };
}

/** The document with its mentions in position order, and each of them once. */
export function inPositionOrder(document: Document): Document {
  return withChainsOf(1, { ...document, mentions: withoutRepeats(document.mentions).mentions });
}

const byPosition = (a: Mention, b: Mention): number => comparePieces(a.pieces, b.pieces) || a.chain - b.chain;

function describe({ pieces }: Mention): string {
  return `at tokens ${pieces[0]} to ${pieces.at(-1)}`;
}
