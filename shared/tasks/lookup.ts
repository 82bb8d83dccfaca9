import { withoutTracks } from "./files-are.js";
import { TASKS } from "./index.js";
import type { Task } from "./task.js";

export type TaskName = (typeof TASKS)[number]["name"];

/** How a report, a comparison or a dataset names its task. */
export type TaskLabel = { task: TaskName; rules?: string; filesAre?: "documents" };

export const ALL_TASKS: readonly Task[] = TASKS;
const WITHOUT_TRACKS = new Map(ALL_TASKS.map((task) => [task, withoutTracks(task)]));
export const TASK_NAMES = [...new Set(TASKS.map(({ name }) => name))];

export function labelOf({ name, rules, filesAre }: Task): TaskLabel {
  return { task: name as TaskName, ...(rules !== undefined && { rules }), ...(filesAre && { filesAre }) };
}

/** What has no task has no scores either, so the first task's words do for it. */
export function taskOf({ task, rules, filesAre }: Omit<TaskLabel, "task"> & { task: string | null }): Task {
  const found = task === null ? ALL_TASKS[0] : ALL_TASKS.find((known) => known.name === task && known.rules === rules);
  if (found === undefined) throw new RangeError(`The task ${rules ?? task} is of a later release.`);
  return filesAre ? (WITHOUT_TRACKS.get(found) as Task) : found;
}
