import { InputError } from "../../../../text/problems.js";
import type { HeadedMention } from "../../model/conllu-document.js";
import { chainsOf } from "../../model/document.js";
import { type Indexed, indexed } from "../../model/indexed.js";
import { sortInPlace } from "../../model/sorting.js";
import { placeOf } from "../../model/tokens.js";
import type { JointDocument } from "../align/joint-nodes.js";
import { comparePositions, identitiesOf, type Numbering } from "./identities.js";

const MAX_COPIES = 100;

/**
 * One side as it is scored. Equal mentions, of either side, share a number: their identity. Identities are in position
 * order.
 */
export type Entities = {
  /** With no two equal mentions in an entity, and perhaps no singletons. */
  document: Indexed<HeadedMention>;
  /** For each mention. */
  identities: Int32Array;
  /** For each identity, its mention in the first entity that holds it, or -1. Only that one is paired. */
  firstCopies: Int32Array;
  /** For each identity, its mention in the last entity that holds it, which is its home, or -1. */
  lastCopies: Int32Array;
  /** For each mention, its equal in the next entity that holds one, or -1. */
  nextCopies: Int32Array;
};

export type Sides = { gold: Entities; predicted: Entities };

/** The two sides under each meaning of "equal": with the same nodes, or with the same head too. */
export function entitiesOf(
  documents: [JointDocument, JointDocument],
  keepSingletons: boolean,
): { bySpan: Sides; byHead: Sides } {
  const least = keepSingletons ? 1 : 2;
  // An entity that is written with one mention is a singleton under every matching, so it can go before the sorting.
  const gold = withEntitiesOf(least, documents[0]);
  const predicted = withEntitiesOf(least, documents[1]);
  const { bySpan, byHead } = identitiesOf(gold.mentions.concat(predicted.mentions));
  const sides = ({ identities, count }: Numbering): Sides => ({
    gold: sideOf(gold, identities.slice(0, gold.mentions.length), count, least),
    predicted: sideOf(predicted, identities.slice(gold.mentions.length), count, least),
  });
  const ofSpans = sides(bySpan);
  return { bySpan: ofSpans, byHead: byHead.count === bySpan.count ? ofSpans : sides(byHead) };
}

/** The document without its entities of fewer than `least` mentions, and with the rest in position order. */
function withEntitiesOf(least: number, document: JointDocument): Indexed<HeadedMention> {
  const { name, place, tokens } = document;
  const { labels, places } = chainsOf(least, document);
  const mentions = sortInPlace(renumbered(document.mentions, places), comparePositions);
  return indexed({ name, place, tokens, mentions, chains: labels });
}

function renumbered(mentions: HeadedMention[], places: Int32Array): HeadedMention[] {
  const kept: HeadedMention[] = [];
  for (let at = 0; at < mentions.length; at++) {
    const { pieces, chain, head, zero, discontinuous } = mentions[at];
    if (places[chain] >= 0) kept.push({ pieces, chain: places[chain], head, zero, discontinuous });
  }
  return kept;
}

function sideOf(document: Indexed<HeadedMention>, identities: Int32Array, count: number, least: number): Entities {
  const repeats = repeatsIn(document, identities, count);
  if (repeats.length === 0) return withCopies(document, identities, count);
  const isRepeat = new Set(repeats);
  const sizes = document.sizes.slice();
  for (const repeat of repeats) sizes[document.chainOf[repeat]]--;
  const stays = (_: unknown, at: number): boolean => !isRepeat.has(at) && sizes[document.chainOf[at]] >= least;
  const left = withEntitiesOf(least, { ...document, mentions: document.mentions.filter(stays) });
  return withCopies(left, identities.filter(stays), count);
}

/** The mentions that have an equal before them in their entity. */
function repeatsIn({ chainOf }: Indexed, identities: Int32Array, count: number): number[] {
  const repeats: number[] = [];
  const firstChains = new Int32Array(count).fill(-1);
  const later = new Set<number>();
  for (let at = 0; at < identities.length; at++) {
    const identity = identities[at];
    const chain = chainOf[at];
    if (firstChains[identity] < 0) firstChains[identity] = chain;
    else if (firstChains[identity] === chain || later.has(chain * count + identity)) repeats.push(at);
    else later.add(chain * count + identity);
  }
  return repeats;
}

function withCopies(document: Indexed<HeadedMention>, identities: Int32Array, count: number): Entities {
  const side = {
    document,
    identities,
    firstCopies: new Int32Array(count).fill(-1),
    lastCopies: new Int32Array(count).fill(-1),
    nextCopies: new Int32Array(identities.length),
  };
  for (let mention = 0; mention < identities.length; mention++) addCopy(side, mention);
  return side;
}

/** Puts a mention in the list of its equals, which is in the order of their entities. */
function addCopy({ document, identities, firstCopies, lastCopies, nextCopies }: Entities, mention: number): void {
  const identity = identities[mention];
  const { chainOf } = document;
  let before = -1;
  let copies = 1;
  for (let copy = firstCopies[identity]; copy >= 0; copy = nextCopies[copy]) {
    if (chainOf[copy] < chainOf[mention]) before = copy;
    if (++copies > MAX_COPIES) throw tooManyCopies(document, mention);
  }
  nextCopies[mention] = before < 0 ? firstCopies[identity] : nextCopies[before];
  if (before < 0) firstCopies[identity] = mention;
  else nextCopies[before] = mention;
  if (nextCopies[mention] < 0) lastCopies[identity] = mention;
}

function tooManyCopies(document: Indexed, mention: number): InputError {
  const { line } = placeOf(document, document.mentions[mention].pieces[0]);
  const message = `one mention is in more than ${MAX_COPIES} entities, which is the limit. Keep it in one. It starts at the gold's line ${line}.`;
  return new InputError("too-many-overlaps", document.place, message);
}
