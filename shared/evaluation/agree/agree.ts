import type { Mark } from "../../statistics/schema.js";
import { labelOf, type TaskLabel } from "../../tasks/lookup.js";
import { type Problem, Problems } from "../../text/problems.js";
import type { Interval } from "../../text/table.js";
import { DEFAULT_LIMIT, refuseRedact } from "../review.js";
import { viewer } from "../unit-view.js";
import { Alpha } from "./alpha.js";
import { type AgreeInputs, type Annotations, readAnnotators } from "./annotators.js";
import { type Disagreement, disagreementOf, disputesIn } from "./disagreements.js";
import { type LabelAgreement, LabelScores } from "./labels.js";
import { meanOf, Pairs } from "./pairs.js";
import { type SharedUnit, sharedNumbers, unitMaker, usesLabel } from "./shared-units.js";
import { addTokens } from "./token-labels.js";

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
  byLabel: LabelAgreement[];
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
  const numbers = sharedNumbers(read);
  const unitAt = unitMaker(read, inputs.options?.exactLabels === true);
  const scored = scoredMarks(read, names, problems);
  const pairs = new Pairs(names.length, score, numbers.length);
  const labels = new LabelScores(names, score);
  const alpha = new Alpha();
  let hasAlpha = true;
  const parts = new Set<string>();
  const means = new Float64Array(numbers.length);
  const disagreements: Agreement["disagreements"] = { total: 0, rows: [] };
  const viewOf = viewer();
  for (let at = 0; at < numbers.length; at++) {
    const unit = unitAt(numbers[at]);
    unit.marks = unit.marks.map((own) => own && scored(own));
    const { hasChains } = unit.corpus;
    parts.add(unit.part);
    means[at] = meanOf(pairs.add(unit.marks, unit.documents)) ?? Number.NaN;
    if (!hasChains) labels.add(unit);
    hasAlpha &&= addTokens(unit, alpha);
    for (const dispute of hasChains || means[at] < 1 ? disputesIn(unit) : []) {
      if (disagreements.total++ < limit)
        disagreements.rows.push(disagreementOf(dispute, viewOf(unit, unit.unit), names));
    }
  }

  const scores = pairs.scores();
  const { ofMean, ofPairs } = pairs.intervals();
  const byLabel = labels.rows(problems);
  return {
    status: "scored",
    ...labelOf(read.review.task),
    problems: problems.list(),
    annotators: names,
    parts: [...parts],
    measure: score.title,
    units: numbers.length,
    mean: meanOf(scores),
    ...(ofMean && { interval: ofMean }),
    alpha: hasAlpha ? alpha.value() : null,
    pairs: pairs.all.map(({ a, b, units }, at) => ({
      a: names[a],
      b: names[b],
      units,
      f1: scores[at],
      ...(ofPairs[at] && { interval: ofPairs[at] }),
    })),
    byLabel,
    byUnit: lowestUnits(means, (at) => unitAt(numbers[at]), limit),
    disagreements,
  };
}

/** Keeps only what the score counts. Where one annotator gives no labels, the others' are dropped. */
function scoredMarks({ review, works }: Annotations, names: string[], problems: Problems): (marks: Mark[]) => Mark[] {
  const { scored, noLabel } = review.reviewer.pairScore;
  const lacksLabels = works.map((work) => usesLabel(work, noLabel));
  if (noLabel === undefined || !lacksLabels.includes(true)) return scored;
  if (lacksLabels.includes(false)) {
    const message = "the spans have no labels, so only all annotators' boundaries are compared.";
    problems.warn("no-label", { file: names[lacksLabels.indexOf(true)] }, message);
  }
  return (marks) => scored(marks.map((mark) => ({ ...mark, label: noLabel })));
}

/** A unit in which nothing is marked has the mean NaN. */
function lowestUnits(means: Float64Array, unitAt: (at: number) => SharedUnit, limit: number): Agreement["byUnit"] {
  const ranked = [...means.keys()].filter((at) => !Number.isNaN(means[at])).sort((a, b) => means[a] - means[b]);
  const rows = ranked.slice(0, limit).map((at) => {
    const { part, corpus, unit, marks } = unitAt(at);
    const annotators = marks.filter((own) => own !== undefined).length;
    return { part, where: corpus.where(unit), line: corpus.lineAt(unit, 0), annotators, mean: means[at] };
  });
  return { total: ranked.length, rows };
}
