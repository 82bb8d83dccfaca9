import * as z from "zod";
import { evaluate, type Inputs } from "../../shared/evaluation/evaluate.js";
import { FILE_OPTIONS, isFileOption, optionKind, parseOptions } from "../../shared/evaluation/options.js";
import type { Report } from "../../shared/evaluation/schema.js";
import { OVER_BUDGET } from "../../shared/inputs/files.js";
import { type Values, valuesFile } from "../../shared/inputs/values.js";
import { LIMITS, sizeText } from "../../shared/service/limits.js";
import { currentGold, openGold } from "../../shared/service/pipeline/gold.js";
import { noDataset } from "../../shared/service/queries/datasets.js";
import { Refusal } from "../../shared/service/refusal.js";
import { ObjectChanged } from "../../shared/storage/objects.js";
import { type InputFile, memoryFile } from "../../shared/text/input-file.js";
import { type BodyLimits, bodyOf, checkSettings, jsonOf } from "./body.js";
import { type Call, checked, USE_UPLOADS, validName } from "./call.js";
import { readForm } from "./form.js";

/** The readers check the values, and can say in which record one is wrong. */
const sideSchema = z
  .unknown()
  .refine((side) => typeof side === "string" || (typeof side === "object" && side !== null), {
    error: "give the text of a file, or a list with the tags, spans, clusters or record of each sentence or document",
  })
  .meta({ type: ["string", "array", "object"] });

export const sidesSchema = z.looseObject({
  gold: sideSchema
    .optional()
    .describe("A file's text, or tags, spans, clusters or records. In a form, one file or several."),
  dataset: z.string().optional().describe("In place of gold: a dataset, whose gold and options are used."),
  predictions: sideSchema.optional().describe("As gold. Leave it out with `merged`, where the gold holds both sides."),
});

/** A request's inputs by field: the files, and all the rest. */
type Form = { files: Map<string, InputFile[]>; values: Map<string, unknown> };

const BODY_LIMITS: BodyLimits = {
  bytes: LIMITS.bodyBytes,
  unpackedBytes: LIMITS.unpackedBodyBytes,
  values: LIMITS.jsonValues,
  nodes: LIMITS.jsonNodes,
  advice: USE_UPLOADS,
};

/** What is left to do once the files are read. */
const FINISHING_MS = 3000;

/** These take JSON values in place of a file. */
const VALUE_FIELDS = ["gold", "predictions", "train"];
const FILE_FIELDS: string[] = ["gold", "predictions", ...FILE_OPTIONS];

/** An option that takes a number or a file is a number where the form gives it no file name. */
const isFile = (field: string, fileName: string | undefined): boolean =>
  FILE_FIELDS.includes(field) && (fileName !== undefined || !isFileOption(field) || optionKind(field) !== "number");

/** Scores a request's own files. Nothing is stored, and no field is ever a path. */
export async function scoreNow(call: Call): Promise<Report> {
  const type = call.event.headers["content-type"] ?? "";
  const { files, values } = /^multipart\//i.test(type) ? await multipartForm(call, type) : jsonForm(call);
  const { dataset, ...given } = Object.fromEntries(values);
  const gold = files.get("gold");
  const predictions = files.get("predictions") ?? (String(given.merged) === "true" ? gold : undefined);
  if (!predictions || (gold === undefined) === (dataset === undefined)) {
    throw new Refusal(400, "Give predictions, and either gold or dataset: curl -F gold=@FILE -F predictions=@FILE.");
  }
  const extras: NonNullable<Inputs["extras"]> = {};
  for (const option of FILE_OPTIONS) {
    const [file, second] = files.get(option) ?? [];
    if (second) throw new Refusal(400, `Give one file as ${option}. Several may go in a zip.`);
    if (file) [extras[option], given[option]] = [file, option];
  }
  checkSettings(given);
  const parsed = parseOptions(given);
  if ("message" in parsed) throw new Refusal(400, `The request is wrong: ${parsed.message}.`);

  try {
    const base = gold ? { gold } : await datasetInputs(call, validName("dataset", String(dataset)));
    const { report } = await evaluate({
      gold: base.gold,
      predictions,
      options: { ...base.options, ...parsed.options },
      extras: { ...base.extras, ...extras },
      maxBytes: LIMITS.scoreNowBytes,
      room: LIMITS.room,
      skipMisses: true,
      onProgress: () => refuseIfLate(call),
    });
    return accepted(report);
  } catch (error) {
    throw error instanceof ObjectChanged ? new Refusal(409, "The dataset's gold is changing. Try again.") : error;
  }
}

/** A timeout would reach the client as a 5xx, which says nothing and is tried again. */
function refuseIfLate({ msLeft }: Call): void {
  if (msLeft() < FINISHING_MS) throw new Refusal(413, `This takes longer than one request may. ${USE_UPLOADS}`);
}

function accepted(report: Report): Report {
  const { status, problems } = report;
  if (status !== "invalid") return report;
  const tooLarge = problems.find(({ code }) => code === "too-large");
  if (tooLarge?.message.startsWith(OVER_BUDGET)) {
    const limit = `One request scores up to ${sizeText(LIMITS.scoreNowBytes)} unpacked, the gold included.`;
    throw new Refusal(413, `${limit} ${USE_UPLOADS}`, problems);
  }
  // Every other limit holds for an upload too.
  if (tooLarge) throw new Refusal(413, `The input is past a limit: ${tooLarge.message}`, problems);
  throw new Refusal(422, "The input cannot be scored. Its problems say where, and what to do.", problems);
}

async function datasetInputs({ storage: { objects } }: Call, dataset: string): Promise<Inputs> {
  const gold = await currentGold(objects, dataset);
  // Unlike a job, this has no revision that would tell it of a change that came in the middle of the listing.
  if (gold.fingerprint !== (await currentGold(objects, dataset)).fingerprint) throw new ObjectChanged(dataset);
  if (gold.files.length === 0) throw noDataset(dataset);
  const { inputs, problems } = await openGold(objects, gold);
  if (problems.length > 0) throw new Refusal(422, "The dataset's gold is invalid.", problems);
  return inputs;
}

function jsonForm(call: Call): Form {
  const body = jsonOf(call, BODY_LIMITS);
  const sides: Record<string, unknown> = checked(sidesSchema, body, "body");
  const form: Form = { files: new Map(), values: new Map() };
  for (const [name, value] of Object.entries(sides)) {
    if (typeof value === "string" && FILE_FIELDS.includes(name)) form.files.set(name, [memoryFile(name, value)]);
    else if (VALUE_FIELDS.includes(name) && typeof value === "object" && value !== null)
      form.files.set(name, [valuesFile(name, value as Values)]);
    else if (value !== null) form.values.set(name, value);
  }
  return form;
}

async function multipartForm(call: Call, type: string): Promise<Form> {
  const form: Form = { files: new Map(), values: new Map() };
  for (const { name, file, bytes } of await readForm(bodyOf(call, BODY_LIMITS), type)) {
    if (isFile(name, file)) {
      const files = form.files.get(name) ?? [];
      files.push(memoryFile(file ?? name, bytes));
      form.files.set(name, files);
    } else if (form.values.has(name)) {
      throw new Refusal(400, `The field ${name} is there twice. Give a list with commas: a,b.`);
    } else {
      form.values.set(name, new TextDecoder().decode(bytes));
    }
  }
  return form;
}
