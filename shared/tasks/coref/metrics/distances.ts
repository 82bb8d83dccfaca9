import { areLinked, type Matches } from "../match/mentions.js";
import type { Indexed } from "../model/indexed.js";
import { wordNumber } from "../model/tokens.js";
import type { Fraction } from "./overlaps.js";
import { Shares } from "./shares.js";

const BAND_STARTS = [0, 10, 50, 200, 1000];

/** `0-9`, `10-49`, …, `1000+`. */
export const DISTANCE_BANDS = BAND_STARTS.map((start, band) =>
  band + 1 < BAND_STARTS.length ? `${start}-${BAND_STARTS[band + 1] - 1}` : `${start}+`,
);

/** Recall of the link from each gold mention to the one before it in its chain, by the tokens from start to start. */
export function distances(gold: Indexed, predicted: Indexed, matches: Matches): Fraction[] {
  return linksByBand(gold, predicted.chainOf, matches).fractions();
}

function linksByBand(
  { antecedents, mentions, tokens, lacksLengths }: Indexed,
  chainOf: Int32Array,
  matches: Matches,
): Shares {
  const bands = new Shares(BAND_STARTS.length);
  for (let at = 0; at < antecedents.length; at++) {
    const before = antecedents[at];
    if (before < 0 || lacksLengths) continue;
    const distance = wordNumber(tokens, mentions[at].pieces[0]) - wordNumber(tokens, mentions[before].pieces[0]);
    let band = BAND_STARTS.length - 1;
    while (distance < BAND_STARTS[band]) band--;
    bands.add(band, areLinked(at, before, matches, chainOf));
  }
  return bands;
}
