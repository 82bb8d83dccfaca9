import { type Agreement, agree as agreeOn } from "./evaluation/agree/agree.js";
import { audit as auditRuns } from "./evaluation/audit/audit.js";
import { type Accepted, type Corrected, correctGold } from "./evaluation/audit/correct.js";
import type { Audit, Suspect } from "./evaluation/audit/schema.js";
import { compareSystems } from "./evaluation/compare.js";
import { evaluate, type RunInputs } from "./evaluation/evaluate.js";
import { type Validation, validate as validateFiles } from "./evaluation/inspect.js";
import type { Scope } from "./evaluation/metrics.js";
import { FILE_OPTIONS, type FileOption, parseOptions, type Options as Settings } from "./evaluation/options.js";
import type { Comparison, Report } from "./evaluation/schema.js";
import { type Showing, show as showFiles } from "./evaluation/show.js";
import type { System } from "./evaluation/systems.js";
import { chooseThresholds, type Goal, scoreForThresholds, type Thresholds } from "./evaluation/thresholds.js";
import { normalPart } from "./inputs/file-names.js";
import { type TagArrays, type Values, valuesFile } from "./inputs/values.js";
import type { Side } from "./tasks/scorer.js";
import { type InputFile, memoryFile } from "./text/input-file.js";

export type { CorefudScores } from "./tasks/coref/corefud/schema.js";
export type { CorefScores } from "./tasks/coref/schema.js";
export type { NerScores } from "./tasks/ner/schema.js";
export type { Problem } from "./text/problems.js";
export type { Agreement, Audit, Comparison, Corrected, InputFile, Report, Showing, Suspect, Thresholds, Validation };

/**
 * A file's text or bytes, a file or several (gzip and zip too), or values: for each sentence or document its tags,
 * spans, clusters or whole record. Never a path.
 */
export type Input = string | Uint8Array | InputFile | readonly InputFile[] | TagArrays | Values;

/** The options of `spantally score`, in camelCase. Those that name a file take its contents. */
export type Options = Omit<Settings, FileOption> & {
  noisy?: string | Uint8Array | InputFile;
  train?: Input;
  labels?: readonly string[];
  groups?: Record<string, readonly string[]>;
  /** A number, what `thresholds` gives, or the contents of the file that `spantally thresholds` writes. */
  minScore?: number | Thresholds | string | Uint8Array | InputFile;
};

/** Scores predictions. A bad input gives a report whose status is `invalid`; a wrong option throws `TypeError`. */
export async function score(gold: Input, predictions: Input, options: Options = {}): Promise<Report> {
  return (
    await evaluate({
      ...inputsOf(options),
      predictions: filesOf("predictions", predictions),
      gold: filesOf("gold", gold),
      skipMisses: true,
    })
  ).report;
}

/** Checks predictions on their own, or against gold that may have only its tokens. */
export async function validate(
  predictions: Input,
  { gold, ...options }: Options & { gold?: Input } = {},
): Promise<Validation> {
  return validateFiles({
    ...inputsOf(options),
    predictions: filesOf("predictions", predictions),
    gold: gold === undefined ? undefined : filesOf("gold", gold),
  });
}

/** Says how a file is read, and gives its first entities or chains. */
export async function show(input: Input, { side, ...options }: Options & { side?: Side } = {}): Promise<Showing> {
  return showFiles({ ...inputsOf(options), files: filesOf("input", input) }, side);
}

/** The runs of one system, which differ in their training seed. */
export type Seeds = { seeds: readonly Input[] };

/** A paired comparison of two runs, or of two systems over their seeds. Throws where a run has no such score. */
export async function compare(
  gold: Input,
  a: Input | Seeds,
  b: Input | Seeds,
  { metric, part, ...options }: Options & Scope = {},
): Promise<Comparison> {
  const system = async (name: string, given: Input | Seeds): Promise<System> => {
    const seeds = (given as Partial<Seeds> | null)?.seeds;
    if (seeds?.length === 0) throw new TypeError(`${name} has no seeds.`);
    const runs: System["runs"] = [];
    for (const [at, input] of (seeds ?? [given as Input]).entries()) {
      const files = { gold: filesOf("gold", gold), predictions: filesOf("predictions", input) };
      runs.push({
        name: seeds ? `${name}${at + 1}` : name,
        ...(await evaluate({ ...inputsOf(options), ...files, skipInterval: true })),
      });
    }
    return { name, runs };
  };
  return compareSystems(await system("a", a), await system("b", b), { metric, part: part && normalPart(part) });
}

/**
 * Chooses the least confidence to keep, on development data. `minScore` takes the result. Throws where the
 * files have errors, or no threshold has what is asked for.
 */
export async function thresholds(
  gold: Input,
  predictions: Input,
  { metric, minRecall, minPrecision, perClass, ...options }: Omit<Options, "minScore"> & Goal = {},
): Promise<Thresholds> {
  const goal = { metric, minRecall, minPrecision, perClass };
  const files = { gold: filesOf("gold", gold), predictions: filesOf("predictions", predictions) };
  return chooseThresholds(await scoreForThresholds({ ...inputsOf(options), ...files }), goal);
}

/** Several runs or annotators by their names. In a list, each has its number from 1. */
export type Named<Each> = Readonly<Record<string, Each>> | readonly Each[];

const entriesOf = <Each>(named: Named<Each>): [string, Each][] =>
  Array.isArray(named) ? named.map((each, at) => [String(at + 1), each]) : Object.entries(named);

/**
 * Lists what the runs agree on against the gold, the most votes first, up to `limit` (1,000). The seeds of a system
 * vote once. A bad input gives the status `invalid`.
 */
export async function audit(
  gold: Input,
  named: Named<Input | Seeds> = [],
  { minVotes, limit, ...options }: Options & { minVotes?: number; limit?: number } = {},
): Promise<Audit> {
  const runs = entriesOf(named).flatMap(([voter, given]) => {
    const seeds = (given as Partial<Seeds> | null)?.seeds;
    return (seeds ?? [given as Input]).map((input, at) => ({
      name: seeds ? `${voter}/${at + 1}` : voter,
      voter,
      predictions: filesOf("predictions", input),
    }));
  });
  return auditRuns({ ...inputsOf(options), gold: filesOf("gold", gold), runs }, { minVotes, limit });
}

/** The gold's files with some suspects of its audit corrected. Those that cannot be are `skipped`, with the reason. */
export async function correct(gold: Input, accepted: readonly Accepted[], options: Options = {}): Promise<Corrected> {
  return correctGold({ ...inputsOf(options), gold: filesOf("gold", gold) }, [...accepted]);
}

/** How far two annotators or more agree, and where they do not. A bad input gives the status `invalid`. */
export async function agree(
  named: Named<Input>,
  { limit, ...options }: Options & { limit?: number } = {},
): Promise<Agreement> {
  const annotators = entriesOf(named).map(([name, input]) => ({ name, files: filesOf("annotations", input) }));
  return agreeOn({ ...inputsOf(options), annotators }, { limit });
}

function filesOf(name: string, input: Input): readonly InputFile[] {
  if (typeof input === "string" || input instanceof Uint8Array) return [memoryFile(name, input)];
  if (typeof input !== "object" || input === null) {
    throw new TypeError(`${name} must be text, bytes, files with a name and an open function, or a list of records.`);
  }
  const items: readonly unknown[] = Array.isArray(input) ? input : [input];
  const isFile = (item: unknown): item is InputFile => typeof (item as Partial<InputFile> | null)?.open === "function";
  if (items.length > 0 && items.every(isFile)) return items;
  if (items.some((item) => typeof item !== "object" || isFile(item))) {
    throw new TypeError(`${name} must be a list of files, a list of tags for each sentence, or a list of records.`);
  }
  return [valuesFile(name, input as Values)];
}

function inputsOf(given: Options): Pick<RunInputs, "options" | "extras"> {
  const values: Record<string, unknown> = { ...given };
  const extras: RunInputs["extras"] = {};
  for (const option of FILE_OPTIONS) {
    const value = given[option];
    const isSpeltOut = (option === "labels" || option === "groups") && typeof value !== "string";
    if (value === undefined || typeof value === "number" || isSpeltOut) continue;
    const isChosen = typeof value === "object" && value !== null && "threshold" in value;
    extras[option] = filesOf(option, isChosen ? JSON.stringify(value) : (value as Input));
    values[option] = option;
  }
  const parsed = parseOptions(values);
  if ("message" in parsed) throw new TypeError(parsed.message);
  return { options: parsed.options, extras };
}
