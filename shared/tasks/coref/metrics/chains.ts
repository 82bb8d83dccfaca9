import { bCubed } from "./b-cubed.js";
import { coreferenceLinks, nonCoreferenceLinks } from "./blanc.js";
import { ceafE, ceafM } from "./ceaf.js";
import type { ChainTallies } from "./count-table.js";
import { lea } from "./lea.js";
import { mentions } from "./mentions.js";
import { muc } from "./muc.js";
import type { ChainOverlaps, Tally } from "./overlaps.js";

/** Under rules that let a mention be in several chains, some metrics see other overlaps than the rest. */
type Exceptions = {
  /** With the sides swapped. Its recall is then the precision. */
  backward?: ChainOverlaps;
  forCeaf?: ChainOverlaps;
};

/** The metrics that all rules have. */
export function chainTallies(overlaps: ChainOverlaps, { backward, forCeaf = overlaps }: Exceptions = {}): ChainTallies {
  const bothWays = (metric: (overlaps: ChainOverlaps) => Tally): Tally =>
    backward ? { recall: metric(overlaps).recall, precision: metric(backward).recall } : metric(overlaps);
  return {
    mentions: bothWays(mentions),
    muc: bothWays(muc),
    bcub: bothWays(bCubed),
    ceafm: ceafM(forCeaf),
    ceafe: ceafE(forCeaf),
    lea: bothWays(lea),
    "blanc.coreference": coreferenceLinks(overlaps),
    "blanc.nonCoreference": nonCoreferenceLinks(overlaps),
  };
}
