import { sum } from "../../../statistics/ratios.js";
import type { SparseTable } from "../match/sparse-table.js";
import { chainOverlaps } from "../metrics/overlaps.js";
import { exampleOf, shortened, spread } from "./examples.js";
import type { JudgedDocument } from "./judged-document.js";
import type { ChainError, CorefAnalysis } from "./schema.js";

const WORST_OF_A_KIND = 5;
const MAX_GROUPS = 4;
const EXAMPLES_OF_A_GROUP = 2;

type Kind = ChainError["kind"];

/** `strays`: the chain's matched mentions that are outside the largest group that the other side makes of them. */
type Broken = { scored: JudgedDocument; chain: number; strays: number };

/** A gold chain is split, and a predicted one merged, when its matches lie in several chains of the other side. */
export function chainErrors(documents: JudgedDocument[]): Pick<CorefAnalysis, "chains" | "worstChains"> {
  const broken: Record<Kind, Broken[]> = { split: [], merged: [] };
  for (const scored of documents) {
    const { table } = chainOverlaps(scored.gold, scored.predicted, scored.correct);
    const { split, merged } = straysIn(table);
    addBroken(broken.split, scored, split.strays);
    addBroken(broken.merged, scored, merged.strays);
  }
  const worst = (kind: Kind): ChainError[] =>
    broken[kind]
      .sort((a, b) => b.strays - a.strays)
      .slice(0, WORST_OF_A_KIND)
      .map((chain) => describe(kind, chain));
  return {
    chains: {
      gold: sum(documents.map(({ gold }) => gold.chains.length)),
      predicted: sum(documents.map(({ predicted }) => predicted.chains.length)),
      split: broken.split.length,
      merged: broken.merged.length,
    },
    worstChains: [...worst("split"), ...worst("merged")],
  };
}

type StrayCounter = { largest: Int32Array; strays: Int32Array };

function strayCounter(chains: number): StrayCounter {
  return { largest: new Int32Array(chains), strays: new Int32Array(chains) };
}

function straysIn({ rowCount, columnCount, starts, columns, values }: SparseTable): Record<Kind, StrayCounter> {
  const counters = { split: strayCounter(rowCount), merged: strayCounter(columnCount) };
  for (let row = 0; row < rowCount; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      addGroup(counters.split, row, values[at]);
      addGroup(counters.merged, columns[at], values[at]);
    }
  }
  return counters;
}

function addBroken(broken: Broken[], scored: JudgedDocument, strays: Int32Array): void {
  for (let chain = 0; chain < strays.length; chain++) {
    if (strays[chain] > 0) broken.push({ scored, chain, strays: strays[chain] });
  }
}

function addGroup({ largest, strays }: StrayCounter, chain: number, size: number): void {
  strays[chain] += Math.min(size, largest[chain]);
  largest[chain] = Math.max(size, largest[chain]);
}

function describe(kind: Kind, { scored, chain }: Broken): ChainError {
  const { gold, predicted, correct } = scored;
  const [own, other] = kind === "split" ? [gold, predicted] : [predicted, gold];
  const groups = new Map<number, number[]>();
  for (let key = 0; key < correct.length; key++) {
    const ownMention = own === gold ? key : correct[key];
    if (correct[key] < 0 || own.chainOf[ownMention] !== chain) continue;
    const otherChain = other.chainOf[own === gold ? correct[key] : key];
    if (!groups.has(otherChain)) groups.set(otherChain, []);
    groups.get(otherChain)?.push(key);
  }
  const largest = [...groups].sort((a, b) => b[1].length - a[1].length).slice(0, MAX_GROUPS);
  return {
    kind,
    part: scored.part,
    document: shortened(gold.name),
    chain: shortened(own.chains[chain]),
    size: own.sizes[chain],
    groupCount: groups.size,
    groups: largest.map(([otherChain, keys]) => ({
      chain: shortened(other.chains[otherChain]),
      size: keys.length,
      examples: spread(keys.length, EXAMPLES_OF_A_GROUP).map((at) =>
        exampleOf(kind, scored, [keys[at]], [correct[keys[at]]]),
      ),
    })),
  };
}
