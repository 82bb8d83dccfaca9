import type { Text } from "../../spans/text.js";
import { TextMap } from "../../spans/text-map.js";
import type { Mark } from "../../statistics/schema.js";
import { type InputFile, memoryFile } from "../../text/input-file.js";
import { InputError, Problems } from "../../text/problems.js";
import type { Corpus } from "./corpus.js";
import { groupBy } from "./groups.js";
import type { Correction } from "./reviewer.js";

export const CONTRADICTS = (id: string): string => `it contradicts ${id}, which is accepted too. Dismiss one of them.`;
export const GOLD_CHANGED = "the gold has changed there since the audit. Run the audit again.";
const NOT_WRITABLE = "the file's format cannot hold the corrections of this sentence or document. Make them by hand.";

export const byUnit = (corrections: Correction[]): Map<number, Correction[]> =>
  groupBy(corrections, ({ unit }) => unit);

/** Notes each two corrections of a unit that cannot both be right. Neither is preferred. */
export function skipContradictions<T extends { id: string }>(
  corrections: T[],
  contradict: (a: T, b: T) => boolean,
  skipped: Map<string, string>,
): T[] {
  for (const [at, a] of corrections.entries()) {
    for (const b of corrections.slice(at + 1).filter((other) => contradict(a, other) || contradict(other, a))) {
      skipped.set(a.id, CONTRADICTS(b.id));
      skipped.set(b.id, CONTRADICTS(a.id));
    }
  }
  return corrections.filter(({ id }) => !skipped.has(id));
}

export type Rewriting<Edited> = {
  file: InputFile;
  /** Otherwise it becomes JSON Lines. */
  isInPlace: boolean;
  old: Corpus;
  corrections: Correction[];
  skipped: Map<string, string>;
  /** For each unit that changes, what it is to hold. */
  edited: Map<number, Edited>;
  write(edited: Map<number, Edited>): Uint8Array;
  read(file: InputFile, problems: Problems): Promise<Corpus | undefined>;
  /** Whether a unit that was read back holds what it should. */
  isRight(read: Corpus, unit: number, edited: Edited | undefined): boolean;
};

/**
 * Writes the corrected file, and reads it back. A unit that does not come back as it was meant stays as it was, and its
 * corrections are skipped. Throws `InputError` if any other unit would change.
 */
export async function writeChecked<Edited>(rewriting: Rewriting<Edited>): Promise<Uint8Array> {
  const { file, old, corrections, skipped, edited } = rewriting;
  const bytes = rewriting.write(edited);
  const problems = new Problems();
  const read = await problems.step((own) =>
    rewriting.read(memoryFile(rewriting.isInPlace ? file.name : "corrected.jsonl", bytes), own),
  );
  const refuse = (cause: string): InputError =>
    new InputError("not-writable", { file: file.name }, `the corrected gold ${cause} Make the corrections by hand.`);
  const wrong: number[] = [];
  if (read?.size !== old.size) {
    // A file that is edited in place keeps its lines.
    const lines = problems.log.error.listed.flatMap(({ line }) => (rewriting.isInPlace ? (line ?? []) : []));
    const holds = (unit: number, line: number): boolean =>
      old.lineAt(unit, 0) <= line && (unit + 1 === old.size || line < old.lineAt(unit + 1, 0));
    wrong.push(...[...edited.keys()].filter((unit) => lines.some((line) => holds(unit, line))));
    if (wrong.length === 0) throw refuse(`would not be read as this one is. ${problems.list()[0]?.message ?? ""}`);
  } else {
    for (let unit = 0; unit < old.size; unit++) {
      const [before, after] = [old.text(unit), read.text(unit)];
      const hasSameText = before && after ? before.hasSameBytes(after) : before === after;
      if (!hasSameText || !rewriting.isRight(read, unit, edited.get(unit))) wrong.push(unit);
    }
    if (wrong.length === 0) return bytes;
  }
  const undone = new Set(wrong.filter((unit) => edited.delete(unit)));
  if (undone.size === 0) throw refuse(`would differ in ${old.where(wrong[0])}, which has no correction.`);
  for (const { id, unit } of corrections) if (undone.has(unit) && !skipped.has(id)) skipped.set(id, NOT_WRITABLE);
  return writeChecked(rewriting);
}

/** A mark on `ground` as characters of the same text as it was written. The ends are excluded. */
export function inCharactersOf(written: Text, ground: Text, { pieces }: Mark): Mark["pieces"] {
  const map = new TextMap();
  map.build(ground, written);
  const upTo = (place: number): string => written.slice(0, map.at(place));
  return pieces.map(([start, end]) => [[...upTo(start)].length, [...upTo(end).trimEnd()].length]);
}

/** A file's lines with their ends, a character for each byte, so that any encoding comes back as it was. */
export async function rawLines(file: InputFile): Promise<string[]> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of file.open()) chunks.push(chunk);
  const text = Buffer.concat(chunks).toString("latin1");
  return text.split(text.includes("\n") ? /(?<=\n)/ : /(?<=\r)/);
}

export const asRaw = (text: string): string => Buffer.from(text).toString("latin1");
export const fromRaw = (raw: string): string => Buffer.from(raw, "latin1").toString();
export const rawBytes = (lines: string[]): Uint8Array => Buffer.from(lines.join(""), "latin1");
