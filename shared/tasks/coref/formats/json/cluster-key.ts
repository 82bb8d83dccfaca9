import type { JsonObject } from "../../../../text/json-value.js";
import { InputError, type Place, quote } from "../../../../text/problems.js";
import type { ReadContext } from "../../model/written.js";
import { type Convention, type Keys, OUTPUT_KEYS } from "./keys.js";

const LIKE_PREDICTIONS = /^(pred|sys).*clusters?$|^clusters?_pred|^predictions?$/i;
const NAME_THE_KEY = "name their key with the option keys (--keys clusters=KEY)";

/** Makes a function that gives the convention of each record of one file. It never reads gold as predictions. */
export function conventionFinder(
  { conventions, named }: Keys,
  context: ReadContext,
): (record: JsonObject, place: Place) => Convention {
  const { side, problems } = context;
  let first: { key: string; line?: number } | undefined;
  let warned = false;

  return (record, place) => {
    const convention = conventions.find((candidate) => fits(candidate, record));
    if (side === "predictions" && !convention?.output && (!convention || convention.clusters !== named))
      refuseUnread(record, place);
    if (convention === undefined) throw noClusters(record, place, context);
    const key = convention.clusters;
    first ??= { key, line: place.line };
    if (key !== first.key) {
      const message = `this record has its ${side} in ${key}, but line ${first.line} in ${first.key}, so one of them may be the other side's. Use one key in every record, with [] for no clusters.`;
      throw new InputError("mixed-cluster-keys", place, message);
    }
    const warning = warned ? undefined : doubtOf(record, key, named, context);
    if (warning) problems.warn(warning.code, place, warning.message);
    warned ||= warning !== undefined;
    return convention;
  };
}

function fits({ clusters, beside = {} }: Convention, record: JsonObject): boolean {
  const has = ([key, type]: [string, string]): boolean => record[key] !== null && typeof record[key] === type;
  return Object.hasOwn(record, clusters) && Object.entries(beside).every(has);
}

function refuseUnread(record: JsonObject, place: Place): void {
  const unread = Object.keys(record).find((key) => LIKE_PREDICTIONS.test(key));
  if (unread === undefined) return;
  const message = `${quote(unread)} is not read, and clusters may hold the gold. Put the predictions in predicted_clusters, or ${NAME_THE_KEY}.`;
  throw new InputError("unknown-cluster-key", place, message);
}

function noClusters(record: JsonObject, place: Place, { side }: ReadContext): InputError {
  const message =
    side === "gold" && "predicted_clusters" in record
      ? "this record of the gold has no clusters. It has predicted_clusters: check that the gold comes first and the predictions second."
      : `the record has no clusters. Add the key "clusters", with [] for none, or ${NAME_THE_KEY}.`;
  return new InputError("no-clusters", place, message);
}

/** A warning, where the record may have been meant to be read from another key. */
function doubtOf(
  record: JsonObject,
  key: string,
  named: string | undefined,
  { side }: ReadContext,
): { code: string; message: string } | undefined {
  if (side === "predictions") {
    const rival = key === "clusters" && key !== named && Object.keys(record).find((other) => isRival(other, record));
    if (!rival) return undefined;
    const remedy = typeof record[rival] === "string" ? "parse that string into predicted_clusters" : NAME_THE_KEY;
    const message = `the predictions are read from clusters, which may hold the gold. If they are in ${quote(rival)}, ${remedy}.`;
    return { code: "other-clusters", message };
  }
  const predicted = [...OUTPUT_KEYS, ...(named === undefined || named === key ? [] : [named])].find((other) =>
    Object.hasOwn(record, other),
  );
  if (predicted === undefined || (predicted === key && key === named)) return undefined;
  const found = predicted === key ? "which a resolver writes" : `and its ${predicted} are ignored`;
  const message = `the gold is read from ${key}, ${found}. Check that the gold comes first and the predictions second.`;
  return { code: "gold-has-predictions", message };
}

export const isPair = (value: unknown): value is [number, number] =>
  Array.isArray(value) && value.length === 2 && value.every(Number.isInteger);

/** Whether another key holds clusters too, or could if it were not empty. */
function isRival(key: string, record: JsonObject): boolean {
  const value = record[key];
  if (key === "clusters" || /gold|true/i.test(key)) return false;
  // A language model's answer is a string.
  if (typeof value === "string") return /\[\s*\[\s*\[\s*\d+\s*,/.test(value);
  if (/char|text|str/i.test(key) || !Array.isArray(value)) return false;
  return value.length === 0 ? /pred|out|cluster/i.test(key) : Array.isArray(value[0]) && isPair(value[0][0]);
}
