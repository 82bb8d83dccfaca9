import { expand } from "../../inputs/files.js";
import { nameFiles } from "../../inputs/pairing.js";
import type { Corpus } from "../../tasks/review/corpus.js";
import type { Reviewer } from "../../tasks/review/reviewer.js";
import { InputError, type Problems, quote } from "../../text/problems.js";
import { type Inputs, limiter } from "../plan.js";
import { unspacedText } from "../review.js";
import type { ReadPart } from "../unit-view.js";
import type { Audit, SeenUnit } from "./schema.js";

const MAX_SHOWN = 200;

function requireWords(corpus: Corpus, file: string): void {
  if (corpus.hasWords) return;
  throw new InputError(
    "no-tokens",
    { file },
    "the train option compares texts, and this file has none. Give a file with tokens.",
  );
}

/** The gold's units whose text is that of a unit in any training file, if the train option names some. */
export async function unitsInTraining(
  inputs: Inputs,
  parts: ReadPart[],
  reviewer: Reviewer,
  limit: number,
  problems: Problems,
): Promise<Audit["inTraining"]> {
  const given = [inputs.extras?.train ?? []].flat();
  const name = inputs.options?.train;
  if (given.length === 0 && name === undefined) return undefined;
  const expanded = await expand(given);
  const files = nameFiles(expanded, expanded.length > 1 ? "train" : undefined, undefined);
  if (files.length === 0)
    throw new InputError(
      "missing-file",
      { file: name ?? "train" },
      `the train option names ${quote(name ?? "train")}, which holds no training file.`,
    );

  const seen = new Map<string, Pick<SeenUnit, "trainFile" | "trainLine"> | undefined>();
  const texts = parts.map(({ part, corpus }) => {
    requireWords(corpus, part);
    return Array.from({ length: corpus.size }, (_, unit) => unspacedText(corpus, unit));
  });
  for (const text of texts.flat()) if (text !== "") seen.set(text, undefined);
  const limited = limiter(inputs);
  for (const { file } of files) {
    const corpus = await problems.step((own) => reviewer.read(limited(file), own));
    if (corpus === undefined) return undefined;
    requireWords(corpus, file.name);
    for (let unit = 0; unit < corpus.size; unit++) {
      const text = unspacedText(corpus, unit);
      if (seen.has(text) && !seen.get(text))
        seen.set(text, { trainFile: file.name, trainLine: corpus.lineAt(unit, 0) });
    }
  }

  const found = { total: 0, units: texts.flat().length, rows: [] as SeenUnit[] };
  for (const [at, { part, corpus }] of parts.entries()) {
    for (const [unit, text] of texts[at].entries()) {
      const twin = seen.get(text);
      if (twin === undefined || found.total++ >= limit) continue;
      const signs = [...String(corpus.text(unit))];
      const shown = signs.slice(0, MAX_SHOWN).join("") + (signs.length > MAX_SHOWN ? "…" : "");
      found.rows.push({ part, where: corpus.where(unit), line: corpus.lineAt(unit, 0), text: shown, ...twin });
    }
  }
  return found;
}
