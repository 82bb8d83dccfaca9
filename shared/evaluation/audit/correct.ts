import { nameFiles } from "../../inputs/pairing.js";
import type { Correction } from "../../tasks/review/reviewer.js";
import { GOLD_CHANGED } from "../../tasks/review/rewrite.js";
import { type InputFile, memoryFile } from "../../text/input-file.js";
import { type Problem, Problems } from "../../text/problems.js";
import type { Options } from "../options.js";
import type { Inputs } from "../plan.js";
import { planReview, readParts } from "../review.js";
import { UnitView } from "../unit-view.js";
import type { Suspect } from "./schema.js";

export type Accepted = Pick<Suspect, "id" | "part" | "change">;

export type CorrectedFile = {
  part: string;
  name: string;
  bytes: Uint8Array;
  isChanged: boolean;
  /** Whether it is now JSON Lines, with only what scoring reads of the old file. */
  isConverted: boolean;
};

export type Corrected = {
  valid: boolean;
  problems: Problem[];
  /** The whole gold, unpacked. */
  files: CorrectedFile[];
  /** Those to read it with. */
  options: Options;
  /** The ids of the corrections that the files hold. */
  applied: string[];
  skipped: { id: string; reason: string }[];
};

/** The gold with the accepted suspects' changes. One that cannot be made for certain is skipped, with the reason. */
export async function correctGold(inputs: Inputs, accepted: Accepted[]): Promise<Corrected> {
  const problems = new Problems();
  let { options = {} } = inputs;
  const invalid = (): Corrected => ({
    valid: false,
    problems: problems.list(),
    files: [],
    options: inputs.options ?? {},
    applied: [],
    skipped: [],
  });
  const review = await planReview(inputs, undefined, problems);
  const parts = review && (await readParts(review, problems));
  if (review === undefined || parts === undefined) return invalid();

  const byId = new Map(accepted.map((suspect) => [suspect.id, suspect]));
  const skipped = new Map([...byId.keys()].map((id) => [id, GOLD_CHANGED]));
  const files: CorrectedFile[] = [];
  const allFiles = review.gold.map(({ file }) => file);
  for (const [at, { part, corpus }] of parts.entries()) {
    const hashes: string[] = [];
    const hashOf = (unit: number): string => (hashes[unit] ??= new UnitView({ part, corpus }, unit).hash);
    const corrections = [...byId.values()].flatMap(({ id, change, ...suspect }): Correction[] => {
      const isHere = (suspect.part === part || parts.length === 1) && change.unit >= 0 && change.unit < corpus.size;
      return isHere && hashOf(change.unit) === change.text ? [{ ...change, id }] : [];
    });
    const { file } = review.gold[at];
    // Its warnings are those of the first reading.
    const own = new Problems();
    const written = await own.step((each) => review.reviewer.correct(file, corrections, each, allFiles));
    if (written === undefined) {
      problems.merge(own.log);
      return invalid();
    }
    for (const { id } of corrections) skipped.delete(id);
    for (const [id, reason] of written.skipped) skipped.set(id, reason);
    const isConverted = written.newOptions !== undefined;
    const isChanged = corrections.some(({ id }) => !skipped.has(id));
    files.push({ part, name: nameOf(file, part, isConverted, options), bytes: written.bytes, isConverted, isChanged });
    const entries = Object.entries({ ...options, ...written.newOptions });
    options = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (files.some(({ isConverted }) => isConverted) && files.some(({ isConverted }) => !isConverted)) {
    // The options of a converted file must suit the others too.
    const again = await planReview({ ...inputs, options, gold: goldOf({ files }) }, undefined, problems);
    if (!(again && (await readParts(again, problems)))) return invalid();
  }
  return {
    valid: true,
    problems: problems.list(),
    files,
    options,
    applied: [...byId.keys()].filter((id) => !skipped.has(id)),
    skipped: [...skipped].map(([id, reason]) => ({ id, reason })),
  };
}

/** The options that differ for a corrected gold. One that it lacks is `null`. */
export function changedOptions(
  old: Record<string, unknown> = {},
  next: Record<string, unknown>,
): Record<string, unknown> {
  const changed = Object.keys({ ...old, ...next }).filter((name) => old[name] !== next[name]);
  return Object.fromEntries(changed.map((name) => [name, next[name] ?? null]));
}

export const goldOf = ({ files }: Pick<Corrected, "files">): InputFile[] =>
  files.map(({ name, bytes }) => memoryFile(name, bytes));

/** The file's name outside any archive, with the ending of its new format, as far as it then still names its part. */
function nameOf(file: InputFile, part: string, isConverted: boolean, { split, goldFiles }: Options): string {
  const unpacked = file.name.replace(/^.*\.zip\//i, "").replace(/\.gz$/i, "");
  const converted = [`${unpacked.replace(/(\.[^./]*|\/)$/, "")}.jsonl`, `${part}.jsonl`];
  const names = [...(isConverted ? converted : []), unpacked];
  return names.find((name) => nameFiles([{ ...file, name }], split, goldFiles)[0]?.part === part) ?? names[0];
}
