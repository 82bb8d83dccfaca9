import { partInName } from "../../../../inputs/file-names.js";
import { type PredictionFile, refuseTwins } from "../../../../inputs/pairing.js";
import type { InputFile } from "../../../../text/input-file.js";
import { Problems } from "../../../../text/problems.js";
import { scanLines } from "../../../../text/scanner.js";
import { type Head, headOf } from "../../../format.js";
import type { Job } from "../../../scorer.js";
import { isConllu } from "../../formats/conllu/detect.js";
import { CONLLU } from "../../formats/conllu/index.js";
import { FORM, wordId } from "../../formats/conllu/rows.js";
import type { CorefOptions } from "../../model/options.js";

/** So many words tell any two datasets apart. Their documents' names do not: translations share them. */
const OPENING_WORDS = 50;

export type FilePairing = {
  /** The CoNLL-U response of each part that has one. */
  conllu: Map<string, InputFile>;
  /** The files in other formats, whose documents pair one by one. */
  others: PredictionFile[];
};

export function isConlluResponse(head: Head, { predFormat }: CorefOptions): boolean {
  if (predFormat !== undefined) return predFormat.toLowerCase() === CONLLU;
  // So that the advice for an empty file names the gold's format.
  return head.rows.length === 0 || isConllu(head);
}

/**
 * A CoNLL-U file answers the part that it is named for; else the only one that opens with its words; else the one whose
 * name its own holds, so that a file with a wrong word is told of that word.
 */
export async function pairFiles(
  { gold, predictions }: Job,
  options: CorefOptions,
  problems: Problems,
): Promise<FilePairing> {
  const conllu: PredictionFile[] = [];
  const others: PredictionFile[] = [];
  for (const candidate of predictions) {
    // What is not text is reported when the other formats fail to read it.
    const head = await new Problems().attempt(() => headOf(candidate.file));
    (head && isConlluResponse(head, options) ? conllu : others).push({ ...candidate });
  }

  const unnamed = conllu.filter(({ part }) => part === undefined);
  const named = new Set(predictions.map(({ part }) => part));
  const openings = new Map<string, string | undefined>();
  const open = unnamed.length > 0 ? gold.filter(({ part }) => !named.has(part)) : [];
  for (const { part, file } of open) {
    const opening = await openingOf(file);
    openings.set(opening, openings.has(opening) ? undefined : part);
  }
  for (const candidate of unnamed) candidate.part = openings.get(await openingOf(candidate.file));
  const left = open.map(({ part }) => part).filter((part) => !unnamed.some((candidate) => candidate.part === part));
  // CorPipe answers `en_gum-corefud-dev.conllu` with `en_gum-corefud-dev.15.conllu`.
  for (const candidate of unnamed) candidate.part ??= partInName(candidate.file.name, left);
  refuseTwins(conllu, "predFiles (--pred-files)", problems);
  return { conllu: new Map(conllu.flatMap(({ part, file }) => (part === undefined ? [] : [[part, file]]))), others };
}

async function openingOf(file: InputFile): Promise<string> {
  const words: string[] = [];
  await scanLines(file, (line) => {
    if (line.count > FORM && wordId(line) > 0) words.push(line.field(FORM));
    return words.length < OPENING_WORDS;
  });
  return words.join(" ");
}
