import { compareSystems } from "../../shared/evaluation/compare.js";
import { type Evaluation, evaluate, type RunInputs } from "../../shared/evaluation/evaluate.js";
import { validate } from "../../shared/evaluation/inspect.js";
import { flatScores } from "../../shared/evaluation/metrics.js";
import type { Comparison, Report } from "../../shared/evaluation/schema.js";
import type { System } from "../../shared/evaluation/systems.js";
import { chooseThresholds, type Goal, scoreForThresholds } from "../../shared/evaluation/thresholds.js";
import { normalPart } from "../../shared/inputs/file-names.js";
import { comparisonSheet } from "../../shared/render/comparison-sheet.js";
import { sheetFragment } from "../../shared/render/html.js";
import {
  FORMATS,
  type Format,
  formatMisfit,
  REPORT_FORMATS,
  renderComparison,
  renderReport,
} from "../../shared/render/index.js";
import { reportSheet } from "../../shared/render/report-sheet.js";
import { type SeqevalRequest, seqevalScores, tagAccuracy } from "../../shared/tasks/ner/stand-ins/seqeval.js";
import { UsageError } from "../local-inputs.js";
import { filesOf, type Given, InvalidRun, type Settings, settingsOf } from "./inputs.js";
import { codedTags, type PackedTags } from "./packed-tags.js";
import { REVIEW_CALLS, type ReviewResult, renderReview } from "./review-calls.js";
import { SERVER_CALLS } from "./server-calls.js";

export { ServerRefusal } from "./server-calls.js";

async function evaluated(
  gold: Given,
  predictions: Given,
  settings: Omit<RunInputs, "gold" | "predictions">,
): Promise<Evaluation> {
  const files = { gold: await filesOf("gold", gold), predictions: await filesOf("predictions", predictions) };
  const evaluation = await evaluate({ ...settings, ...files });
  if (evaluation.report.status === "invalid") throw new InvalidRun(evaluation.report);
  return evaluation;
}

type Sides = Record<"gold" | "predictions", PackedTags | string[][]>;
type Rendering = { format: string } & ({ report: Report } | { comparison: Comparison } | ReviewResult);

/** Here `html` is tables for a notebook, without the page's script. */
function render(asked: Rendering): string {
  const { format } = asked;
  const formats: readonly string[] = "report" in asked ? REPORT_FORMATS : FORMATS;
  if (!formats.includes(format)) throw new UsageError(`There is no format ${format}. Give ${formats.join(", ")}.`);
  if ("comparison" in asked) {
    if (format === "html") return sheetFragment(comparisonSheet(asked.comparison, "terminal"));
    return renderComparison(asked.comparison, format as Format);
  }
  if (!("report" in asked)) return renderReview(asked, format as Format);
  const misfit = formatMisfit(asked.report, format);
  if (misfit !== undefined) throw new UsageError(misfit);
  return format === "html" ? sheetFragment(reportSheet(asked.report, "terminal")) : renderReport(asked.report, format);
}

export const CALLS = {
  async score({ gold, predictions, ...given }: Settings & { gold: Given; predictions: Given }): Promise<Report> {
    return (await evaluated(gold, predictions, { ...(await settingsOf(given, gold)), skipMisses: true })).report;
  },

  async validate({ gold, predictions, ...given }: Settings & { gold?: Given; predictions: Given }): Promise<object> {
    const files = {
      gold: gold && (await filesOf("gold", gold)),
      predictions: await filesOf("predictions", predictions),
    };
    const validation = await validate({ ...(await settingsOf(given, gold)), ...files });
    if (!validation.valid) throw new InvalidRun(validation);
    return validation;
  },

  async compare(request: Settings & { gold: Given; a: Given[]; b: Given[]; part?: string }): Promise<object> {
    const { options: { metric, ...options } = {}, extras } = await settingsOf(request, request.gold);
    const system = async (name: "a" | "b"): Promise<System> => {
      const runs: System["runs"] = [];
      for (const [at, run] of request[name].entries()) {
        const evaluation = await evaluated(request.gold, run, { options, extras, skipInterval: true });
        runs.push({ name: request[name].length > 1 ? `${name}${at + 1}` : name, ...evaluation });
      }
      return { name, runs };
    };
    const [a, b] = [await system("a"), await system("b")];
    const comparison = await compareSystems(a, b, { metric, part: request.part && normalPart(request.part) });
    return { comparison, problems: [...a.runs, ...b.runs].flatMap(({ report }) => report.problems) };
  },

  async thresholds(request: Settings & { gold: Given; predictions: Given; goal: Goal }): Promise<object> {
    const { gold, predictions, goal } = request;
    const files = { gold: await filesOf("gold", gold), predictions: await filesOf("predictions", predictions) };
    const evaluation = await scoreForThresholds({ ...(await settingsOf(request, gold)), ...files });
    if (evaluation.report.status === "invalid") throw new InvalidRun(evaluation.report);
    return { thresholds: await chooseThresholds(evaluation, goal), problems: evaluation.report.problems };
  },

  render,
  flat: ({ report }: { report: Report }): [string, number][] => flatScores(report),
  seqeval: ({ gold, predictions, ...rest }: Omit<SeqevalRequest, keyof Sides> & Sides): object =>
    seqevalScores({ ...rest, gold: codedTags(gold), predictions: codedTags(predictions) }),
  accuracy: ({ gold, predictions }: Sides): number => tagAccuracy(codedTags(gold), codedTags(predictions)),
  ...REVIEW_CALLS,
  ...SERVER_CALLS,
};
