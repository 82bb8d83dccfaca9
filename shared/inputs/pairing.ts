import type { InputFile } from "../text/input-file.js";
import type { Problems } from "../text/problems.js";
import { listed } from "../text/problems.js";
import { areDocuments, JOINED, joinFiles } from "./documents.js";
import { filePattern, foldersOf, normalPart, parseFileName, partInName, SPLITS } from "./file-names.js";

const MAX_PARTS = 2000;

/** A gold file, unpacked. */
export type GoldPart = { part: string; file: InputFile };

/** A prediction file, unpacked, with the part that its name pairs it with, if any. */
export type PredictionFile = { part?: string; file: InputFile };

/** The options that choose among files. */
type Options = { parts?: string[]; split?: string; goldFiles?: string; predFiles?: string };

export type GoldChoice = {
  /** The parts that count, in name order. */
  parts: GoldPart[];
  /** Parts of the gold that the `parts` option leaves out. */
  excluded: Set<string>;
  /** Parts that it names and the gold lacks. */
  missing: string[];
};

/** The files of the chosen split and pattern, each with the part that its name gives. */
export function nameFiles(files: InputFile[], split: string | undefined, pattern: string | undefined): GoldPart[] {
  const match = pattern === undefined ? (): { part?: string } => ({}) : filePattern(pattern);
  const wanted = split && normalPart(split);
  return files.flatMap((file) => {
    const name = parseFileName(file.name, split);
    const matched = match(file.name);
    const otherSplit = wanted !== undefined && name.split !== undefined && name.split !== wanted;
    return matched === undefined || otherSplit ? [] : [{ part: matched.part ?? name.part, file }];
  });
}

/** Whether the file has no split in its name, and lies in the folder of another split than the one that is wanted. */
function isElsewhere({ name }: InputFile, split: string | undefined): boolean {
  if (split === undefined || parseFileName(name, split).split !== undefined) return false;
  const wanted = normalPart(split);
  return (foldersOf(name).find((folder) => folder === wanted || SPLITS.includes(folder)) ?? wanted) !== wanted;
}

export function chooseGold(files: InputFile[], options: Options, problems: Problems): GoldChoice {
  const named = nameFiles(
    files.filter((file) => isPart(file) && !isElsewhere(file, options.split)),
    options.split,
    options.goldFiles,
  );
  const wanted = new Set(options.parts?.map(normalPart) ?? named.map(({ part }) => part));
  const parts = named
    .filter(({ part }) => wanted.has(part))
    .sort((a, b) => (a.part < b.part ? -1 : a.part > b.part ? 1 : 0));
  const present = new Set(named.map(({ part }) => part));
  const missing = [...wanted].filter((part) => !present.has(part));
  refuseTwins(parts, "goldFiles (--gold-files)", problems);
  if (missing.length > 0) {
    const has = present.size === 0 ? "none" : listed([...present]);
    problems.error(
      "missing-gold",
      { file: "gold" },
      `the parts option names ${listed(missing)}, but the gold's parts are ${has}. Add their files, or change the option.`,
    );
  } else if (parts.length > MAX_PARTS) {
    const message = `the gold has ${parts.length} parts, and the limit is ${MAX_PARTS}. Join some files, or split the dataset.`;
    problems.error("too-large", { file: "gold" }, message);
  } else if (parts.length === 0) {
    problems.error("no-gold", { file: "gold" }, noFiles("gold", files, "goldFiles"));
  }
  return { parts, missing, excluded: new Set([...present].filter((part) => !wanted.has(part))) };
}

/** A dataset keeps its options, and the files that they name, beside its parts. */
function isPart({ name }: InputFile): boolean {
  return !/(^|\/)dataset\.json$|(^|\.zip\/)extra\//.test(name);
}

/** Where one side is a file for each document, and the other is one file that none of those is named for, they are one part. */
export async function joinDocuments(
  gold: GoldChoice,
  predictions: InputFile[],
  { split, predFiles }: Options,
): Promise<[GoldChoice, InputFile[]]> {
  const files = nameFiles(predictions, split, predFiles).map(({ file }) => file);
  const parts = [...gold.parts.map(({ part }) => part), ...gold.excluded];
  const named = files.filter(({ name }) => partInName(name, parts) !== undefined).length;
  if (named === 1 || gold.excluded.size > 0) return [gold, predictions];
  if (parts.length === 1 && (await areDocuments(files))) return [gold, [joinFiles(files)]];
  const documents = gold.parts.map(({ file }) => file);
  const isJoined = files.length === 1 && (await areDocuments(documents));
  return [isJoined ? { ...gold, parts: [{ part: JOINED, file: joinFiles(documents) }] } : gold, predictions];
}

export function choosePredictions(
  files: InputFile[],
  gold: GoldChoice,
  options: Options & { pairsByContent?: boolean },
  problems: Problems,
): PredictionFile[] {
  const known = new Set([...gold.parts.map(({ part }) => part), ...gold.excluded]);
  const named = nameFiles(files, options.split, files[0]?.name === JOINED ? undefined : options.predFiles);
  if (named.length === 0)
    problems.error("no-predictions", { file: "predictions" }, noFiles("prediction", files, "predFiles"));
  const candidates = named
    .map(({ part, file }) => ({
      file,
      byName: known.has(part),
      part: [part, ...foldersOf(file.name)].find((name) => known.has(name)),
    }))
    .filter(({ part }) => part === undefined || !gold.excluded.has(part));
  // A folder only chooses between rivals here, since a training job may write its test predictions under train/.
  const placed = new Set(candidates.filter(({ file }) => !isElsewhere(file, options.split)).map(({ part }) => part));
  const found = candidates.filter(({ part, file }) => !placed.has(part) || !isElsewhere(file, options.split));
  if (named.length === 1 && found.length === 1 && gold.parts.length === 1)
    return [{ part: gold.parts[0].part, file: found[0].file }];

  const sharers = groupByPart(found);
  // Files that only share a folder pair by their content, where the task can do that.
  const chosen = found.map(({ file, byName, part }) =>
    options.pairsByContent && !byName && (sharers.get(part ?? "")?.length ?? 0) > 1 ? { file } : { file, part },
  );
  const paired = options.pairsByContent ? chosen : withHeldNames(chosen, known, gold.excluded);
  refuseTwins(paired, "predFiles (--pred-files)", problems);
  return paired;
}

/** A part that has no file yet takes those whose names merely hold its own. */
function withHeldNames(files: PredictionFile[], parts: Set<string>, excluded: Set<string>): PredictionFile[] {
  const taken = new Set(files.map(({ part }) => part));
  return files.flatMap(({ part, file }) => {
    const held = part === undefined ? partInName(file.name, parts) : undefined;
    if (held !== undefined && excluded.has(held)) return [];
    return [{ part: taken.has(held) ? part : (part ?? held), file }];
  });
}

function groupByPart(files: PredictionFile[]): Map<string, InputFile[]> {
  const groups = new Map<string, InputFile[]>();
  for (const { part, file } of files) {
    if (part !== undefined && !groups.get(part)?.push(file)) groups.set(part, [file]);
  }
  return groups;
}

export function refuseTwins(files: PredictionFile[], patternOption: string, problems: Problems): void {
  for (const [part, twins] of groupByPart(files)) {
    const [first, second, ...others] = twins;
    if (second === undefined) continue;
    const names = `${first.name}${others.length === 0 ? " and" : ","} ${second.name}${others.length === 0 ? "" : ` and ${others.length} more`}`;
    const leavesOne = (split: string): boolean =>
      nameFiles(twins, split, undefined).filter(({ file }) => !isElsewhere(file, split)).length === 1;
    const isNamed = (split: string): boolean => twins.some(({ name }) => normalPart(name).includes(split));
    const splits = SPLITS.filter((split) => isNamed(split) && leavesOne(split)).reverse();
    const bySplit = splits.length > 0 ? `the option split (--split ${splits[0]}) or ` : "";
    const message = `${names} are for the same part, ${part}. Keep one, or choose with ${bySplit}the pattern ${patternOption}.`;
    const fixes = splits.map((split) => ({ label: `Take the ${split} files`, options: { split } }));
    problems.error("duplicate-part", { file: second.name }, message, fixes.length > 0 ? fixes : undefined);
  }
}

function noFiles(side: string, files: InputFile[], patternOption: string): string {
  if (files.length === 0) return `there is no ${side} file. Dot files, README, LICENSE and .md files are passed over.`;
  return `no ${side} file is left to read, of ${files.length} such as ${files[0].name}. Check the options split and ${patternOption}.`;
}
