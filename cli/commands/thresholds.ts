import type { Command } from "commander";
import { chooseThresholds, type Goal, scoreForThresholds, ThresholdError } from "../../shared/evaluation/thresholds.js";
import { ofRun } from "../../shared/render/charts/index.js";
import { FORMATS, renderProblems, terminalText } from "../../shared/render/index.js";
import { renderThresholds, thresholdCharts, thresholdSentences } from "../../shared/render/thresholds.js";
import { chartOption, type FigureFlags, figureText, SVG } from "../figures.js";
import { parsePercent } from "../gates.js";
import { localFiles } from "../local-files.js";
import { localInputs, UsageError } from "../local-inputs.js";
import { loneRunName } from "../run-names.js";
import { FILES, optionsIn, scoringCommand } from "./scoring-command.js";

export function addThresholdsCommand(program: Command): void {
  const description = "choose the least confidence to keep, on development data; --min-score takes the JSON";
  const fraction = (text: string): number => Number((parsePercent(text) / 100).toPrecision(12));
  scoringCommand(program, { name: "thresholds", description, formats: [...new Set(["json", ...FORMATS, SVG])] }, choose)
    .argument("<gold>", FILES)
    .argument("<predictions>", "the same, with a confidence for each span")
    .option("--per-class", "choose one for each class too")
    .option("--min-recall <percent>", "keep at least this recall, with the best precision", fraction)
    .option("--min-precision <percent>", "keep at least this precision, with the best recall", fraction)
    .addOption(chartOption());
}

async function choose([gold, predictions]: string[], flags: FigureFlags<Goal>): Promise<void> {
  if ("minScore" in flags)
    throw new UsageError("thresholds chooses the least confidence itself. Leave out --min-score.");
  const { minScore: _, ...options } = await optionsIn(flags, gold);
  const inputs = { ...(await localInputs(gold, options)), predictions: await localFiles(predictions) };
  const evaluation = await scoreForThresholds(inputs);
  process.stderr.write(renderProblems(evaluation.report.problems));
  process.exitCode = 1;
  if (evaluation.report.status === "invalid") return;
  try {
    const chosen = await chooseThresholds(evaluation, flags);
    const { format } = flags;
    const charts = thresholdCharts(chosen).map((chart) => ofRun(chart, loneRunName(predictions)));
    process.stdout.write(
      format === SVG ? await figureText(charts, chosen.signature, flags.chart) : renderThresholds(chosen, format),
    );
    if (format === "json") for (const sentence of thresholdSentences(chosen)) console.error(terminalText(sentence));
    process.exitCode = 0;
  } catch (error) {
    if (!(error instanceof ThresholdError)) throw error;
    console.error(`error: ${terminalText(error.message)}`);
  }
}
