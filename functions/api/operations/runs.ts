import * as z from "zod";
import { reportSchema } from "../../../shared/evaluation/schema.js";
import { nameOf } from "../../../shared/service/access/callers.js";
import { runFiles } from "../../../shared/service/queries/files.js";
import { listRuns, readReport } from "../../../shared/service/queries/runs.js";
import * as schemas from "../../../shared/service/schema.js";
import { signFor } from "../../../shared/service/uploads/completion.js";
import { completeRun, deleteRun, tagRun, tagsOf } from "../../../shared/service/uploads/runs.js";
import { datasetOf, runOf, withAbsoluteLinks, withAbsoluteUrls } from "../call.js";
import {
  jsonOperation,
  limitQuery,
  type Operations,
  operation,
  patchOf,
  removal,
  reportQuery,
  scopeQuery,
  unchecked,
} from "../operation.js";
import { reportReply } from "../replies.js";

const tags = unchecked(schemas.tagsSchema);

const tagsPatch = patchOf("tags");
const completion = schemas.completionSchema.extend({ tags: tags.optional(), tagsPatch: tagsPatch.optional() });

export const RUN_OPERATIONS = {
  "GET /v1/datasets/{dataset}/runs": jsonOperation(
    {
      summary: "The runs, newest first.",
      query: z.strictObject({ ...scopeQuery, cursor: z.string().optional(), limit: limitQuery(500, 100) }),
      gives: [200, schemas.runListSchema],
    },
    (call, query) => listRuns(call.storage, datasetOf(call), query),
  ),
  "GET /v1/datasets/{dataset}/runs/{run}": operation({
    summary: "A run's report. A very large one is a 303 to the bucket.",
    query: reportQuery.extend({ upload: z.string().optional().describe("409 unless the run is still this upload.") }),
    gives: [200, reportSchema],
    serve: async (call, { format, upload }) =>
      reportReply(call, await readReport(call.storage, runOf(call), upload), format),
  }),
  "DELETE /v1/datasets/{dataset}/runs/{run}": removal("Deletes a run's files and tags.", async (call) =>
    deleteRun(call.storage, runOf(call)),
  ),
  "POST /v1/datasets/{dataset}/runs/{run}/uploads": jsonOperation(
    {
      summary: "Signs an upload for each prediction file.",
      body: schemas.uploadRequestSchema,
      gives: [200, schemas.uploadsSchema],
    },
    async (call, _, body) => withAbsoluteUrls(call, await signFor(call.storage, runOf(call), body)),
  ),
  "POST /v1/datasets/{dataset}/runs/{run}/complete": jsonOperation(
    {
      summary: "Makes an upload and these tags the run, in one step.",
      body: completion,
      gives: [202, schemas.runSummarySchema],
    },
    (call, _, { tags: whole, tagsPatch: patch, ...rest }) =>
      completeRun(call.storage, runOf(call), { ...rest, tags: { whole, patch }, submittedBy: nameOf(call.caller) }),
  ),
  "GET /v1/datasets/{dataset}/runs/{run}/files": jsonOperation(
    { summary: "A run's files, each with a link to download it.", gives: [200, schemas.fileListSchema] },
    async (call) => withAbsoluteLinks(call, await runFiles(call.storage, runOf(call))),
  ),
  "GET /v1/datasets/{dataset}/runs/{run}/tags": jsonOperation(
    { summary: "A run's tags, even while it is queued.", gives: [200, schemas.tagsSchema] },
    (call) => tagsOf(call.storage, runOf(call)),
  ),
  "PUT /v1/datasets/{dataset}/runs/{run}/tags": jsonOperation(
    { summary: "Replaces a run's tags.", body: tags, gives: [202, schemas.runSummarySchema] },
    (call, _, whole) => tagRun(call.storage, runOf(call), { whole }),
  ),
  "PATCH /v1/datasets/{dataset}/runs/{run}/tags": jsonOperation(
    { summary: "Changes some of a run's tags.", body: tagsPatch, gives: [202, schemas.runSummarySchema] },
    (call, _, patch) => tagRun(call.storage, runOf(call), { patch }),
  ),
} satisfies Operations;
