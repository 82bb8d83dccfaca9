import type { GoldPart, PredictionFile } from "../../../inputs/pairing.js";
import type { InputFile } from "../../../text/input-file.js";
import { Problems, placeText, quote } from "../../../text/problems.js";
import type { ReadAs } from "../../format.js";
import type { Job, JobLog } from "../../scorer.js";
import { readWritten } from "../formats/index.js";
import type { Document } from "../model/document.js";
import { type Admit, isOverLimit, runLimit } from "../model/limits.js";
import type { CorefOptions } from "../model/options.js";
import type { ReadContext, WrittenDocument, WrittenFile } from "../model/written.js";
import { filesExcludeEnds, hasOneTokenMention } from "./choose-offsets.js";
import { checkCutTokens, overCommonTokens } from "./common-tokens.js";
import { type Answered, raiseDoubts } from "./doubts.js";
import { doubtGoldCopies } from "./gold-copies.js";
import { doubtNames } from "./misnamed.js";
import { reportMissing } from "./missing.js";
import { type DocumentPair, type Pairing, pairDocuments, type ReadGold } from "./pair-documents.js";
import type { WrittenPair } from "./responses.js";
import { settle } from "./settle.js";

/** A prediction file. Its problems are kept apart until it pairs, since it may be only a log in the same folder. */
type Candidate = PredictionFile & WrittenFile & { problems: Problems };

/** What the files of a folder show together, by `InputFile.siblings`. */
const foldersExcludeEnds = new WeakMap<readonly InputFile[], boolean>();

async function folderExcludesEnds({ siblings = [] }: InputFile, context: ReadContext): Promise<boolean> {
  if (siblings.length > 1 && !foldersExcludeEnds.has(siblings)) {
    const own = { ...context, problems: new Problems(), admit: runLimit() };
    const files: WrittenFile[] = [];
    for (const file of siblings) files.push(await readWritten(file, own));
    foldersExcludeEnds.set(siblings, filesExcludeEnds(files));
  }
  return foldersExcludeEnds.get(siblings) === true;
}

/** One file's documents, without regard to the other side. They are all there only if no error was recorded. */
export async function readDocuments(
  file: InputFile,
  context: ReadContext,
): Promise<{ documents: Document[]; readAs: ReadAs }> {
  const written = await readWritten(file, context);
  const isOpen = written.usualOffsets === "tokens-inclusive" && !hasOneTokenMention(written.documents);
  return settleAlone(written, context, isOpen && (await folderExcludesEnds(file, context)));
}

function settleAlone(
  written: WrittenFile,
  context: ReadContext,
  sideExcludesEnds: boolean,
): { documents: Document[]; readAs: ReadAs } {
  const answers = written.documents.map((document) => ({ written: document }));
  const { documents, readAs } = settle(written, answers, context, sideExcludesEnds);
  return { documents: documents.filter((document) => document !== undefined), readAs };
}

/** Reads both sides, and pairs their documents. Gives nothing if an input is bad. */
export async function loadPairs(
  job: Job,
  options: CorefOptions,
  log: JobLog,
  room?: number,
): Promise<DocumentPair[] | undefined> {
  const ofGold = new Problems();
  const gold = await ofGold.step((problems) => readGold(job.gold, options, { ...log, problems }, runLimit(room)));
  const pairs = gold && (await pairWithGold(gold, job.predictions, options, log, runLimit(room)));
  // Last, so that many small repairs do not crowd out a missing document.
  log.problems.merge(ofGold.log);
  return pairs;
}

async function readGold(parts: GoldPart[], options: CorefOptions, log: JobLog, admit: Admit): Promise<ReadGold[]> {
  const context = { side: "gold" as const, options, problems: log.problems, admit };
  const written: WrittenFile[] = [];
  for (const { file } of parts) written.push(await readWritten(file, context));
  const excludeEnds = filesExcludeEnds(written);
  return parts.map(({ part, file }, at) => {
    const { documents, readAs } = settleAlone(written[at], context, excludeEnds);
    log.readAs(file, "gold", readAs);
    return { part, file, documents };
  });
}

/** Every gold document of the parts that have predictions, with its response over the same tokens. */
export function pairWithGold(
  gold: ReadGold[],
  predictions: PredictionFile[],
  options: CorefOptions,
  log: JobLog,
  admit = runLimit(),
): Promise<DocumentPair[] | undefined> {
  return log.problems.step(async (problems) => {
    const candidates: Candidate[] = [];
    for (const { part, file } of predictions) {
      const own = new Problems();
      const written = await readWritten(file, { side: "predictions", options, problems: own, admit });
      candidates.push({ part, file, ...written, problems: own });
    }
    const pairing = pairDocuments(gold, candidates, problems);
    for (const [{ file }, parts] of pairing.answered) log.answers(file, [...parts]);

    const used = filesOfTheRun(candidates, pairing, problems);
    if (used.every(({ valid }) => valid))
      reportUnanswered(pairing, [gold[0]?.documents[0], candidates[0]?.documents[0]], options, problems);

    const ofFile = new Map(used.map((candidate): [object, WrittenPair[]] => [candidate, []]));
    for (const pair of pairing.pairs) if (pair.response) ofFile.get(pair.response.source)?.push(pair);
    const excludeEnds = filesExcludeEnds(used);
    const aligned = new Map(
      used.map((file) => [file, alignFile(file, ofFile.get(file) ?? [], excludeEnds, options, { ...log, problems })]),
    );
    const answered = [...aligned.values()].flat();
    for (const candidate of used) problems.merge(candidate.problems.log);
    if (problems.errorCount === 0) {
      doubtNames(pairing, options, problems);
      doubtGoldCopies(
        candidates.map((one) => ({ ...one, name: one.file.name, answered: aligned.get(one) ?? [] })),
        problems,
      );
      raiseDoubts(answered, options, problems);
    }
    const byGold = new Map(answered.map(({ unaligned, gold, predicted }) => [unaligned.gold, { gold, predicted }]));
    return pairing.pairs.map(({ part, gold }) => ({ part, gold, ...byGold.get(gold) }));
  });
}

/** The files that paired. An unreadable file counts too if a gold document lacks a response, as it may hold that. */
function filesOfTheRun(candidates: Candidate[], { pairs, answered }: Pairing, problems: Problems): Candidate[] {
  const unanswered = pairs.filter(({ response }) => !response).length;
  return candidates.filter((candidate) => {
    if (answered.has(candidate)) return true;
    const [error] = candidate.problems.log.error.listed;
    if (error === undefined) return false;
    if (unanswered === pairs.length || isOverLimit(error)) return true;
    if (error.code === "no-documents") return false;
    if (unanswered === 0) {
      const message = `the file is passed over, as other files answer the gold, and it cannot be read: ${error.message}`;
      problems.warn("unread-file", { file: error.file, line: error.line }, message);
    }
    return unanswered > 0;
  });
}

/** For each gold document that a file answers, the two documents over the same tokens. */
function alignFile(
  file: Candidate,
  pairs: WrittenPair[],
  sideExcludesEnds: boolean,
  options: CorefOptions,
  log: JobLog,
): Answered[] {
  const answers = pairs.flatMap(({ gold, response }) => (response ? [{ written: response.document, gold }] : []));
  const { documents, readAs } = settle(
    file,
    answers,
    { side: "predictions", options, problems: file.problems },
    sideExcludesEnds,
  );
  log.readAs(file.file, "predictions", readAs);
  const answered = pairs.flatMap(({ gold, guessed }, at): Answered[] => {
    const predicted = documents[at];
    if (predicted === undefined) return [];
    return [{ ...overCommonTokens(gold, predicted, options, log.problems), unaligned: { gold, predicted }, guessed }];
  });
  checkCutTokens(answered, options, log.problems);
  return answered;
}

/** `first` and `given` are the first documents of the gold and of the predictions. */
function reportUnanswered(
  { pairs, answered, extras }: Pairing,
  [first, given]: [Document?, WrittenDocument?],
  options: CorefOptions,
  problems: Problems,
): void {
  const unanswered = pairs.filter(({ response }) => !response);
  if (unanswered.length < pairs.length) {
    const [file] = [...answered].find(([, parts]) => parts.has(unanswered[0]?.part)) ?? [];
    if (file)
      reportMissing(
        unanswered.map(({ gold }) => gold),
        { file: file.file.name },
        options,
        problems,
        extras[0],
      );
  } else if (first && given) {
    const expected = `the gold's first is ${quote(first.name)} (${placeText(first.place)})`;
    const message = given.unnamed
      ? `the documents have no names, and do not pair by position or by their files' names. Name each as the gold does: ${expected}.`
      : `no document has the name of a gold document: this one is ${quote(given.name)}, and ${expected}. Name each document as the gold does.`;
    problems.error("no-document-pairs", given.place, message);
  }
}
