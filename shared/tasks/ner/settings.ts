import { unpack } from "../../inputs/gzip.js";
import type { InputFile } from "../../text/input-file.js";
import { isJsonObject } from "../../text/json-value.js";
import { InputError, quote } from "../../text/problems.js";
import { readLines } from "../../text/scanner.js";
import type { Setup } from "../scorer.js";
import type { LabelSettings } from "./labels.js";
import { type MinScore, minScoreOf } from "./min-score.js";
import type { NerOptions } from "./options.js";

/** The options, with the files that they name already read. */
export type NerSettings = Omit<NerOptions, "labelMap" | "groups" | "minScore"> &
  LabelSettings & {
    /** The tags that numeric ids stand for. */
    tagList?: readonly string[];
    minScore?: MinScore;
    noisyIds?: ReadonlySet<string>;
    /** See `Setup`. */
    keepDoubts?: boolean;
  };

/** For each text that the training data marks as an entity: how often, and with which labels. */
export type Training = Map<string, { count: number; label: number; hasSeveralLabels: boolean }>;

export async function readSettings({ options, filesOf, admit, keepDoubts }: Setup<NerOptions>): Promise<NerSettings> {
  const { labels, groups, labelMap, minScore } = options;
  const fromFile = async <T>(option: string, read: (file: InputFile) => Promise<T>): Promise<T | undefined> => {
    const [file, second] = filesOf(option);
    if (second)
      throw new InputError("missing-file", { file: second.name }, `the ${option} option takes one file, not a folder.`);
    return file && read(admit(unpack(file)));
  };
  return {
    ...options,
    keepDoubts,
    labelMap: labelMap && new Map(Object.entries(labelMap)),
    tagList: Array.isArray(labels) ? labels : await fromFile("labels", readTagList),
    groups: typeof groups === "object" ? groupsByLabel(groups, "options") : await fromFile("groups", readGroups),
    noisyIds: await fromFile("noisy", readNoisyIds),
    minScore:
      typeof minScore === "number"
        ? minScoreOf(minScore, "options")
        : await fromFile("minScore", async (file) => minScoreOf(parseJson(file, await readLines(file)), file.name)),
  };
}

/** One id on each line. Whole `# id` headers work too, as `grep` gives them. */
async function readNoisyIds(file: InputFile): Promise<Set<string>> {
  const lines = await readLines(file);
  return new Set(lines.map((line) => line.replace(/^#[ \t]+id[ \t]+([^ \t]+).*/, "$1").replace(/^"(.*)"$/, "$1")));
}

/** One tag on each line, a JSON array, or a model's `config.json` with `id2label`. */
async function readTagList(file: InputFile): Promise<string[]> {
  const lines = await readLines(file);
  if (!/^(\{|\[\s*")/.test(lines.slice(0, 2).join(""))) return lines;
  const json = parseJson(file, lines);
  const byId = isJsonObject(json) ? (json.id2label ?? json) : json;
  const ids = typeof byId === "object" && byId !== null ? Object.keys(byId) : [];
  const tags = ids.map((_, id) => (byId as Record<number, unknown>)[id]);
  if (tags.length > 0 && tags.every((tag) => typeof tag === "string")) return tags;
  const message = "this is no list of tags. Give one tag on each line, a JSON array, or a config.json with id2label.";
  throw new InputError("bad-label-list", { file: file.name }, message);
}

async function readGroups(file: InputFile): Promise<Map<string, string>> {
  const json = parseJson(file, await readLines(file));
  return groupsByLabel(isJsonObject(json) && isJsonObject(json.groups) ? json.groups : json, file.name);
}

/** Turns `{ group: [label, …] }` round. */
function groupsByLabel(groups: unknown, file: string): Map<string, string> {
  const refuse = (reason: string): InputError =>
    new InputError("bad-groups", { file }, `${reason}. Give each label once, as in {"Person": ["Artist", "Athlete"]}.`);
  if (!isJsonObject(groups)) throw refuse("the groups are not a JSON object");
  const byLabel = new Map<string, string>();
  for (const [group, labels] of Object.entries(groups)) {
    if (!Array.isArray(labels) || /\p{Cc}/u.test(group)) throw refuse(`${quote(group)} is not a group of labels`);
    for (const label of labels.map(String)) {
      if (byLabel.has(label)) throw refuse(`the label ${quote(label)} is listed twice`);
      byLabel.set(label, group);
    }
  }
  return byLabel;
}

function parseJson(file: InputFile, lines: string[]): unknown {
  try {
    return JSON.parse(lines.join("\n"));
  } catch (error) {
    const message = `the file is not valid JSON (${(error as SyntaxError).message}).`;
    throw new InputError("bad-json", { file: file.name }, message, { cause: error });
  }
}
