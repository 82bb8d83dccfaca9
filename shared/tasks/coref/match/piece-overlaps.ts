import { InputError } from "../../../text/problems.js";
import type { Indexed } from "../model/indexed.js";
import { sortInPlace } from "../model/sorting.js";
import { placeOf } from "../model/tokens.js";

const MAX_ON_TOKEN = 500;
const MAX_OVERLAPS = 5_000_000;
const PAST_ALL = 2 ** 31 - 1;

/** Some mentions of a document, by their indexes. */
export type Selection = { document: Indexed; indexes: number[] };

/** `mention` is an index into the selection. */
export type Piece = { start: number; end: number; mention: number; first: boolean };

/** The pairs of a gold piece and a predicted piece that share a token: `keys[n]` and `responses[n]`. */
export type PieceOverlaps = { keys: Piece[]; responses: Piece[] };

/** Goes through the pieces in text order, and pairs each with those of the other side that lie on its first token. */
export function pieceOverlaps(gold: Selection, predicted: Selection): PieceOverlaps {
  const keys = sweepOf(gold);
  const responses = sweepOf(predicted);
  while (keys.next < keys.pieces.length || responses.next < responses.pieces.length) {
    if (nextStart(keys) <= nextStart(responses)) advance(keys, responses);
    else advance(responses, keys);
    if (keys.paired.length > MAX_OVERLAPS) throw tooManyOverlaps(predicted.document);
  }
  return { keys: keys.paired, responses: responses.paired };
}

/** One side's pieces, how many are passed, those of them that may still be open, and its half of the pairs. */
type Sweep = { document: Indexed; pieces: Piece[]; next: number; open: Piece[]; paired: Piece[] };

function sweepOf(selection: Selection): Sweep {
  return { document: selection.document, pieces: piecesOf(selection), next: 0, open: [], paired: [] };
}

const nextStart = ({ pieces, next }: Sweep): number => (next < pieces.length ? pieces[next].start : PAST_ALL);

function advance(own: Sweep, other: Sweep): void {
  const piece = own.pieces[own.next++];
  if (stillOpen(own.open, piece.start).push(piece) > MAX_ON_TOKEN) throw tooManyOnToken(own.document, piece.start);
  const met = stillOpen(other.open, piece.start);
  for (let at = 0; at < met.length; at++) {
    own.paired.push(piece);
    other.paired.push(met[at]);
  }
}

function piecesOf({ document, indexes }: Selection): Piece[] {
  const all: Piece[] = [];
  for (let mention = 0; mention < indexes.length; mention++) {
    const { pieces } = document.mentions[indexes[mention]];
    for (let at = 0; at < pieces.length; at += 2) {
      all.push({ start: pieces[at], end: pieces[at + 1], mention, first: at === 0 });
    }
  }
  return sortInPlace(all, byStart);
}

const byStart = (a: Piece, b: Piece): number => a.start - b.start;

/** Drops, in place, the pieces that end before a token. */
function stillOpen(pieces: Piece[], token: number): Piece[] {
  let kept = 0;
  for (let at = 0; at < pieces.length; at++) if (pieces[at].end >= token) pieces[kept++] = pieces[at];
  while (pieces.length > kept) pieces.pop();
  return pieces;
}

function tooManyOnToken(document: Indexed, token: number): InputError {
  const message = `more than ${MAX_ON_TOKEN} mentions without an exact match lie on token ${token}, which is the limit. Check for brackets that close too late, and keep only the mentions that the system chose.`;
  return new InputError("too-many-overlaps", placeOf(document, token), message);
}

function tooManyOverlaps(document: Indexed): InputError {
  const message = `the document's mentions without an exact match overlap the gold's more than ${MAX_OVERLAPS / 1e6} million times, which is the limit. Check for brackets that close too late, or split the document.`;
  return new InputError("too-many-overlaps", document.place, message);
}
