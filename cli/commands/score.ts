import type { Command } from "commander";
import { reportCharts } from "../../shared/render/charts/index.js";
import { formatMisfit, REPORT_FORMATS, renderReport } from "../../shared/render/index.js";
import { chartOption, type FigureFlags, figureText, SVG } from "../figures.js";
import { checkThresholds, failUnderOption, type Threshold } from "../gates.js";
import { localInputs, UsageError } from "../local-inputs.js";
import { scoreLocalRun } from "../local-run.js";
import { loneRunName } from "../run-names.js";
import { FILES, PREDICTIONS, pageFor, runIn, scoringCommand } from "./scoring-command.js";

export function addScoreCommand(program: Command): void {
  scoringCommand(
    program,
    { name: "score", description: "score predictions against gold", formats: [...REPORT_FORMATS, SVG] },
    score,
  )
    .argument("<gold>", FILES)
    .argument("[predictions]", PREDICTIONS)
    .addOption(chartOption())
    .addOption(failUnderOption());
}

async function score(args: string[], flags: FigureFlags<{ failUnder?: Threshold[] }>): Promise<void> {
  const run = await runIn(args, flags);
  const { report } = await scoreLocalRun(run, { ...(await localInputs(run.gold, run.options)), skipMisses: true });
  const misfit = formatMisfit(report, flags.format);
  if (flags.format === SVG) {
    const charts = reportCharts(report, loneRunName(run.predictions));
    if (report.total) process.stdout.write(await figureText(charts, report.signature, flags.chart));
  } else if (misfit === undefined) process.stdout.write(renderReport(report, flags.format, pageFor(flags.format)));
  else if (report.task !== null) throw new UsageError(misfit);
  checkThresholds(report, flags.failUnder);
}
