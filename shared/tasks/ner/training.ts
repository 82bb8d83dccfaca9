import type { HashedPart } from "../../inputs/digests.js";
import { expand } from "../../inputs/files.js";
import { nameFiles, refuseTwins } from "../../inputs/pairing.js";
import type { InputFile } from "../../text/input-file.js";
import { Problems } from "../../text/problems.js";
import type { Setup } from "../scorer.js";
import { walkThrough } from "./align/index.js";
import { requireTokens } from "./inspect.js";
import { planFile } from "./reading.js";
import type { NerSettings, Training } from "./settings.js";

/** The training data: one file for all parts, or one for each. */
export async function chooseTraining({ gold, filesOf, admit, problems }: Setup<unknown>): Promise<HashedPart[]> {
  const given = filesOf("train");
  if (given.length === 0) return [];
  const files = await expand(given);
  const named = nameFiles(files, files.length > 1 ? "train" : undefined, undefined);
  const forAll = files.length === 1 || (named.length === 1 && (gold.length === 1 || named[0].part === "train"));
  const chosen = forAll ? named : named.filter(({ part }) => gold.some((wanted) => wanted.part === part));
  const [first] = named;
  if (forAll && gold.length > 1 && gold.some(({ part }) => part === first.part)) {
    const message = `the training data is named after the part ${first.part}, but the gold has ${gold.length} parts. Give a folder with a file for each, or name one file for all train.conll.`;
    problems.error("missing-file", { file: first.file.name }, message);
  } else if (forAll && gold.length > 1) {
    problems.warn(
      "one-training-file",
      { file: first.file.name },
      `this one file is the training data of all ${gold.length} parts.`,
    );
  }
  refuseTwins(chosen, "of a name such as en_train.conll", problems);
  for (const { part } of forAll ? [] : gold) {
    if (chosen.some((file) => file.part === part)) continue;
    const message = `the training data has no file for the part ${part}. Add ${part}_train.conll, or give one file for all parts.`;
    problems.error("missing-file", { file: given[0].name }, message);
  }
  return chosen.map(({ part, file }) => ({ part, file: admit(file) }));
}

type TrainingFor = (part: string, problems: Problems) => Promise<{ training?: Training } | undefined>;

/** Gives each part's training data, or `undefined` if it has errors. Only the last file stays in memory. */
export function trainingReader(train: HashedPart[], settings: NerSettings): TrainingFor {
  let last: { file: InputFile; training?: Training; found: Problems } | undefined;
  return async (part, problems) => {
    const file = (train.length === 1 ? train[0] : train.find((each) => each.part === part))?.file;
    if (file === undefined) return {};
    if (file !== last?.file) {
      const found = new Problems();
      last = { file, found, training: await found.step((own) => readTraining(file, settings, own)) };
    }
    if (last.training !== undefined) return { training: last.training };
    problems.merge(last.found.log);
    return undefined;
  };
}

export async function readTraining(file: InputFile, settings: NerSettings, problems: Problems): Promise<Training> {
  const { walk, visitor } = await walkThrough(
    await planFile(file, "gold", settings),
    undefined,
    { problems },
    ({ aligned }) => ({
      training: new Map() as Training,
      visit() {
        const { gold } = aligned;
        for (let unit = 0; unit < aligned.size; unit++) {
          for (let span = gold.firstOf(unit); span < gold.lastOf(unit); span++) {
            const text = aligned.textOf(unit, gold, span);
            const seen = this.training.get(text) ?? { count: 0, label: gold.label[span], hasSeveralLabels: false };
            seen.count++;
            seen.hasSeveralLabels ||= seen.label !== gold.label[span];
            this.training.set(text, seen);
          }
        }
      },
    }),
  );
  if (!walk.hasWords && problems.errorCount === 0) requireTokens(file, problems);
  return visitor.training;
}
