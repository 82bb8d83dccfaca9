import type { GoldPart } from "../../inputs/pairing.js";
import type { InputFile } from "../../text/input-file.js";
import { InputError, type Problems, quote } from "../../text/problems.js";
import type { JobLog } from "../scorer.js";
import { withAdvice } from "./advice.js";
import { walkThrough } from "./align/index.js";
import { checkShift } from "./align/shift.js";
import type { Trial, Walk } from "./align/walk.js";
import { checkLabels, checkOtherColumn, checkOtherField } from "./checks.js";
import { PartCounter, type PartScores } from "./counter.js";
import { checkGold, readAlone, requireTokens } from "./inspect.js";
import type { NerScores } from "./measures/scores.js";
import { namedColumn } from "./plan/column-names.js";
import type { Plan } from "./plan/plan.js";
import { type Planned, planFile } from "./reading.js";
import type { NerSettings, Training } from "./settings.js";

export type PartContext = { settings: NerSettings; training?: Training; allowBlind?: boolean };

/** All that a contest's check knows of the gold's columns. Its scoring must read the predictions by no more. */
const HIDDEN_COLUMNS: Plan = { hasChosen: true, columns: { token: 0, tags: [] } };

export function planPredictions(
  file: InputFile,
  gold: Planned,
  { settings, allowBlind }: PartContext,
): Promise<Planned> {
  // The first column of a blind file has the words, which may look like tags.
  const isBlind = settings.keepDoubts || (allowBlind && !gold.plan.columns?.tags.some((at) => at > 0));
  return planFile(file, "predictions", settings, isBlind ? HIDDEN_COLUMNS : gold.plan);
}

/** Scores one prediction file against one gold file. Gives `undefined` where an error was recorded. */
export function scorePart(
  gold: GoldPart,
  file: InputFile,
  context: PartContext,
  log: JobLog,
): Promise<PartScores | undefined> {
  const { training, allowBlind } = context;

  async function score(settings: NerSettings, problems: Problems, trial?: Trial): Promise<PartScores | undefined> {
    const options = { problems, allowBlind, trial };
    const ofGold = await planFile(gold.file, "gold", settings);
    const ofPredictions = await problems.attempt(() => planPredictions(file, ofGold, { settings, allowBlind }));
    if (ofPredictions === undefined) {
      const walk = await readAlone(ofGold, options);
      if (!trial) logReadings(walk, log);
      return undefined;
    }

    const newCounter = (walk: Walk): PartCounter =>
      new PartCounter(gold.part, walk, training, trial ? { skipMisses: true } : log);
    const { walk, visitor: counter } = await walkThrough(ofGold, ofPredictions, options, newCounter);
    if (!trial) logReadings(walk, log);
    if (problems.errorCount > 0) return undefined;

    if (training && !walk.hasWords) requireTokens(gold.file, problems);
    checkGold(walk, counter.slices, allowBlind === true || trial !== undefined, problems);
    // A blind file has none of the columns that options name.
    if (walk.gold.reading.isWhole && (!allowBlind || walk.gold.reading.out.summary.items > 0)) checkColumns(walk);
    if (problems.errorCount > 0) return undefined;
    const scored = counter.finish(problems);
    checkLabels(scored, walk, problems);
    const scoreOther = async (predColumn: string, own: Problems): Promise<NerScores | undefined> =>
      (await score({ ...settings, predColumn }, own, "start"))?.scores;
    await checkOtherColumn(scored.scores, walk, scoreOther, problems);
    checkOtherField(scored.scores, walk, problems);
    await checkShift(scored.scores.boundaries, walk, problems);
    return scored;
  }

  return withAdvice(context.settings, log.problems, score);
}

function logReadings({ gold, predictions, declined }: Walk, log: JobLog): void {
  const leftOut = declined > 0 ? [`without the ${declined} that the annotator skipped or rejected`] : [];
  if (gold.reading.isWhole) log.readAs(gold.planned.file, "gold", gold.readAs(leftOut));
  if (!predictions?.reading.isWhole) return;
  log.readAs(
    predictions.planned.file,
    "predictions",
    predictions.readAs(predictions.pairing.isById ? ["paired by id"] : []),
  );
}

function checkColumns({ gold, predictions }: Walk): void {
  const { file, settings } = gold.planned;
  const plans = [gold, predictions].flatMap((walked) => walked?.reading.plan ?? []);
  const hasLinks = plans.some(({ names = [], columns, fields }) =>
    columns ? fields?.links !== undefined : namedColumn(names, settings.linkColumn) >= 0,
  );
  const hasTags = plans[0].hasChosen || (settings.predColumn === undefined && plans[1].hasChosen);
  const name = (hasTags ? undefined : settings.tagColumn) ?? (hasLinks ? undefined : settings.linkColumn);
  if (name !== undefined) {
    const message = `neither this file nor ${predictions?.planned.file.name} has a column ${quote(name)}. Give a name from the first row, or a JSON key.`;
    throw new InputError("no-column", { file: file.name }, message);
  }
  const lacks = (key: string): boolean => plans.every(({ spanFields = [] }) => namedColumn(spanFields, key) < 0);
  const key = [settings.keys?.label, settings.keys?.link].find((key) => key !== undefined && lacks(key));
  if (key !== undefined && predictions?.reading.out.summary.items) {
    const message = `no span here or in ${predictions.planned.file.name} has a value under ${quote(key)}, which the keys option names. Check its spelling, or leave it out.`;
    throw new InputError("no-column", { file: file.name }, message);
  }
  if (settings.merged && JSON.stringify(plans[0].fields) === JSON.stringify(plans[1].fields)) {
    const { unread } = plans[1];
    const fixes = unread ? [{ label: `Score ${quote(unread)}`, options: { predColumn: unread } }] : undefined;
    const message =
      'both sides would read the same entities, which would score 1. Give the gold and the predictions as two files, or put the predictions under "predictions".';
    throw new InputError("not-merged", { file: file.name }, message, { fixes });
  }
}
