import { buffer } from "node:stream/consumers";
import { type BlindGold, blindGold } from "../../../evaluation/blind.js";
import { inspectGold } from "../../../evaluation/inspect.js";
import { sha256 } from "../../../inputs/digests.js";
import { sum } from "../../../statistics/ratios.js";
import type { ObjectStore } from "../../../storage/objects.js";
import { FORMAT } from "../../../storage/table.js";
import { listed, type Problem, quote } from "../../../text/problems.js";
import { concurrently } from "../../concurrently.js";
import { inputFile } from "../../pipeline/contents.js";
import { type BucketFile, errorIn } from "../../pipeline/files.js";
import { type Gold, openGold } from "../../pipeline/gold.js";
import { parseJson } from "../../pipeline/results.js";
import { packInput } from "../blind-input.js";
import type { Phase } from "../schema/definition.js";

/** One version of a dataset's gold, made ready for contests. */
export type PreparedGold = Pick<BlindGold, "labels"> & {
  /** Holds a copy of the gold's files, for archives. */
  folder: string;
  parts: string[];
  signature: string;
  /** The zip of the blind files. Its key is the hash of its bytes, since a link to it must tell nothing of the labels. */
  input: { key: string; size: number };
  /** See `BlindGold`. */
  tidied: { part: string; key: string }[];
};

/** Gold that is invalid or incomplete has neither. `problems` say why valid gold cannot serve a contest. */
type Preparation = { prepared?: PreparedGold; problems?: Problem[] };

const keyOf = (fingerprint: string): string => `contests/gold/${fingerprint}.prepared.json`;

export const readPreparation = (objects: ObjectStore, fingerprint: string): Promise<Preparation | undefined> =>
  objects.get(keyOf(fingerprint)).then((known) => known && parseJson<Preparation>(known));

/** Does the work once for each version of the gold. */
export async function prepareGold(objects: ObjectStore, gold: Gold): Promise<Preparation> {
  const known = gold.files.length === 0 ? {} : await readPreparation(objects, gold.fingerprint);
  if (known) return known;
  const preparation = await prepare(objects, gold);
  await objects.put(keyOf(gold.fingerprint), JSON.stringify({ format: FORMAT, ...preparation }));
  return preparation;
}

/** The most gold that a request prepares. Larger gold is left to the phase's job, and the phase then shows its problems. */
export const PREPARED_AT_ONCE_BYTES = 8 * 2 ** 20;

export const prepareAtOnce = async (objects: ObjectStore, gold: Gold): Promise<Preparation> =>
  sum(gold.files.map(({ size }) => size)) > PREPARED_AT_ONCE_BYTES ? {} : prepareGold(objects, gold);

async function prepare(objects: ObjectStore, gold: Gold): Promise<Preparation> {
  const { inputs, problems } = await openGold(objects, gold);
  const inspection = problems.length === 0 ? await inspectGold(inputs) : undefined;
  if (!inspection?.valid) return {};
  const blind = await blindGold(inputs);
  if ("problems" in blind) return blind;
  const zip = await packInput(
    blind,
    gold.files.map((file) => inputFile(objects, file)),
  );
  const input = { key: `contests/inputs/${sha256(zip)}/input.zip`, size: zip.length };
  await objects.put(input.key, zip);
  const folder = `contests/gold/${gold.fingerprint}/`;
  await concurrently(gold.files, (file) => objects.copy(file, folder + file.file));
  const tidied = await concurrently([...blind.tidied.entries()], async ([at, { part, file }]) => {
    const key = `contests/gold/${gold.fingerprint}.tidied/${at}`;
    await objects.put(key, await buffer(file.open()));
    return { part, key };
  });
  const parts = inspection.parts.map(({ part }) => part);
  return { prepared: { folder, parts, signature: inspection.signature, input, tidied, labels: blind.labels } };
}

/** Why a gold cannot serve a phase, although its dataset is valid. It is for staff alone. */
export function goldProblems({ prepared, problems = [] }: Preparation, { classes }: Pick<Phase, "classes">): Problem[] {
  if (!prepared || !classes) return problems;
  if (!prepared.labels) return [errorIn("classes", "no-classes", "This task has no classes. Leave them out.")];
  const lacking = prepared.labels.filter((label) => !classes.includes(label)).map(quote);
  const message = `The gold has ${listed(lacking)}, which no team could then predict. List all its classes, or none.`;
  return lacking.length > 0 ? [errorIn("classes", "unlisted-class", message)] : [];
}

/** The files of a folder under contests/. */
export const filesIn = async (objects: ObjectStore, folder: string): Promise<BucketFile[]> =>
  (await objects.list(folder)).map((object) => ({ ...object, file: object.key.slice(folder.length) }));
