import * as z from "zod";
import { REPORT_FORMATS } from "../../shared/render/index.js";
import { jsonOf } from "./body.js";
import { type Call, checked, queryOf } from "./call.js";
import { json, type Reply, reply } from "./replies.js";
import type { RouteKey } from "./route-list.js";

/** What a route takes, gives and does. The same schemas check a request and describe it. */
export type Operation<Query = unknown, Body = unknown> = {
  summary: string;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** The status of success, and the schema of its body if that is JSON. */
  gives: [status: number, schema?: z.ZodType];
  /** It scores or resamples, so the embedded server keeps it off the thread that answers other requests. */
  heavy?: boolean;
  serve(call: Call, query: Query, body: Body): Promise<Reply>;
};

export type Operations = Partial<Record<RouteKey, Operation>>;

export const operation = <Query, Body>(definition: Operation<Query, Body>): Operation => definition;

/** An operation whose reply is always JSON of its schema. */
export const jsonOperation = <Value, Query, Body>(
  definition: Omit<Operation<Query, Body>, "gives" | "serve"> & { gives: [number, z.ZodType<Value>] },
  find: (call: Call, query: Query, body: Body) => Promise<NoInfer<Value>>,
): Operation =>
  operation<Query, Body>({ ...definition, serve: async (...args) => json(await find(...args), definition.gives[0]) });

export const removal = (summary: string, remove: (call: Call) => Promise<void>): Operation => ({
  summary,
  gives: [204],
  serve: (call) => remove(call).then(() => reply(204, "")),
});

export function perform({ query, body, serve }: Operation, call: Call): Promise<Reply> {
  return serve(call, query && checked(query, queryOf(call), "query"), body && checked(body, jsonOf(call), "body"));
}

export function jsonSchemaOf(schema: z.core.$ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

/** Described as this schema, and passed on untouched to code that checks it with better messages. */
export function unchecked(schema: z.core.$ZodType): z.ZodUnknown {
  return z.unknown().meta(jsonSchemaOf(schema) as z.GlobalMeta);
}

export const patchOf = (what: string): z.ZodUnknown =>
  z
    .unknown()
    .meta({ type: "object", description: `A JSON merge patch of the ${what}: null removes one, and the others stay.` });

export const scopeQuery = {
  metric: z.string().optional().describe("macro-f1, conll-f1, or a path in the scores: fine.micro.f1, exact.lea.f1."),
  part: z.string().optional().describe("One part, in place of the whole dataset."),
};

export const offsetQuery = z.coerce.number().int().min(0).default(0);

export const limitQuery = (most: number, usual: number) => z.coerce.number().int().min(1).max(most).default(usual);

export const reportQuery = z.strictObject({ format: z.enum(REPORT_FORMATS).default("json") });
