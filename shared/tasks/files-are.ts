import type { Task } from "./task.js";

/** What the files of a gold can be. A track is an evaluation of its own. Documents only count together. */
export const FILES_ARE = ["tracks", "documents"] as const;
export type FilesAre = (typeof FILES_ARE)[number];

const MOST_TRACKS = 20;
const SMALLEST_TRACK = 100;

/** A `Task.areDocuments` for units that are sentences: there are too many files to be tracks, and most are too small. */
export function areManyAndSmall(units: number[], fileCount: number): boolean {
  return fileCount > MOST_TRACKS && 2 * units.filter((count) => count < SMALLEST_TRACK).length > units.length;
}

/** The task as it applies to one gold. `units` has the number of units in each of the files that were read. */
export function taskForGold(task: Task, units: number[], fileCount: number, asked?: FilesAre): Task {
  const areDocuments = asked ? asked === "documents" : task.areDocuments?.(units, fileCount);
  return areDocuments ? withoutTracks(task) : task;
}

/** The same task for files that are documents: every score is of their pooled counts, and they are resampled together. */
export function withoutTracks(task: Task): Task {
  if (!task.hasTracks) return task;
  const metrics = Object.entries(task.namedMetrics).map(([name, { title, path }]) => [name, { title, path }]);
  return {
    ...task,
    filesAre: "documents",
    hasTracks: false,
    nouns: { ...task.nouns, part: ["file", "files"] },
    namedMetrics: Object.fromEntries(metrics),
  };
}
