import type { Command } from "commander";
import { formatMisfit, REPORT_FORMATS, renderReport } from "../../shared/render/index.js";
import { localInputs, UsageError } from "../local-inputs.js";
import { scoreLocalRun } from "../local-run.js";
import { checkThresholds, failUnderOption, type Threshold } from "../thresholds.js";
import { FILES, type Flags, PREDICTIONS, pageFor, runIn, scoringCommand } from "./scoring-command.js";

export function addScoreCommand(program: Command): void {
  scoringCommand(
    program,
    { name: "score", description: "score predictions against gold", formats: REPORT_FORMATS },
    score,
  )
    .argument("<gold>", FILES)
    .argument("[predictions]", PREDICTIONS)
    .addOption(failUnderOption());
}

async function score(args: string[], flags: Flags<{ failUnder?: Threshold[] }>): Promise<void> {
  const run = await runIn(args, flags);
  const { report } = await scoreLocalRun(run, await localInputs(run.gold, run.options));
  const misfit = formatMisfit(report, flags.format);
  if (misfit === undefined) process.stdout.write(renderReport(report, flags.format, pageFor(flags.format)));
  else if (report.task !== null) throw new UsageError(misfit);
  checkThresholds(report, flags.failUnder);
}
