import * as z from "zod";
import { hasRole, nameOf } from "../../../shared/service/access/callers.js";
import { describeCorrections } from "../../../shared/service/suspects/corrections.js";
import type { Subject } from "../../../shared/service/suspects/jobs.js";
import { decideSuspect, listSuspects } from "../../../shared/service/suspects/list.js";
import * as schemas from "../../../shared/service/suspects/schema.js";
import { absolute, type Call, datasetOf, parameterOf } from "../call.js";
import { jsonOperation, limitQuery, type Operation, type Operations, offsetQuery, operation } from "../operation.js";
import { reply } from "../replies.js";
import { phaseRequest } from "./contests/requests.js";

type SubjectOf = (call: Call) => Promise<Subject>;

const ofDataset: SubjectOf = async (call) => ({ dataset: datasetOf(call) });

const ofPhase: SubjectOf = async (call) => {
  const { phase, key } = await phaseRequest(call);
  return { dataset: phase.dataset, phase: key };
};

const listing = (voters: string, subjectOf: SubjectOf): Operation =>
  jsonOperation(
    {
      summary: `What the ${voters} agree on against the gold. Asking has it worked out.`,
      query: z.strictObject({ ...schemas.suspectFilterSchema.shape, offset: offsetQuery, limit: limitQuery(200, 25) }),
      gives: [200, schemas.suspectListSchema],
    },
    async (call, query) => listSuspects(call.storage, await subjectOf(call), query),
  );

const deciding = (subjectOf: SubjectOf): Operation =>
  operation({
    summary: "Accepts or dismisses a suspect, or undoes that. The gold stays as it is.",
    body: schemas.decisionRequestSchema,
    gives: [204],
    async serve(call, _, { decision }) {
      const asked = { id: parameterOf(call, "id"), decision, by: nameOf(call.caller) };
      await decideSuspect(call.storage, await subjectOf(call), asked);
      return reply(204, "");
    },
  });

const correcting = (ranked: string, subjectOf: SubjectOf): Operation =>
  jsonOperation(
    {
      summary: `Each ${ranked}'s score and rank under the accepted suspects, and the corrected gold.`,
      gives: [200, schemas.correctionsSchema],
    },
    async (call) => {
      const found = await describeCorrections(call.storage, await subjectOf(call), hasRole(call.caller, "admin"));
      return { ...found, files: found.files.map((file) => ({ ...file, url: file.url && absolute(call, file.url) })) };
    },
  );

export const SUSPECT_OPERATIONS = {
  "GET /v1/datasets/{dataset}/suspects": listing("systems", ofDataset),
  "PUT /v1/datasets/{dataset}/suspects/{id}": deciding(ofDataset),
  "GET /v1/datasets/{dataset}/corrections": correcting("run", ofDataset),
  "GET /v1/contests/{contest}/phases/{phase}/suspects": listing("teams", ofPhase),
  "PUT /v1/contests/{contest}/phases/{phase}/suspects/{id}": deciding(ofPhase),
  "GET /v1/contests/{contest}/phases/{phase}/corrections": correcting("team", ofPhase),
} satisfies Operations;
