import { ratio, sum } from "../../../statistics/ratios.js";
import type { Prf } from "../../../statistics/schema.js";
import { type CodedTags, detectScheme, type Entities, entitiesOf, SCHEMES, TagError } from "./seqeval-entities.js";

export type SeqevalRequest = {
  gold: CodedTags;
  predictions: CodedTags;
  suffix: boolean;
  /** Without one, tags are read leniently. `auto` takes it from the gold. */
  scheme?: string;
  /** What 0/0 is. */
  zeroDivision: 0 | 1;
};

/** `undefined` lists the measures whose denominator is 0. */
type Row = Prf & { support: number; undefined: (keyof Prf)[] };
type Counts = { correct: number; gold: number; predicted: number };

export type SeqevalScores = {
  classes: [label: string, Row][];
  averages: Record<"micro" | "macro" | "weighted", Row>;
  /** Tags that have none of the usual prefixes, and are read all the same. */
  oddTags: string[];
};

const MEASURES = ["precision", "recall", "f1"] as const;
const LANES = 8;
const MAX_BLOCK = 128;

function requireSameShape({ lengths: gold }: CodedTags, { lengths: predicted }: CodedTags): void {
  if (gold.length !== predicted.length) {
    throw new TagError(`y_true has ${gold.length} sentences, and y_pred has ${predicted.length}.`);
  }
  const at = gold.findIndex((length, sentence) => length !== predicted[sentence]);
  if (at >= 0) throw new TagError(`y_true[${at}] has ${gold[at]} tags, and y_pred[${at}] has ${predicted[at]}.`);
}

function rowOf({ correct, gold, predicted }: Counts, zeroDivision: number): Row {
  const [precision, recall] = [predicted, gold].map((all) => (all === 0 ? zeroDivision : correct / all));
  const isUndefined = { precision: predicted === 0, recall: gold === 0, f1: predicted + gold === 0 };
  const f1 = ratio(2 * precision * recall, precision + recall);
  return { precision, recall, f1, support: gold, undefined: MEASURES.filter((measure) => isUndefined[measure]) };
}

/** In NumPy's order of additions. Another differs in the last bit, and so may round a printed score the other way. */
function pairwiseSum(values: number[]): number {
  const { length } = values;
  if (length < LANES) return sum(values);
  if (length > MAX_BLOCK) {
    const half = LANES * Math.floor(length / 2 / LANES);
    return pairwiseSum(values.slice(0, half)) + pairwiseSum(values.slice(half));
  }
  const inLanes = length - (length % LANES);
  const [a, b, c, d, e, f, g, h] = Array.from({ length: LANES }, (_, lane) =>
    sum(values.slice(0, inLanes).filter((_, at) => at % LANES === lane)),
  );
  return sum([a + b + (c + d) + (e + f + (g + h)), ...values.slice(inLanes)]);
}

/** The mean of no rows is NaN, as NumPy's is. */
function meanOf(rows: Row[], weightOf: (row: Row) => number): Row {
  const [precision, recall, f1] = MEASURES.map(
    (measure) => pairwiseSum(rows.map((row) => weightOf(row) * row[measure])) / sum(rows.map(weightOf)),
  );
  const support = sum(rows.map((row) => row.support));
  return { precision, recall, f1, support, undefined: [...new Set(rows.flatMap((row) => row.undefined))] };
}

/** Of the labels that some entity has. */
function countsByLabel(expected: Entities, found: Entities): Map<string, Counts> {
  const names = [...expected.labelNames, ...found.labelNames];
  const byLabel = new Map(names.map((name) => [name, { correct: 0, gold: 0, predicted: 0 }]));
  const [ofExpected, ofFound] = [expected, found].map((side) =>
    side.labelNames.map((name) => byLabel.get(name) as Counts),
  );
  for (let at = 0; at < expected.ends.length; at++) ofExpected[expected.labels.get(at)].gold++;
  for (let at = 0, next = 0; at < found.ends.length; at++) {
    const counts = ofFound[found.labels.get(at)];
    counts.predicted++;
    while (next < expected.ends.length && expected.ends.get(next) < found.ends.get(at)) next++;
    if (next === expected.ends.length || ofExpected[expected.labels.get(next)] !== counts) continue;
    if (expected.ends.get(next) === found.ends.get(at) && expected.starts.get(next) === found.starts.get(at))
      counts.correct++;
  }
  return new Map([...byLabel].filter(([, { gold, predicted }]) => gold + predicted > 0));
}

export function seqevalScores({ gold, predictions, suffix, zeroDivision, ...asked }: SeqevalRequest): SeqevalScores {
  requireSameShape(gold, predictions);
  const scheme = asked.scheme === "auto" ? detectScheme(gold, suffix) : asked.scheme;
  if (scheme !== undefined && !Object.hasOwn(SCHEMES, scheme)) {
    throw new TagError(`There is no scheme ${scheme}. Give one of ${Object.keys(SCHEMES).join(", ")}.`);
  }
  const [expected, found] = [gold, predictions].map((side) => entitiesOf(side, { suffix, scheme }));
  const byLabel = countsByLabel(expected, found);
  // Python sorts by code points, which is the order of UTF-8.
  const labels = [...byLabel.keys()].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const rows = labels.map((label) => rowOf(byLabel.get(label) as Counts, zeroDivision));
  const total = (key: keyof Counts): number => sum([...byLabel.values()].map((counts) => counts[key]));
  const micro = rowOf({ correct: total("correct"), gold: total("gold"), predicted: total("predicted") }, zeroDivision);
  const macro = meanOf(rows, () => 1);
  const weighted = micro.support > 0 ? meanOf(rows, (row) => row.support) : { ...micro, undefined: macro.undefined };
  const usual = suffix ? /^[OBIES]$|-[BIES]$/ : /^[OBIES]$|^[BIES]-/;
  return {
    classes: labels.map((label, at) => [label, rows[at]]),
    averages: { micro, macro, weighted },
    oddTags:
      scheme === undefined ? [...new Set([...gold.tags, ...predictions.tags])].filter((tag) => !usual.test(tag)) : [],
  };
}

/** The share of tokens with the gold's tag. */
export function tagAccuracy(gold: CodedTags, predictions: CodedTags): number {
  requireSameShape(gold, predictions);
  const tokens = sum(gold.lengths);
  if (tokens === 0) throw new TagError("There are no tags.");
  const missed = new Map(Array.from(gold.positions, (position, at) => [position, gold.tags[gold.codes[at]]]));
  let spurious = 0;
  predictions.positions.forEach((position, at) => {
    if (!missed.has(position)) spurious++;
    else if (missed.get(position) === predictions.tags[predictions.codes[at]]) missed.delete(position);
  });
  return (tokens - missed.size - spurious) / tokens;
}
