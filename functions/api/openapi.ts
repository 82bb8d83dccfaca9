import type * as z from "zod";
import { optionsSchema } from "../../shared/evaluation/options.js";
import type { Audience } from "../../shared/service/access/callers.js";
import { errorSchema } from "../../shared/service/schema.js";
import type { Operation } from "./operation.js";
import { jsonSchemaOf } from "./operation.js";
import { needsNoToken, ROUTES, type Route, type RouteKey, routeKey } from "./route-list.js";
import { sidesSchema } from "./score-now.js";

const asJson = (schema: z.ZodType) => ({ "application/json": { schema: jsonSchemaOf(schema) } });

/** The body of POST /v1/score, which is read apart since it may be a form. */
function scoreBody() {
  const sides = jsonSchemaOf(sidesSchema);
  const properties = { ...sides.properties, ...jsonSchemaOf(optionsSchema).properties };
  const files = { type: "array", items: { type: "string", contentMediaType: "application/octet-stream" } };
  return {
    description: "An option that names a file takes the file's contents here.",
    required: true,
    content: {
      "application/json": { schema: { ...sides, properties, additionalProperties: false } },
      "multipart/form-data": { schema: { ...sides, properties: { ...properties, gold: files, predictions: files } } },
    },
  };
}

const WHO: Record<Audience, string> = {
  public: "Needs no token.",
  anyone: "The token is optional, and decides what is shown.",
  member: "For participants, in their own contest, and for staff.",
  participant: "For the contest's participants.",
  reader: "Needs the role reader, or a higher one.",
  writer: "Needs the role writer, or a higher one.",
  admin: "Needs the role admin.",
};

function operationObject(route: Route, { summary, query, body, gives: [status, schema] }: Operation) {
  const { properties = {}, required = [] } = query ? jsonSchemaOf(query) : {};
  const inPath = [...route.path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  const requestBody = routeKey(route) === "POST /v1/score" ? scoreBody() : body && { content: asJson(body) };
  return {
    summary,
    description: `${WHO[route.role]}${"once" in route ? " It is not safe to repeat." : ""}`,
    security: needsNoToken(route) ? [] : [{ token: [route.role] }],
    parameters: [
      ...inPath.map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: "query",
        required: required.includes(name),
        schema,
      })),
    ],
    requestBody,
    responses: {
      [status]: { description: summary, content: schema && asJson(schema) },
      default: { $ref: "#/components/responses/Problem" },
    },
  };
}

export function openApi(operations: Record<RouteKey, Operation>): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of ROUTES) {
    paths[route.path] ??= {};
    paths[route.path][route.method.toLowerCase()] = operationObject(route, operations[routeKey(route)]);
  }
  const problem = { "application/problem+json": { schema: jsonSchemaOf(errorSchema) } };
  return {
    openapi: "3.1.0",
    info: { title: "spantally", version: "1", description: "Scores NER and coreference predictions." },
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: { Problem: { description: "The request was refused, or it failed.", content: problem } },
    },
  };
}
