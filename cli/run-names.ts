import { existsSync, statSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import { systemsOf } from "../shared/evaluation/systems.js";
import { terminalText } from "../shared/render/terminal.js";
import { finalRuns } from "../shared/service/queries/seeds.js";
import type { Tags } from "../shared/service/schema.js";
import { listed } from "../shared/text/problems.js";
import { readJsonObject } from "./local-inputs.js";

/** `label` is the group where the argument itself gives one. */
export type NamedRun = { path: string; name: string; group: string; label?: string; tags: Tags };

const SEED = /(^|[-_./])seed[-_=]?\d+/i;

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
const withoutExtension = (path: string): string => path.replace(/(\.pred)?\.[a-z][a-z0-9]*(\.gz)?$/i, "");

/** The name of a run that has no others to be told from. Standard input has none. */
export const loneRunName = (path: string): string =>
  path === "-" ? "" : basename(isFolder(path) ? resolve(path) : withoutExtension(path));

/**
 * Names runs by what their paths do not share. A run's group is given as `GROUP=PATH`, or by the `group` in the
 * `<run>.tags.json` beside it, or else is its name without a seed (`kb-seed1`, `kb/seed_42`).
 */
export async function nameRuns(args: string[]): Promise<NamedRun[]> {
  const given = args.map((arg) => {
    const [, group, path = arg] = (!existsSync(arg) && /^([^=]+)=(.+)$/.exec(arg)) || [];
    const whole = resolve(path);
    return { path, group, whole, stem: isFolder(whole) ? whole : withoutExtension(whole) };
  });
  // Two files that differ only in their extension keep it.
  const distinct = new Set(given.map(({ stem }) => stem)).size === new Set(given.map(({ whole }) => whole)).size;
  const paths = given.map(({ stem, whole }) => (distinct ? stem : whole).split(sep));
  const shared = (at: number): boolean => paths.every((path) => path.length > 1 && path.at(at) === paths[0].at(at));
  // The folder above a bare seed names the system, so it stays.
  const isAboveSeed = (): boolean => paths.some((path) => path[1].replace(SEED, "") === "");
  while (shared(0) && !isAboveSeed()) for (const path of paths) path.shift();
  while (shared(-1)) for (const path of paths) path.pop();

  const runs: NamedRun[] = [];
  for (const [at, { path, group, stem }] of given.entries()) {
    const name = paths[at].join("/");
    const tags = (existsSync(`${stem}.tags.json`) ? await readJsonObject(`${stem}.tags.json`) : {}) as Tags;
    runs.push({
      path,
      name,
      tags,
      label: group,
      group: group ?? String(tags.group ?? (name.replace(SEED, "") || name)),
    });
  }
  return runs;
}

/** Leaves out the earlier checkpoints of each system's seeds, and says so. */
export function withoutCheckpoints(runs: NamedRun[]): NamedRun[] {
  const finals = new Set(systemsOf(runs).flatMap((system) => finalRuns(system.runs)));
  const earlier = runs.filter((run) => !finals.has(run)).map(({ name }) => name);
  if (earlier.length > 0) {
    console.error(terminalText(`Only the last step of each seed counts, which leaves out ${listed(earlier)}.`));
  }
  return runs.filter((run) => finals.has(run));
}
