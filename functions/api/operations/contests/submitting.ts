import * as z from "zod";
import { findInput } from "../../../../shared/service/contests/input.js";
import { readKeptBytes } from "../../../../shared/service/contests/records/store.js";
import * as schemas from "../../../../shared/service/contests/schema/submissions.js";
import { chooseSubmission, withdrawSubmission } from "../../../../shared/service/contests/submissions/choose.js";
import { makeSubmission } from "../../../../shared/service/contests/submissions/make.js";
import { readSubmission, readSubmissions } from "../../../../shared/service/contests/submissions/read.js";
import { checkUpload, signSubmission } from "../../../../shared/service/contests/submissions/uploads.js";
import { uploadRequestSchema, uploadsSchema } from "../../../../shared/service/schema.js";
import { absolute, type Call, parameterOf, withAbsoluteUrls } from "../../call.js";
import { jsonOperation, type Operations, operation } from "../../operation.js";
import { json, reply } from "../../replies.js";
import { phaseRequest, preview } from "./requests.js";

/** A larger zip comes from the bucket. */
const INLINE_BYTES = 2 ** 20;
const ZIP = "application/zip";

const idOf = (call: Call): string => parameterOf(call, "id");

export const SUBMITTING_OPERATIONS = {
  "GET /v1/contests/{contest}/phases/{phase}/input": operation({
    summary: "A zip of the gold's blind files. A large one is a 303 to the bucket.",
    query: preview.extend({ link: z.stringbool().optional().describe("Give { url }, which needs no token.") }),
    gives: [200],
    heavy: true,
    async serve(call, query) {
      const { key, size } = await findInput(await phaseRequest(call, query));
      const url = absolute(call, await call.storage.objects.signDownload(key, ZIP));
      if (query.link) return json({ url });
      if (size > INLINE_BYTES) return reply(303, "", { location: url });
      const zip = Buffer.from(await readKeptBytes(call.storage, key)).toString("base64");
      const headers = { "content-type": ZIP, "content-disposition": 'attachment; filename="input.zip"' };
      return { ...reply(200, zip, headers), isBase64Encoded: true };
    },
  }),
  "POST /v1/contests/{contest}/phases/{phase}/uploads": jsonOperation(
    {
      summary: "Signs an upload for each file of a submission.",
      body: uploadRequestSchema,
      gives: [200, uploadsSchema],
    },
    async (call, _, body) => withAbsoluteUrls(call, await signSubmission(await phaseRequest(call), body)),
  ),
  "POST /v1/contests/{contest}/phases/{phase}/check": jsonOperation(
    {
      summary: "Checks an upload against the blind input. It uses no try.",
      body: schemas.submissionRequestSchema.pick({ upload: true }),
      gives: [200, schemas.blindCheckSchema],
      heavy: true,
    },
    async (call, _, { upload }) => checkUpload(await phaseRequest(call), upload),
  ),
  "POST /v1/contests/{contest}/phases/{phase}/submissions": jsonOperation(
    {
      summary: "Makes an upload a submission. 403 outside the phase, and 429 when no try is left.",
      body: schemas.submissionRequestSchema,
      gives: [202, schemas.receiptSchema],
    },
    async (call, _, body) => makeSubmission(await phaseRequest(call), body),
  ),
  "GET /v1/contests/{contest}/phases/{phase}/submissions": jsonOperation(
    {
      summary: "The team's submissions and its tries left; for staff, all.",
      query: preview,
      gives: [200, schemas.submissionListSchema],
    },
    async (call, query) => readSubmissions(await phaseRequest(call, query)),
  ),
  "GET /v1/contests/{contest}/phases/{phase}/submissions/{id}": jsonOperation(
    {
      summary: "A submission, with as much as the phase's feedback allows.",
      query: preview,
      gives: [200, schemas.submissionViewSchema],
    },
    async (call, query) => readSubmission(await phaseRequest(call, query), idOf(call)),
  ),
  "POST /v1/contests/{contest}/phases/{phase}/submissions/{id}/choose": jsonOperation(
    {
      summary: "Makes this the submission that counts.",
      body: schemas.choiceSchema,
      gives: [200, schemas.submissionSummarySchema],
    },
    async (call, _, { parts }) => chooseSubmission(await phaseRequest(call), idOf(call), parts),
  ),
  "POST /v1/contests/{contest}/phases/{phase}/submissions/{id}/withdraw": jsonOperation(
    {
      summary: "Withdraws a submission, for its team or an admin. No try comes back.",
      body: schemas.withdrawalSchema,
      gives: [200, schemas.submissionSummarySchema],
    },
    async (call, _, { reason }) => withdrawSubmission(await phaseRequest(call), idOf(call), reason),
  ),
} satisfies Operations;
