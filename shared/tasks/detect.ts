import { expand } from "../inputs/files.js";
import type { InputFile } from "../text/input-file.js";
import { Problems } from "../text/problems.js";
import { headOf } from "./format.js";
import { ALL_TASKS } from "./lookup.js";
import type { Task } from "./task.js";
import { refuseUnread } from "./unread-formats.js";

/** The task of a file. `name` and `format` are the task's name and the file's format, where the user gave them. */
export async function detectTask(file: InputFile, name?: string, format?: string): Promise<Task> {
  const head = await headOf(file);
  const named = ALL_TASKS.filter((task) => name === undefined || task.name === name);
  const claimant =
    named.find((task) => task.claims?.(head)) ??
    named.find((task) => name !== undefined && task.claimsBlind?.(head)) ??
    named[0];
  if (format === undefined) {
    refuseUnread(head.name, head.rows, (await claimant.load()).FORMAT_NAMES);
    return claimant;
  }
  // A format that only one task reads says more than the file's head does.
  for (const task of [claimant, ...named]) {
    if ((await task.load()).FORMAT_NAMES?.includes(format.toLowerCase())) return task;
  }
  return claimant;
}

/** Blind gold in a format that two tasks share does not show its task, but the predictions do. */
export async function taskOfBlindGold(gold: InputFile, predictions: readonly InputFile[]): Promise<string | undefined> {
  const head = await headOf(gold);
  const names = ALL_TASKS.filter((task) => task.claimsBlind?.(head)).map(({ name }) => name);
  for (const file of names.length > 0 ? await expand(predictions) : []) {
    const task = await new Problems().attempt(() => detectTask(file));
    if (task && names.includes(task.name)) return task.name;
  }
  return undefined;
}
