import { cacheable } from "./caching.js";
import { openApi } from "./openapi.js";
import type { Operation } from "./operation.js";
import { ADMIN_OPERATIONS } from "./operations/admin.js";
import { CONTEST_OPERATIONS } from "./operations/contests/index.js";
import { DATASET_OPERATIONS } from "./operations/datasets.js";
import { ERROR_OPERATIONS } from "./operations/errors.js";
import { PAGE_OPERATIONS } from "./operations/page.js";
import { RUN_OPERATIONS } from "./operations/runs.js";
import { SCORE_OPERATIONS } from "./operations/scores.js";
import { SUSPECT_OPERATIONS } from "./operations/suspects.js";
import { json, type Reply } from "./replies.js";
import type { RouteKey } from "./route-list.js";

/** The type checker holds this to one operation for each route of the list. */
export const OPERATIONS: Record<RouteKey, Operation> = {
  ...PAGE_OPERATIONS,
  ...SCORE_OPERATIONS,
  ...DATASET_OPERATIONS,
  ...RUN_OPERATIONS,
  ...ERROR_OPERATIONS,
  ...SUSPECT_OPERATIONS,
  ...ADMIN_OPERATIONS,
  ...CONTEST_OPERATIONS,
  "GET /v1/openapi.json": {
    summary: "This document.",
    gives: [200],
    serve: async (call) => cacheable(call, description()),
  },
};

let described: Reply | undefined;

function description(): Reply {
  described ??= json(openApi(OPERATIONS));
  return described;
}
