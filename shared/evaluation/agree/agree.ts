import type { Text } from "../../spans/text.js";
import { sum } from "../../statistics/ratios.js";
import type { Mark } from "../../statistics/schema.js";
import { labelOf, type TaskLabel } from "../../tasks/lookup.js";
import { endOf, overlap } from "../../tasks/review/marks.js";
import type { PairScore } from "../../tasks/review/reviewer.js";
import { listed, type Problem, Problems, quote } from "../../text/problems.js";
import type { Interval } from "../../text/table.js";
import { DEFAULT_LIMIT, refuseRedact } from "../review.js";
import { viewer } from "../unit-view.js";
import { Alpha } from "./alpha.js";
import { type AgreeInputs, readAnnotators, type SharedUnit } from "./annotators.js";
import { type Disagreement, disagreementOf, disputesIn, labelsOf } from "./disagreements.js";
import { countPairs, intervalsOf, meanOf, scoreOf } from "./pairs.js";

/** A score is `null` where nothing is marked. */
export type Agreement = {
  status: "scored" | "invalid";
  task: TaskLabel["task"] | null;
  rules?: string;
  problems: Problem[];
  annotators: string[];
  /** Those that the rows name. A row's part and line are in the files of one annotator who has its unit. */
  parts: string[];
  /** The name of the pairs' score. */
  measure: string;
  /** The sentences or documents that two annotators or more have. */
  units: number;
  mean: number | null;
  interval?: Interval;
  /** Krippendorff's, over the labels of the tokens. */
  alpha: number | null;
  pairs: { a: string; b: string; units: number; f1: number | null; interval?: Interval }[];
  /** `spans` counts those of all annotators, and `pairs` has each pair's score. */
  byLabel: { label: string; spans: number; mean: number | null; pairs: (number | null)[] }[];
  /** The units in which anything is marked, the lowest mean first. */
  byUnit: { total: number; rows: { part: string; where: string; line: number; annotators: number; mean: number }[] };
  /** In the order of the text. */
  disagreements: { total: number; rows: Disagreement[] };
};

/** How far annotators agree, and where they do not. `limit` is the most rows of a list. Bad input gives `invalid`. */
export async function agree(
  inputs: AgreeInputs,
  { limit = DEFAULT_LIMIT }: { limit?: number } = {},
): Promise<Agreement> {
  const problems = new Problems();
  const names = inputs.annotators.map(({ name }) => name);
  refuseRedact(inputs, problems);
  if (names.length < 2)
    problems.error("few-annotators", { file: "options" }, "agreement takes two annotators or more.");
  const read = problems.errorCount === 0 ? await readAnnotators(inputs, problems) : undefined;
  if (read === undefined) {
    const lists = {
      parts: [],
      pairs: [],
      byLabel: [],
      byUnit: { total: 0, rows: [] },
      disagreements: { total: 0, rows: [] },
    };
    const figures = { measure: "", units: 0, mean: null, alpha: null };
    return { status: "invalid", task: null, problems: problems.list(), annotators: names, ...figures, ...lists };
  }

  const score = read.review.reviewer.pairScore;
  const units = scoredUnits(read.units, names, score, problems);
  const counted = countPairs(units, names.length, score);
  const { ofMean, ofPairs } = intervalsOf(counted, units.length, score);
  const pairs = counted.map(({ a, b, byUnit }, at) => ({
    a: names[a],
    b: names[b],
    units: byUnit.size,
    f1: scoreOf([...byUnit.values()], score),
    ...(ofPairs[at] && { interval: ofPairs[at] }),
  }));
  const ranked = units.flatMap(({ part, corpus, unit, marks }, at) => {
    const mean = meanOf(counted.map(({ byUnit }) => scoreOf([byUnit.get(at)], score)));
    const annotators = marks.filter((own) => own !== undefined).length;
    return mean === null ? [] : [{ part, where: corpus.where(unit), line: corpus.lineAt(unit, 0), annotators, mean }];
  });
  const viewOf = viewer();
  const disputes = units.flatMap(disputesIn);
  const byLabel = units[0]?.corpus.hasChains ? [] : scoresByLabel(units, names, score, problems);
  return {
    status: "scored",
    ...labelOf(read.review.task),
    problems: problems.list(),
    annotators: names,
    parts: [...new Set(units.map(({ part }) => part))],
    measure: score.title,
    units: units.length,
    mean: meanOf(pairs.map(({ f1 }) => f1)),
    ...(ofMean && { interval: ofMean }),
    alpha: alphaOf(units),
    pairs,
    byLabel,
    byUnit: { total: ranked.length, rows: ranked.sort((a, b) => a.mean - b.mean).slice(0, limit) },
    disagreements: {
      total: disputes.length,
      rows: disputes.slice(0, limit).map((each) => disagreementOf(each, viewOf(each.unit, each.unit.unit), names)),
    },
  };
}

/** With only what the score counts. Where one annotator gives no labels, the others' are dropped. */
function scoredUnits(
  units: SharedUnit[],
  names: string[],
  { scored, noLabel }: PairScore,
  problems: Problems,
): SharedUnit[] {
  const lacksLabels = (at: number): boolean =>
    units.some(({ marks }) => marks[at]?.some(({ label }) => label === noLabel));
  const [lacking, labelling] = [true, false].map((wanted) => names.find((_, at) => lacksLabels(at) === wanted));
  if (lacking !== undefined && labelling !== undefined)
    problems.warn(
      "no-label",
      { file: lacking },
      "the spans have no labels, so only all annotators' boundaries are compared.",
    );
  const counted = (marks: Mark[]): Mark[] =>
    lacking === undefined ? (scored?.(marks) ?? marks) : marks.map((mark) => ({ ...mark, label: noLabel as string }));
  return units.map((unit) => ({ ...unit, marks: unit.marks.map((own) => own && counted(own)) }));
}

function scoresByLabel(
  units: SharedUnit[],
  names: string[],
  score: PairScore,
  problems: Problems,
): Agreement["byLabel"] {
  const unitsWith = new Map<string, SharedUnit["marks"][]>();
  for (const { marks } of units) {
    for (const label of new Set(marks.flatMap((own) => own?.map((mark) => mark.label) ?? []))) {
      const only = marks.map((own) => own?.filter((mark) => mark.label === label));
      unitsWith.get(label)?.push(only) ?? unitsWith.set(label, [only]);
    }
  }
  const labels = [...unitsWith.keys()].sort();
  const spansOf = (label: string): number[] =>
    names.map((_, at) => sum(unitsWith.get(label)?.map((marks) => marks[at]?.length ?? 0) ?? []));
  for (const [at, name] of names.entries()) {
    const own = labels.filter((label) => spansOf(label)[at] === sum(spansOf(label)));
    const message = `no other annotator uses ${listed(own.map(quote), 5)}. Where that is another name for one of their classes, rename it with the labelMap option (--label-map FROM=TO).`;
    if (own.length > 0) problems.warn("lone-label", { file: name }, message);
  }
  return labels.map((label) => {
    const counted = countPairs(unitsWith.get(label)?.map((marks) => ({ marks })) ?? [], names.length, score);
    const pairs = counted.map(({ byUnit }) => scoreOf([...byUnit.values()], score));
    return { label, spans: sum(spansOf(label)), mean: meanOf(pairs), pairs };
  });
}

/** In a running text, a token is a run of letters and digits, or any other sign. So is each sign of Chinese or Japanese. */
const TOKEN = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|\S/gu;

function tokensIn(text: Text | undefined, count: number): [number, number][] {
  if (text === undefined || text.hasTokens) {
    const start = (token: number): number => text?.tokenStart(token) ?? token;
    return Array.from({ length: count }, (_, token) => [start(token), start(token + 1)]);
  }
  let place = 0;
  return [...text.toString().matchAll(TOKEN)].map(([token]) => {
    const start = text.skipSpace(place);
    place = start + Buffer.byteLength(token);
    return [start, place];
  });
}

/** A token's value is the labels of the spans that it lies in. */
function alphaOf(units: SharedUnit[]): number | null {
  const alpha = new Alpha();
  for (const { corpus, unit, marks } of units) {
    const text = corpus.text(unit);
    // Without the number of tokens, those outside all spans could not be counted.
    if (text === undefined && corpus.lengthOf(unit) <= 0) return null;
    const annotators = marks
      .filter((own) => own !== undefined)
      .map((own) => ({ waiting: own.toReversed(), open: own.slice(0, 0) }));
    for (const [start, end] of tokensIn(text, corpus.lengthOf(unit))) {
      const values = annotators.map((each) => {
        while ((each.waiting.at(-1)?.pieces[0][0] ?? end) < end) each.open.push(...each.waiting.splice(-1));
        if (each.open.length === 0) return "";
        each.open = each.open.filter((mark) => endOf(mark) > start);
        return labelsOf(
          each.open.filter((mark) => overlap(mark, { pieces: [[start, end]] })),
          corpus.hasChains,
        );
      });
      alpha.add(values);
    }
  }
  return alpha.value();
}
