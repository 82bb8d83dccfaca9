import { type Command, Option } from "commander";
import { compareSystems } from "../../shared/evaluation/compare.js";
import type { Evaluation } from "../../shared/evaluation/evaluate.js";
import { lacksScoreText } from "../../shared/evaluation/metric-advice.js";
import { metricValue } from "../../shared/evaluation/metrics.js";
import type { Options } from "../../shared/evaluation/options.js";
import { tabulate } from "../../shared/evaluation/results.js";
import { systemsOf } from "../../shared/evaluation/systems.js";
import { normalPart } from "../../shared/inputs/file-names.js";
import { comparisonCharts, resultsCharts } from "../../shared/render/charts/index.js";
import { FORMATS, renderComparison, renderResults } from "../../shared/render/index.js";
import { taskOf } from "../../shared/tasks/lookup.js";
import { plural, quote } from "../../shared/text/problems.js";
import { cellText, SIGNIFICANCE, signedPercent } from "../../shared/text/table.js";
import { chartOption, type FigureFlags, figureText, SVG } from "../figures.js";
import { failBuild } from "../gates.js";
import { localInputs, UsageError } from "../local-inputs.js";
import { scoreLocalRuns } from "../local-run.js";
import { type NamedRun, nameRuns, withoutCheckpoints } from "../run-names.js";
import { FILES, listFlag, optionsIn, pageFor, scoringCommand } from "./scoring-command.js";

/** The commands that score several runs on one gold. */
export function addCompareCommands(program: Command): void {
  const formats = [...FORMATS, SVG];
  const comparing = "test whether two runs or two systems differ, and show where";
  scoringCommand(program, { name: "compare", description: comparing, formats }, compareRuns)
    .argument("<gold>", FILES)
    .argument("<a>", "the first run's predictions")
    .argument("<b...>", "the second run's; or all seeds of two systems, as in base=P1 base=P2 ours=P3 ours=P4")
    .addOption(chartOption())
    .option("--part <name>", "compare on one part")
    .option("--fail-if-worse", `exit with 3 if B is lower, with p < ${SIGNIFICANCE}`);
  const tabulating = "make a results table, with means over seeds";
  scoringCommand(program, { name: "table", description: tabulating, formats }, table)
    .argument("<gold>", FILES)
    .argument("<predictions...>", "runs; kb-seed1 and kb-seed2 are one row, and so are kb=PATH1 and kb=PATH2")
    .addOption(listFlag(new Option("--metrics <a,b>", "the metrics to show")))
    .addOption(chartOption())
    .option("--baseline <system>", "mark the scores that differ significantly from this system's");
}

/** A run may lack the score that `metric` names, so that is left to the caller, as are the intervals. */
async function scoreAll(
  gold: string,
  runs: NamedRun[],
  { metric: _, ...options }: Options,
  { skipMisses = false } = {},
): Promise<(NamedRun & Evaluation)[]> {
  const evaluations = await scoreLocalRuns(
    runs.map(({ path }) => ({ gold, predictions: path, options })),
    { ...(await localInputs(gold, options)), skipInterval: true, skipMisses },
    runs.map(({ name }) => name),
  );
  return runs.map((run, at) => ({ ...run, ...evaluations[at] }));
}

/** Two runs are compared as they are, even if their names make them seeds of one system. */
function twoSystems(runs: NamedRun[]): NamedRun[] {
  if (runs.length === 2)
    return runs[0].label === runs[1].label ? runs : runs.map((run) => ({ ...run, name: run.label ?? run.name }));
  const names = systemsOf(runs).map(({ name }) => name);
  if (names.length === 2) return withoutCheckpoints(runs);
  const found = `these ${runs.length} runs are of ${plural(names.length, "system")} (${names.join(", ")}), and compare takes two`;
  throw new UsageError(`${found}. Name each run's system, as in base=P1 base=P2 ours=P3 ours=P4.`);
}

async function compareRuns(
  [gold, ...args]: string[],
  flags: FigureFlags<{ part?: string; failIfWorse?: boolean }>,
): Promise<void> {
  const options = await optionsIn(flags, gold);
  const runs = await scoreAll(gold, twoSystems(await nameRuns(args)), options);
  if (runs.some(({ evidence }) => evidence === null)) return;
  const [a, b] = runs.length === 2 ? runs.map((run) => ({ name: run.name, runs: [run] })) : systemsOf(runs);
  const comparison = await compareSystems(a, b, { metric: options.metric, part: flags.part && normalPart(flags.part) });
  process.stdout.write(
    flags.format === SVG
      ? await figureText(comparisonCharts(comparison), comparison.signature, flags.chart)
      : renderComparison(comparison, flags.format, pageFor(flags.format)),
  );
  process.exitCode = 0;
  const { difference, p } = comparison;
  if (flags.failIfWorse && difference < 0 && p < SIGNIFICANCE) {
    failBuild(`B is worse than A: ${signedPercent(difference)} (p = ${cellText(p, { kind: "p" })}).`);
  }
}

const hasAnywhere = (report: Evaluation["report"], metric: string): boolean =>
  [undefined, ...Object.keys(report.parts)].some((part) => metricValue(report, { metric, part }) !== undefined);

async function table(
  [gold, ...args]: string[],
  flags: FigureFlags<{ metrics?: string; baseline?: string }>,
): Promise<void> {
  const options = await optionsIn(flags, gold);
  const runs = await scoreAll(gold, withoutCheckpoints(await nameRuns(args)), options, { skipMisses: true });
  // A mean that quietly lacks one of its seeds would be a wrong number.
  if (runs.some(({ report }) => report.status === "invalid")) return;
  const metrics = (flags.metrics ?? options.metric)?.split(",").map((metric) => metric.trim());
  const lacking = metrics?.find((metric) => !runs.some(({ report }) => hasAnywhere(report, metric)));
  if (lacking !== undefined)
    throw new UsageError(`the run ${quote(runs[0].name)} ${lacksScoreText(runs[0].report, lacking)}`);
  if (flags.format === SVG) {
    if (flags.baseline !== undefined)
      throw new UsageError("a chart shows no tests. Leave out --baseline, or ask for another format.");
    const charts = resultsCharts(tabulate(runs, metrics), taskOf(runs[0].report));
    process.stdout.write(await figureText(charts, runs[0].report.signature, flags.chart));
  } else process.stdout.write(renderResults(runs, flags.format, metrics, flags.baseline));
}
