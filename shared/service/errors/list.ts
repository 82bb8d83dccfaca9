import { type OpenSegment, segmentsOf } from "../../evaluation/errors/error-index.js";
import { exampleOf } from "../../evaluation/errors/excerpt.js";
import { type Choices, filterErrors } from "../../evaluation/errors/filter.js";
import { pooledPartsOf } from "../../evaluation/metrics.js";
import { hasScores } from "../../evaluation/report.js";
import { normalPart } from "../../inputs/file-names.js";
import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { concurrently } from "../concurrently.js";
import type { RunTarget } from "../layout.js";
import { currentReport } from "../pipeline/reports.js";
import { currentDataset } from "../queries/datasets.js";
import { findRun } from "../queries/runs.js";
import type { DatasetRecord } from "../records.js";
import { Refusal } from "../refusal.js";
import { itemTests } from "./other-runs.js";
import type { AskedErrors, ErrorList, MarkedDocument } from "./schema.js";
import { openIndex } from "./stored-index.js";

const MAX_CHOICES = 200;

/** The segments of the part that is asked for, or of all that enter the total. Nothing while the index is being made. */
async function openSegments(
  storage: Storage,
  target: RunTarget,
  dataset: DatasetRecord | undefined,
  asked?: string,
): Promise<AsyncIterable<OpenSegment> | undefined> {
  const run = await findRun(storage, target);
  const report = await currentReport(storage, target, run, dataset);
  if (!hasScores(report.status) || run.outcome === undefined) {
    throw new Refusal(
      409,
      `The run ${quote(target.run)} is ${report.status}. Only a run with scores has errors to list.`,
    );
  }
  const part = asked && normalPart(asked);
  if (part && !Object.hasOwn(report.parts, part)) throw new Refusal(400, `The run has no part ${quote(part)}.`);
  const read = await openIndex(storage.objects, target, run.outcome);
  return read && segmentsOf(read, part ? [part] : pooledPartsOf(report));
}

async function itemOf({ errors, units, unitAt }: OpenSegment, number: number): Promise<ErrorList["items"][number]> {
  const unit = await unitAt(errors.unit[number]);
  const error = unit.errors[number - units.firstError[errors.unit[number]]];
  const [[start]] = (unit.gold[error.gold[0]] ?? unit.predicted[error.predicted[0]]).pieces;
  return { ...exampleOf(unit, error, true), where: unit.where, shape: error.shape, start };
}

const commonest = (counts: Map<string, number>): Record<string, number> =>
  Object.fromEntries([...counts].sort(([, a], [, b]) => b - a).slice(0, MAX_CHOICES));

export async function listErrors(
  storage: Storage,
  target: RunTarget,
  { part, offset, limit, ...filter }: AskedErrors & { offset: number; limit: number },
): Promise<ErrorList> {
  const dataset = await currentDataset(storage, target.dataset);
  const segments = await openSegments(storage, target, dataset, part);
  const itemsOf = await itemTests(storage, target.dataset, dataset, filter);
  const choices: Choices = { kind: new Map(), label: new Map(), shape: new Map() };
  const items: ErrorList["items"] = [];
  let total = 0;
  for await (const segment of segments ?? []) {
    const passed = filterErrors(segment, { ...filter, items: itemsOf?.(segment.part) }, choices);
    const shown = passed.slice(Math.max(offset - total, 0), Math.max(offset + limit - total, 0));
    total += passed.length;
    items.push(...(await concurrently(shown, (error) => itemOf(segment, error))));
  }
  return {
    status: segments ? "ready" : "reading",
    total,
    items,
    choices: { kind: commonest(choices.kind), label: commonest(choices.label), shape: commonest(choices.shape) },
  };
}

export async function readDocument(
  storage: Storage,
  target: RunTarget,
  asked: { part: string; where: string },
): Promise<MarkedDocument> {
  const segments = await openSegments(storage, target, await currentDataset(storage, target.dataset), asked.part);
  if (!segments)
    return {
      status: "reading",
      ...asked,
      tokens: [],
      sentences: [],
      partners: [],
      gold: [],
      predicted: [],
      errors: [],
    };
  for await (const { units, unitAt } of segments) {
    const at = units.where.indexOf(asked.where);
    if (at < 0) continue;
    const { slices: _, sentences = [0], partners = [], errors, ...unit } = await unitAt(at);
    return {
      status: "ready",
      ...unit,
      sentences,
      partners,
      errors: errors.map(({ kind, gold, predicted }) => ({ kind, gold, predicted })),
    };
  }
  throw new Refusal(404, `The part ${quote(asked.part)} has no document ${quote(asked.where)}.`);
}
