import * as z from "zod";
import { listErrors, readDocument } from "../../../shared/service/errors/list.js";
import { documentSchema, errorFilterSchema, errorListSchema } from "../../../shared/service/errors/schema.js";
import { runOf } from "../call.js";
import { jsonOperation, limitQuery, type Operations, offsetQuery } from "../operation.js";

export const ERROR_OPERATIONS = {
  "GET /v1/datasets/{dataset}/runs/{run}/errors": jsonOperation(
    {
      summary: "A run's errors in their context, in the order of the gold.",
      query: z.strictObject({
        ...errorFilterSchema.shape,
        offset: offsetQuery,
        limit: limitQuery(200, 25),
      }),
      gives: [200, errorListSchema],
      heavy: true,
    },
    (call, query) => listErrors(call.storage, runOf(call), query),
  ),
  "GET /v1/datasets/{dataset}/runs/{run}/document": jsonOperation(
    {
      summary: "A document's text, with the chains of both sides.",
      query: z.strictObject({ part: z.string().min(1), where: z.string() }),
      gives: [200, documentSchema],
      heavy: true,
    },
    (call, query) => readDocument(call.storage, runOf(call), query),
  ),
} satisfies Operations;
