import { hashed } from "../../../inputs/digests.js";
import { zipped } from "../../../inputs/zip-writer.js";
import { sum } from "../../../statistics/ratios.js";
import type { Storage } from "../../../storage/storage.js";
import { type InputFile, memoryFile } from "../../../text/input-file.js";
import { manyAtOnce } from "../../concurrently.js";
import { LIMITS, sizeText } from "../../limits.js";
import { inputFile } from "../../pipeline/contents.js";
import { readAhead } from "../../read-ahead.js";
import { filesIn } from "../jobs/gold.js";
import type { Publication } from "../records/contests.js";
import { versionOf } from "../results/read.js";
import { renderOfficial } from "../results/render.js";
import { type Grounds, readGrounds } from "../results/snapshot.js";
import { isCurrent } from "../results/standings.js";
import { testedBoards } from "../results/ties.js";
import type { Results } from "../schema/results.js";
import { ARCHIVE_FILES, type ArchivedTeam, GOLD_FOLDER, submissionFolder } from "./layout.js";
import { failArchive, type VersionKey, zipKey } from "./state.js";

/** What a job packs well within its time (docs/cost.md). A zip without zip64 would hold 4 GB and 65,535 files. */
const MOST = { bytes: LIMITS.room * 3 * 2 ** 30, files: LIMITS.room * 20_000 };

/** The files go from the bucket through the zip and back as a stream, so memory does not grow with them. */
export async function buildArchive(storage: Storage, publication: Publication, key: VersionKey): Promise<void> {
  const { objects } = storage;
  if ((await objects.list(zipKey(publication))).length > 0) return;
  const grounds = await readGrounds(storage, publication);
  const version = versionOf(publication);
  const results = { ...version, ...(await testedBoards(storage, publication)), tested: true, versions: [version] };
  const submissions = grounds.field.entries.flatMap((entry) => entry.submissions);
  const folders = [
    [grounds.gold.folder, GOLD_FOLDER],
    ...submissions.map(({ id, folder }) => [folder, submissionFolder(id)]),
  ];
  const stored = await manyAtOnce(folders, async ([from, to]) =>
    (await filesIn(objects, from)).map((object) =>
      inputFile(objects, { ...object, file: (to + object.file).normalize("NFC") }),
    ),
  );
  const files = [...documents(grounds, results), ...stored.flat()];
  const bytes = sum(files.map(({ size = 0 }) => size));
  if (bytes > MOST.bytes || files.length > MOST.files) {
    const limit = `an archive takes ${MOST.files} files and ${sizeText(MOST.bytes)}`;
    return failArchive(
      storage,
      key,
      `There are ${files.length} files of ${sizeText(bytes)}, and ${limit}. Copy contests/ from the bucket instead.`,
    );
  }
  await objects.write(zipKey(publication), zipped(withChecksums(readAhead(files))));
}

function documents({ definition, field }: Grounds, results: Results): InputFile[] {
  const teams = field.entries.map(
    ({ team, submissions }): ArchivedTeam => ({
      ...team,
      submissions: submissions.map((submission) => {
        const { id, member, submittedAt, description, status, choices, check } = submission;
        const scored = status === "accepted" && isCurrent(submission, field.basis);
        return { id, member, submittedAt, description, status, choices, parts: check?.parts ?? [], scored };
      }),
    }),
  );
  const json = (name: string, value: unknown): InputFile => memoryFile(name, `${JSON.stringify(value, null, 2)}\n`);
  return [
    json(ARCHIVE_FILES.definition, definition),
    json(ARCHIVE_FILES.teams, teams),
    json(ARCHIVE_FILES.results, results),
    memoryFile("results.csv", renderOfficial(results, "csv")),
    memoryFile("results.tex", renderOfficial(results, "latex")),
    memoryFile("results.html", renderOfficial(results, "html")),
  ];
}

/** The list comes last, when each file has been hashed on its way into the zip. `sha256sum -c` reads it. */
async function* withChecksums(files: AsyncIterable<InputFile>): AsyncGenerator<InputFile> {
  const lines: string[] = [];
  for await (const each of files) {
    const file = hashed(each);
    yield file;
    lines.push(`${await file.digest()}  ${file.name}\n`);
  }
  yield memoryFile(ARCHIVE_FILES.checksums, lines.join(""));
}
