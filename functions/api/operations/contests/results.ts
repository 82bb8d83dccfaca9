import * as z from "zod";
import { contentType, FORMATS, type Format } from "../../../../shared/render/index.js";
import { readArchive, requestArchive } from "../../../../shared/service/contests/archive/state.js";
import { publish } from "../../../../shared/service/contests/results/publish.js";
import { readBoard, readResults } from "../../../../shared/service/contests/results/read.js";
import { renderBoard, renderOfficial } from "../../../../shared/service/contests/results/render.js";
import * as schemas from "../../../../shared/service/contests/schema/results.js";
import { cacheable } from "../../caching.js";
import { absolute, type Call } from "../../call.js";
import { jsonOperation, type Operation, type Operations, operation } from "../../operation.js";
import { type Reply, reply } from "../../replies.js";
import { phaseRequest, preview } from "./requests.js";

const version = z.coerce.number().int().min(1).optional().describe("Of the official results. The newest by default.");
const resultsQuery = preview.extend({ version, format: z.enum(FORMATS).default("json") });

const written = (call: Call, text: string, format: Format): Reply =>
  cacheable(call, reply(200, text, { "content-type": contentType(format) }), "private, no-cache");

const archive = (summary: string, status: number, find: typeof readArchive): Operation =>
  jsonOperation(
    { summary, query: z.strictObject({ version }), gives: [status, schemas.archiveSchema] },
    async (call, query) => {
      const state = await find(await phaseRequest(call), query.version);
      return { ...state, url: state.url && absolute(call, state.url) };
    },
  );

export const RESULTS_OPERATIONS = {
  "GET /v1/contests/{contest}/phases/{phase}/leaderboard": operation({
    summary: "The official board once there is one, and else the standings. 403 while they are hidden.",
    query: resultsQuery.extend({
      part: z.string().optional().describe("One track, in place of the overall board."),
      live: z.stringbool().optional().describe("The standings as they are, even after publication."),
    }),
    gives: [200, schemas.contestBoardSchema],
    serve: async (call, query) =>
      written(call, renderBoard(await readBoard(await phaseRequest(call, query), query), query.format), query.format),
  }),
  "POST /v1/contests/{contest}/phases/{phase}/publish": jsonOperation(
    {
      summary: "Freezes the standings as the next version of the official results.",
      body: schemas.publishRequestSchema,
      gives: [200, schemas.resultsSchema],
      heavy: true,
    },
    async (call, _, body) => publish(await phaseRequest(call), body),
  ),
  "GET /v1/contests/{contest}/phases/{phase}/results": operation({
    summary: "The official results: every board, with the teams that cannot be told apart.",
    query: resultsQuery,
    gives: [200, schemas.resultsSchema],
    async serve(call, { format, ...query }) {
      return written(
        call,
        renderOfficial(await readResults(await phaseRequest(call, query), query.version), format),
        format,
      );
    },
  }),
  "POST /v1/contests/{contest}/phases/{phase}/archive": archive(
    "Has the archive of the results made.",
    202,
    requestArchive,
  ),
  "GET /v1/contests/{contest}/phases/{phase}/archive": archive(
    "Whether the archive is ready, and its link.",
    200,
    readArchive,
  ),
} satisfies Operations;
