import { Problems } from "../../../text/problems.js";
import { microF1 } from "../../review/micro-f1.js";
import type { Reviewer, Sides } from "../../review/reviewer.js";
import { withoutWarnings } from "../../review/warnings.js";
import { withAdvice } from "../advice.js";
import { type Visitor, walkThrough } from "../align/index.js";
import type { Walk } from "../align/walk.js";
import { UNLABELLED } from "../labels.js";
import { planPredictions, scorePart } from "../part.js";
import { planFile } from "../reading.js";
import type { NerSettings } from "../settings.js";
import { correctNer } from "./correct.js";
import { explain, Finder } from "./findings.js";
import { CorpusWriter, readCorpus } from "./ground.js";

export function nerReviewer(settings: NerSettings): Reviewer {
  const ofPart = <T>({ gold }: Sides, value: T | undefined): Map<string, T> | undefined =>
    value && new Map([[gold[0].part, value]]);
  return {
    read: (file, log) =>
      withAdvice(settings, log, (tried, problems, trial) => readCorpus(file, tried, problems, trial)),
    async readOnGold(sides, problems) {
      const writer = await walkSides(sides, settings, problems, (walk) => new CorpusWriter(walk, "predicted"));
      return ofPart(sides, writer?.corpus);
    },
    async find(sides, problems) {
      const finder = await walkSides(sides, settings, problems, (walk) => new Finder(walk));
      return ofPart(sides, finder?.out.finish());
    },
    explain,
    correct: (file, corrections, problems, gold) => correctNer(file, corrections, { settings, gold }, problems),
    pairScore: microF1(UNLABELLED),
  };
}

/** Walks through both sides without counting. Files that scoring might refuse are scored too, for its messages. */
async function walkSides<V extends Visitor>(
  { gold: [gold], predictions: [{ file }] }: Sides,
  settings: NerSettings,
  problems: Problems,
  newVisitor: (walk: Walk) => V,
): Promise<V | undefined> {
  const own = new Problems();
  const walked = await own.step(async (each) => {
    const ofGold = await planFile(gold.file, "gold", settings);
    return walkThrough(ofGold, await planPredictions(file, ofGold, { settings }), { problems: each }, newVisitor);
  });
  if (walked !== undefined && !needsScoring(walked.walk)) problems.merge(own.log);
  else {
    const scoring = new Problems();
    await scorePart(gold, file, { settings }, { problems: scoring, readAs() {}, answers() {} });
    // That warning is about macro-F1.
    problems.merge(withoutWarnings(scoring.log, ({ code }) => code === "unknown-label"));
  }
  return walked?.visitor;
}

/** Scoring checks labels that the gold lacks, a gold without any, a column that was not read, and those that options name. */
function needsScoring({ labels, gold, predictions }: Walk): boolean {
  const { tagColumn, linkColumn, merged } = gold.planned.settings;
  const inGold = labels.goldNames().length;
  const hasOtherColumn = predictions?.reading.plan.unread !== undefined;
  return inGold === 0 || inGold < labels.names.length || hasOtherColumn || !!(tagColumn ?? linkColumn ?? merged);
}
