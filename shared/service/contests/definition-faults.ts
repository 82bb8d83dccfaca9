import { headlineMetric, isMetric } from "../../evaluation/metrics.js";
import type { Storage } from "../../storage/storage.js";
import type { Table } from "../../storage/table.js";
import { taskOf } from "../../tasks/lookup.js";
import { type Problem, placeText, quote } from "../../text/problems.js";
import { goldPrefix, nameFault } from "../layout.js";
import { currentGold } from "../pipeline/gold.js";
import { knownGold } from "./datasets.js";
import { goldProblems, prepareAtOnce } from "./jobs/gold.js";
import { type Contest, publicationsOf } from "./records/contests.js";
import { listSubmissions } from "./records/submissions.js";
import {
  CONTEST_LIMITS,
  type DefinitionRequest,
  definitionSchema,
  type Phase,
  phaseFields,
} from "./schema/definition.js";
import { badSetting, parseSettings, settingsRefusal } from "./settings.js";
import { type Clash, describeClash, forbiddenClashes } from "./shared-gold.js";

export async function validDefinition(storage: Storage, given: unknown): Promise<DefinitionRequest> {
  const { data, faults } = parseSettings(definitionSchema, given, "definition");
  // The datasets are looked at even beside other faults, so that one reply names them all.
  const { phases } = Object(given);
  for (const [at, phase] of (Array.isArray(phases) ? phases : []).slice(0, CONTEST_LIMITS.phases).entries()) {
    const found = await datasetFaults(storage, Object(phase));
    faults.push(...found.map((fault) => ({ ...fault, file: `phases.${at}.${fault.file}` })));
  }
  if (data && faults.length === 0) return data;
  throw settingsRefusal(400, "The definition is wrong.", faults);
}

async function datasetFaults(storage: Storage, phase: Record<string, unknown>): Promise<Problem[]> {
  const { dataset, metric, tracks } = phase;
  if (typeof dataset !== "string" || dataset === "") return [];
  const gold = nameFault("dataset", dataset) ? undefined : await currentGold(storage.objects, dataset);
  if (!gold?.files.length)
    return [badSetting("dataset", `There is no gold in ${quote(goldPrefix(dataset))}. Upload it first.`)];
  const { label, parts } = await knownGold(storage, { dataset });
  const task = label.task && taskOf(label);
  const faults: Problem[] = [];
  if (task && typeof metric === "string" && !isMetric(task, metric)) {
    const advice = `Give ${headlineMetric(task)}, or a path in the scores.`;
    faults.push(badSetting("metric", `There is no metric ${quote(metric)}. ${advice}`));
  }
  if (tracks === true && parts.length > CONTEST_LIMITS.tracks) {
    const limit = `the limit is ${CONTEST_LIMITS.tracks} tracks`;
    faults.push(badSetting("tracks", `The dataset has ${parts.length} parts, and ${limit}.`));
  }
  const classes = phaseFields.shape.classes.safeParse(phase.classes).data;
  const ofGold = goldProblems(await prepareAtOnce(storage.objects, gold), { classes }).map((problem) =>
    problem.file !== "classes"
      ? badSetting("dataset", `The gold cannot serve a contest. ${placeText(problem)}: ${problem.message}`)
      : badSetting(problem.file, problem.message),
  );
  return [...faults, ...ofGold];
}

/** Refuses a change that would lose submissions, or give scores on gold that is still contested. */
export async function refuseUnsafe(
  storage: Storage,
  old: Contest | undefined,
  next: Contest,
  now: string,
): Promise<void> {
  const faults = [
    ...(old ? await losses(storage.table, old, next.definition.phases) : []),
    ...(await newClashes(storage, old, next, now)),
  ];
  if (faults.length > 0) throw settingsRefusal(409, "The definition cannot be used.", faults);
}

/** Submissions were checked and counted under their phase's name and `tracks`, which must therefore stay. */
async function losses(table: Table, old: Contest, phases: Phase[]): Promise<Problem[]> {
  const faults: Problem[] = [];
  for (const { name, tracks } of old.definition.phases) {
    const at = phases.findIndex((phase) => phase.name === name);
    if (phases[at]?.tracks === tracks) continue;
    const submissions = await listSubmissions(table, { contest: old.name, phase: name });
    if (submissions.length + publicationsOf(old, name).length === 0) continue;
    const [path, change] =
      at < 0 ? ["phases", "it cannot be removed or renamed"] : [`phases.${at}.tracks`, "its tracks cannot change"];
    faults.push(
      badSetting(path, `The phase ${name} has submissions or results, so ${change}. Close it, and add another.`),
    );
  }
  return faults;
}

/** A clash that is stored already does not stand in the way of other changes. */
async function newClashes(storage: Storage, old: Contest | undefined, next: Contest, now: string): Promise<Problem[]> {
  const idOf = ({ scoring, contested }: Clash): string =>
    [scoring, contested].map(({ contest, phase }) => `${contest}/${phase.name}/${phase.dataset}`).join();
  const known = new Set((old ? await forbiddenClashes(storage, old, now) : []).map(idOf));
  return (await forbiddenClashes(storage, next, now))
    .filter((clash) => !known.has(idOf(clash)))
    .map((clash) => {
      const own = clash.scoring.contest === next.name ? clash.scoring : clash.contested;
      return badSetting(`phases.${next.definition.phases.indexOf(own.phase)}.dataset`, describeClash(clash));
    });
}
