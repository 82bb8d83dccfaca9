import { json, text } from "node:stream/consumers";
import type * as z from "zod";
import { blindGold } from "../../../evaluation/blind.js";
import { decodeEvidence, encodeEvidence } from "../../../evaluation/evidence.js";
import { inspectGold } from "../../../evaluation/inspect.js";
import { hashed } from "../../../inputs/digests.js";
import type { InputFile } from "../../../text/input-file.js";
import { InputError, placeText, quote } from "../../../text/problems.js";
import { checkBlind, packInput } from "../blind-input.js";
import { datasetInputs } from "../dataset-files.js";
import type { Submission } from "../records/submissions.js";
import { testTrack, withTies } from "../results/paired-tests.js";
import { boardsOf, type Entry } from "../results/standings.js";
import { definitionSchema } from "../schema/definition.js";
import { type Board, type Results, resultsSchema, type Standing } from "../schema/results.js";
import { scoreChecked } from "../score-checked.js";
import {
  ARCHIVE_FILES,
  type ArchivedSubmission,
  archivedTeamsSchema,
  GOLD_FOLDER,
  submissionFolder,
} from "./layout.js";

/** `faults` is empty if the archive is whole, and its files give the published results. */
export type Verdict = { faults: string[]; results?: Results; scored: number };

/** Sums in another order, or another machine's `exp`, may differ in their last digits. */
const TOLERANCE = 1e-9;

/** Scores an archive's submissions against its gold, and works the results out from nothing but those. */
export async function verifyArchive(files: InputFile[]): Promise<Verdict> {
  const byName = new Map(files.map((file) => [file.name, file]));
  const absent = Object.values(ARCHIVE_FILES).filter((name) => !byName.has(name));
  if (absent.length > 0)
    return { faults: [`It lacks ${absent.join(", ")}, so it is no archive of a contest.`], scored: 0 };
  const open = (name: string): AsyncIterable<Uint8Array> => (byName.get(name) as InputFile).open();
  const damage = await checksumFaults(byName, await text(open(ARCHIVE_FILES.checksums)));
  if (damage.length > 0) return { faults: damage, scored: 0 };

  async function read<T>(name: string, schema: z.ZodType<T>): Promise<T> {
    const parsed = schema.safeParse(await json(open(name)).catch(() => undefined));
    if (parsed.success) return parsed.data;
    throw new InputError("bad-archive", { file: name }, "it is not as this release writes it. Try a later release.");
  }
  const results = await read(ARCHIVE_FILES.results, resultsSchema);
  const { phases } = await read(ARCHIVE_FILES.definition, definitionSchema);
  const teams = await read(ARCHIVE_FILES.teams, archivedTeamsSchema);
  const phase = phases.find(({ name }) => name === results.phase);
  if (!phase) return { faults: [`The definition has no phase ${quote(results.phase)}.`], scored: 0 };
  const inFolder = (folder: string): InputFile[] =>
    files
      .filter(({ name }) => name.startsWith(folder))
      .map((file) => ({ ...file, name: file.name.slice(folder.length) }));
  const inputs = await datasetInputs(inFolder(GOLD_FOLDER));
  const { signature, parts } = await inspectGold(inputs);
  const blind = await blindGold(inputs);
  if ("problems" in blind)
    return { faults: blind.problems.map((problem) => `${placeText(problem)}: ${problem.message}`), scored: 0 };
  const input = await packInput(blind, inFolder(GOLD_FOLDER));
  const gold = { ...blind, parts: parts.map(({ part }) => part) };

  const counts = new Map<string, Uint8Array>();
  const entries: Entry[] = [];
  for (const { submissions, ...team } of teams) {
    entries.push({ team, submissions: submissions.map(restored) });
    for (const submission of entries[entries.length - 1].submissions.filter((_, at) => submissions[at].scored)) {
      const predictions = inFolder(submissionFolder(submission.id));
      const checked = {
        ...(await checkBlind(input, predictions, { tracks: phase.tracks, metric: phase.metric })),
        tried: submission.check?.parts ?? [],
      };
      const { score, evidence } = await scoreChecked(
        { ...inputs, predictions, skipInterval: true },
        gold,
        phase,
        checked,
      );
      submission.score = { basis: "", result: "", ...score };
      if (evidence) counts.set(submission.id, encodeEvidence(evidence));
    }
  }
  const field = { phase, parts: gold.parts, entries };
  const boards = await withTies(field, boardsOf(field), (track) =>
    testTrack(field, track, async ({ id }) => decodeEvidence(counts.get(id) as Uint8Array)),
  );

  const faults = boardFaults(results.boards, boards);
  const [[rules, ...reading], [ownRules, ...ownReading]] = [results.signature, signature].map((each) =>
    each.split("|"),
  );
  // An archive from other scoring rules holds if today's give the same figures.
  if (faults.length > 0 && rules !== ownRules)
    faults.push(
      `It was scored under the rules ${rules}, and this release has ${ownRules}. Try a release with its rules.`,
    );
  if (!isSame(reading, ownReading)) {
    faults.unshift(
      `The results are signed ${results.signature}, but this release and the archive's gold give ${signature || "none"}.`,
    );
  }
  return { faults, results, scored: counts.size };
}

const restored = ({ parts, ...kept }: ArchivedSubmission): Submission => ({
  ...{ team: "", folder: "", files: [], queuedAt: kept.submittedAt },
  ...kept,
  check: { parts, problems: [] },
});

async function checksumFaults(files: Map<string, InputFile>, list: string): Promise<string[]> {
  const listed = new Map(
    [...list.matchAll(/^([0-9a-f]{64}) {2}([^\n]+)$/gm)].map(([, digest, name]) => [name, digest]),
  );
  const faults = [...listed.keys()].filter((name) => !files.has(name)).map((name) => `${name} is missing.`);
  for (const [name, file] of files) {
    if (name === ARCHIVE_FILES.checksums) continue;
    if (!listed.has(name)) faults.push(`${name} has been added: it has no checksum.`);
    else if ((await hashed(file).digest()) !== listed.get(name))
      faults.push(`${name} has been changed: its checksum is wrong.`);
  }
  return faults;
}

const isSame = (a: unknown, b: unknown): boolean =>
  typeof a === "number" && typeof b === "number"
    ? Math.abs(a - b) <= TOLERANCE
    : JSON.stringify(a) === JSON.stringify(b);

function boardFaults(published: Board[], found: Board[]): string[] {
  const byPlace = (boards: Board[]): Map<string, Standing> =>
    new Map(
      boards.flatMap(({ part, items }) =>
        items.map((item) => [`${part ?? "Overall"}, ${quote(item.participant)}`, item]),
      ),
    );
  const [claimed, worked] = [byPlace(published), byPlace(found)];
  return [...new Set([...claimed.keys(), ...worked.keys()])].flatMap((place) => {
    const [a, b] = [claimed.get(place), worked.get(place)];
    if (!a || !b)
      return [
        `${place}: ${a ? "it is published, but the files give no score" : "it has a score, but is not published"}.`,
      ];
    return (Object.keys({ ...a, ...b }) as (keyof Standing)[])
      .filter((name) => !isSame(a[name], b[name]))
      .map(
        (name) =>
          `${place}: its ${name} is published as ${JSON.stringify(a[name])}, but the files give ${JSON.stringify(b[name])}.`,
      );
  });
}
