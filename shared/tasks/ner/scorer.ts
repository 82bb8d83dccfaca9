import { filesHash, shortHash, sortedHash } from "../../inputs/digests.js";
import { Problems } from "../../text/problems.js";
import { byPart, type Scorer, type Setup } from "../scorer.js";
import { blindNer } from "./blind.js";
import type { PartScores } from "./counter.js";
import { NER_FORMATS } from "./formats/index.js";
import { inspectNer, type NerInspection } from "./inspect.js";
import type { NerOptions } from "./options.js";
import { scorePart } from "./part.js";
import { nerReviewer } from "./review/index.js";
import { type NerSettings, readSettings } from "./settings.js";
import { checkLayers, checkNoisyList, checkSliceKeys, combineTracks, RunSize } from "./totals.js";
import { chooseTraining, readTraining, trainingReader } from "./training.js";

export const FORMAT_NAMES = NER_FORMATS.map(({ name }) => name);

/** `listed` has the ids in the list of noisy sentences that a part has. */
type Listed = { listed: Set<string> };

export async function setUp(setup: Setup<NerOptions>): Promise<Scorer<[string, PartScores], NerInspection>> {
  const { options, gold, allowBlind } = setup;
  const settings = await readSettings(setup);
  const train = gold.length > 0 ? await chooseTraining(setup) : [];
  const trainingFor = trainingReader(train, settings);

  /** Of the parts that this thread has counted, so that a run past a limit is refused before its other parts are read. */
  const counted = new RunSize();

  /** The ids may be of parts that the run does not answer, so those are read too. */
  async function checkNoisy(known: Listed[], unread: typeof gold, problems: Problems): Promise<void> {
    async function* listed(): AsyncGenerator<Set<string>> {
      for (const part of known) yield part.listed;
      for (const { file } of unread) yield (await inspectNer(file, "gold", settings, new Problems())).listed;
    }
    const file = options.noisy?.split(/[\\/]/).at(-1) ?? "noisy";
    if (settings.noisyIds) await checkNoisyList(file, settings.noisyIds, listed(), problems);
  }

  return {
    signature: async () => ({
      ...settingFields(settings),
      train: train.length > 0 ? await filesHash(train) : undefined,
      "macro-interval": "shifted",
    }),

    inspect: (file, side, problems) => inspectNer(file, side, settings, problems),

    blind: (file, problems) => blindNer(file, { settings, problems }),

    review: () => nerReviewer(settings),

    async checkGold(parts, problems) {
      for (const { file } of train) await problems.attempt(() => readTraining(file, settings, problems));
      await checkNoisy(parts, [], problems);
    },

    async count({ gold: [part], predictions: [{ file }] }, log) {
      const { problems } = log;
      counted.check(file.name);
      const found = await trainingFor(part.part, problems);
      const scored = found && (await scorePart(part, file, { settings, allowBlind, ...found }, log));
      if (scored) counted.add(scored);
      return scored && [part.part, scored];
    },

    async combine(counts, problems) {
      const scored = new Map(counts);
      const size = new RunSize();
      for (const part of scored.values()) size.add(part);
      size.check(gold[gold.length - 1].file.name);
      checkLayers([...scored.values()], gold[0].file.name);
      if (!allowBlind) checkSliceKeys(options.sliceBy ?? [], [...scored.values()], gold[0].file.name);
      if (settings.minScore?.gold !== undefined && settings.minScore.gold === (await filesHash(gold))) {
        const message =
          "the thresholds were chosen on this same gold, so the figures are optimistic. Choose them on development data.";
        problems.warn("optimistic", { file: "options" }, message);
      }
      const unanswered = gold.filter(({ part }) => !scored.has(part));
      await checkNoisy([...scored.values()], unanswered, problems);
      const { parts, evidence } = byPart(scored);
      const { total, means, analysis, rankings } = combineTracks(scored);
      return { fields: { total, parts, means, analysis }, evidence, rankings };
    },
  };
}

function settingFields(settings: NerSettings): Record<string, string | undefined> {
  const { minScore } = settings;
  const column = (name: string | undefined): string | undefined => name && encodeURIComponent(name.toLowerCase());
  return {
    decode: settings.decode ?? "conlleval",
    pad: settings.pad ? "O" : undefined,
    retokenize: settings.retokenize ? "yes" : undefined,
    strings: settings.everyOccurrence ? "every" : undefined,
    "exact-labels": settings.exactLabels ? "yes" : undefined,
    "pair-by": settings.pairBy,
    merged: settings.merged ? "yes" : undefined,
    tags: column(settings.tagColumn),
    predicted: column(settings.predColumn),
    links: column(settings.linkColumn),
    "link-ids": settings.links === "ignore" ? "ignored" : undefined,
    "min-score":
      minScore &&
      (minScore.classes.size === 0
        ? String(minScore.threshold)
        : sortedHash([
            ["", String(minScore.threshold)],
            ...[...minScore.classes].map(([label, least]): [string, string] => [label, String(least)]),
          ])),
    beta: settings.beta?.toString(),
    "slice-by": sortedHash(settings.sliceBy),
    labels: settings.tagList && shortHash(settings.tagList),
    map: sortedHash(settings.labelMap),
    groups: sortedHash(settings.groups),
    noisy: sortedHash(settings.noisyIds),
  };
}
