import type { APIGatewayProxyEventV2 } from "aws-lambda";
import type * as z from "zod";
import { en } from "zod/locales";
import type { Caller } from "../../shared/service/access/callers.js";
import { nameFault, type RunTarget } from "../../shared/service/layout.js";
import { Refusal } from "../../shared/service/refusal.js";
import type { FileList, Uploads } from "../../shared/service/schema.js";
import type { Storage } from "../../shared/storage/storage.js";

export type Api = {
  storage: Storage;
  /** Holds index.html, app.js and app.css. */
  pageFolder: URL;
  needsToken: boolean;
  /** The hash of an admin's token that is not in the table: the embedded server's own. */
  adminHash?: string;
};

/** One request, with all that serving it needs. `msLeft` is the time until its function is ended. */
export type Call = Api & { event: APIGatewayProxyEventV2; caller: Caller; msLeft: () => number };

export const USE_UPLOADS =
  "Upload the files instead, with `spantally submit` or POST /v1/datasets/{dataset}/runs/{run}/uploads.";

export function validName(what: "dataset" | "run", name: string): string {
  const fault = nameFault(what, name);
  if (fault) throw new Refusal(400, fault);
  return name;
}

/**
 * A name in the path. It comes from `rawPath`, which the gateway has decoded once: `pathParameters` are said to be
 * decoded twice, which would turn `bert+crf` into `bert crf`.
 */
export function parameterOf({ event }: Pick<Call, "event">, name: string): string {
  const [pattern, given] = [event.routeKey.split("/"), event.rawPath.split("/")];
  if (given.length !== pattern.length) throw new Refusal(400, "A name in the path holds a /, which names cannot.");
  return given[pattern.indexOf(`{${name}}`)] ?? "";
}

export const datasetOf = (call: Call): string => validName("dataset", parameterOf(call, "dataset"));

export const runOf = (call: Call): RunTarget => ({
  dataset: datasetOf(call),
  run: validName("run", parameterOf(call, "run")),
});

/** A signed URL as a client needs it. Only the embedded server's are relative. */
export const absolute = ({ event }: Call, url: string): string =>
  url.startsWith("/") ? `${event.headers["x-forwarded-proto"]}://${event.headers.host}${url}` : url;

export const withAbsoluteUrls = <Signed extends Uploads>(call: Call, signed: Signed): Signed => ({
  ...signed,
  uploads: signed.uploads.map((upload) => ({ ...upload, url: absolute(call, upload.url) })),
});

export const withAbsoluteLinks = (call: Call, { items }: FileList): FileList => ({
  items: items.map((item) => ({ ...item, url: absolute(call, item.url) })),
});

export function checked<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value, { error: en().localeError });
  if (result.success) return result.data;
  const reasons = result.error.issues.slice(0, 5).map(({ path, message }) => [...path, message].join(": "));
  throw new Refusal(400, `The ${what} is wrong (${reasons.join("; ")}). /v1/openapi.json describes it.`);
}

/** A parameter without a value counts as absent, as forms send them. */
export const queryOf = ({ event }: Call): Record<string, string> =>
  Object.fromEntries([...new URLSearchParams(event.rawQueryString)].filter(([, value]) => value !== ""));
