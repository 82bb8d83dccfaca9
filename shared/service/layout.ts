import { isHidden, isPassedOver } from "../inputs/files.js";
import { quote } from "../text/problems.js";
import { LIMITS } from "./limits.js";

/** A dataset's gold, or one of its runs: what an event is about, and what a job works on. */
export type Target = { dataset: string; run?: string };
export type RunTarget = Required<Target>;

/** What a key is to the service. `file` is its path from the root of its gold or run. */
export type KeyMeaning =
  | { kind: "gold"; dataset: string; file: string }
  | { kind: "predictions"; dataset: string; run: string; file: string; form: string }
  | { kind: "tags"; dataset: string; run: string }
  | { kind: "ignored"; reason: string }
  | { kind: "passed-over" };

const TAGS = ".tags.json";

export const goldPrefix = (dataset: string): string => `gold/${dataset}/`;
export const runsPrefix = (dataset: string): string => `runs/${dataset}/`;
export const runFolder = ({ dataset, run }: RunTarget): string => `${runsPrefix(dataset)}${run}/`;
export const tagsKey = ({ dataset, run }: RunTarget): string => `${runsPrefix(dataset)}${run}${TAGS}`;
export const decisionsPrefix = (dataset: string): string => `decisions/${dataset}/`;
export const copyKey = ({ dataset, run }: RunTarget): string => `reports/${dataset}/${run}.json`;

export const folderOf = ({ dataset, run }: Target): string =>
  run === undefined ? goldPrefix(dataset) : runFolder({ dataset, run });

export const receiptKey = ({ dataset, run }: Target): string =>
  run === undefined ? `receipts/gold/${dataset}.json` : `receipts/runs/${dataset}/${run}.json`;

export const resultsPrefix = ({ dataset, run }: Target): string =>
  run === undefined ? `results/gold/${dataset}/` : `results/runs/${dataset}/${run}/`;

export function placeOf(key: string): KeyMeaning {
  const [top, ...path] = key.split("/");
  if (!["gold", "runs"].includes(top) || key.endsWith("/")) return { kind: "passed-over" };
  const owners = path.slice(0, Math.min(top === "gold" ? 1 : 2, path.length - 1));
  const file = path.slice(owners.length).join("/");
  // A run that is one file may be named as it likes, such as licensed-model.zip.
  const isRun = top === "runs" && owners.length === 1 && /^(readme|licen[cs]e)[^.](?!.*\.md$)/i.test(file);
  if (owners.some(isHidden) || (isPassedOver(file) && !isRun)) return { kind: "passed-over" };

  const [dataset, folder] = owners;
  if (dataset === undefined) {
    return { kind: "ignored", reason: `It is in no dataset. Move it to ${top}/<dataset>/.` };
  }
  const tags = folder === undefined && file.endsWith(TAGS);
  const run = folder ?? (tags ? file.slice(0, -TAGS.length) : file.replace(/\.gz$/i, "").replace(/\.[^.]*$/, ""));
  const reason = nameFault("dataset", dataset) ?? (top === "runs" ? nameFault("run", run) : undefined);
  if (reason) return { kind: "ignored", reason };
  if (top === "gold") return { kind: "gold", dataset, file };
  if (tags) return { kind: "tags", dataset, run };
  return { kind: "predictions", dataset, run, file, form: folder === undefined ? key : runFolder({ dataset, run }) };
}

/** Why a dataset or a run cannot have this name, if it cannot. */
export function nameFault(what: "dataset" | "run", name: string): string | undefined {
  const fault = (why: string): string => `The ${what} name ${quote(name)} ${why}. Choose another name.`;
  const forbidden = name.match(/[%?#/\p{Cc}\p{Cs}]/u);
  if (forbidden) return fault(`holds ${quote(forbidden[0])}, and names cannot hold % ? # / or control characters`);
  if (name === "") return fault("is empty");
  if (name.startsWith(".") || isHidden(name)) return fault("is that of a hidden file");
  if (Buffer.byteLength(name) > LIMITS.nameBytes) return fault(`is longer than ${LIMITS.nameBytes} bytes`);
  return undefined;
}

/** Why an upload cannot have this path, if it cannot. */
export function pathFault(path: string): string | undefined {
  const fault = (why: string): string =>
    `The file name ${quote(path)} ${why}. Give a plain one, such as en/test.conll.`;
  const segments = path.split("/");
  if (segments.some((segment) => /^\.{0,2}$/.test(segment))) return fault("has a segment that is empty, . or ..");
  if (/[\\\p{Cc}\p{Cs}]/u.test(path)) return fault("holds \\ or a control character");
  const tooLong = segments.some((segment) => Buffer.byteLength(segment) > 255);
  return tooLong || Buffer.byteLength(path) > LIMITS.pathBytes ? fault("is too long") : undefined;
}
