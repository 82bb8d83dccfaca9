import { FILE_OPTIONS } from "../../shared/evaluation/options.js";
import type { Inputs } from "../../shared/evaluation/plan.js";
import { type Values, valuesFile } from "../../shared/inputs/values.js";
import { renderProblems } from "../../shared/render/terminal.js";
import { type InputFile, memoryFile } from "../../shared/text/input-file.js";
import type { Problem } from "../../shared/text/problems.js";
import { localFiles } from "../local-files.js";
import { checkedOptions, localExtras, withDatasetOptions } from "../local-inputs.js";
import { type PackedTags, tagsFile } from "./packed-tags.js";

/** What Python makes of an argument. */
export type Given = { path: string } | { values: Values } | PackedTags | { parts: Record<string, Given> };

/** `options` has the paths of the options that name a file, and `held` the values of those that were given in its place. */
export type Settings = {
  options: Record<string, unknown>;
  held: { noisy?: unknown[]; train?: Given; minScore?: object };
};

export async function filesOf(name: string, given: Given): Promise<InputFile[]> {
  if ("path" in given) return localFiles(given.path);
  if ("values" in given) return [valuesFile(name, given.values)];
  if ("packedTags" in given) return [tagsFile(name, given)];
  const files: InputFile[] = [];
  for (const [part, each] of Object.entries(given.parts)) {
    const found = await filesOf(part, each);
    // With an extension, a dot in the part's name stays in it.
    files.push(
      ...found.map((file) =>
        "path" in each ? { ...file, name: renamed(part, file.name) } : { ...file, name: `${part}.jsonl` },
      ),
    );
  }
  return files;
}

const renamed = (part: string, name: string): string => part + (/\.[^./]+(\.gz)?$/.exec(name)?.[0] ?? ".txt");

/** As the command does, it takes defaults from a `dataset.json` in the gold's folder. */
export async function settingsOf({ options: flags, held }: Settings, gold?: Given): Promise<Omit<Inputs, "gold">> {
  const options = await withDatasetOptions(gold && "path" in gold ? gold.path : undefined, checkedOptions(flags));
  const inHand = FILE_OPTIONS.filter((option) => option in held);
  const extras = await localExtras({ ...options, ...Object.fromEntries(inHand.map((option) => [option, undefined])) });
  return {
    options: { ...options, ...Object.fromEntries(inHand.map((option) => [option, option])) },
    extras: {
      ...extras,
      ...(held.noisy && { noisy: memoryFile("noisy", held.noisy.join("\n")) }),
      ...(held.minScore && { minScore: memoryFile("min_score", JSON.stringify(held.minScore)) }),
      ...(held.train && { train: await filesOf("train", held.train) }),
    },
  };
}

/** Files with errors. `report` is the report or the validation that lists them. */
export class InvalidRun extends Error {
  constructor(readonly report: { problems: Problem[] }) {
    super(renderProblems(report.problems.filter(({ severity }) => severity === "error")).trimEnd());
  }
}
