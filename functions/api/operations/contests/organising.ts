import * as z from "zod";
import { defineContest, endInvitation, renewInvitation } from "../../../../shared/service/contests/define.js";
import { describeContest, listContests, readLog } from "../../../../shared/service/contests/describe.js";
import { grant } from "../../../../shared/service/contests/grants.js";
import { addMember, removeMember } from "../../../../shared/service/contests/members.js";
import { register } from "../../../../shared/service/contests/registration.js";
import * as contests from "../../../../shared/service/contests/schema/contest.js";
import { definitionSchema, SAMPLE_CONTEST } from "../../../../shared/service/contests/schema/definition.js";
import * as teams from "../../../../shared/service/contests/schema/teams.js";
import { editTeam, listTeams } from "../../../../shared/service/contests/teams.js";
import { Refusal } from "../../../../shared/service/refusal.js";
import { cacheable } from "../../caching.js";
import { type Call, parameterOf } from "../../call.js";
import { jsonOperation, type Operations, operation, removal, unchecked } from "../../operation.js";
import { json } from "../../replies.js";
import { arrivalOf, contestRequest, phaseRequest, preview } from "./requests.js";

const teamOf = (call: Call): string => parameterOf(call, "participant");

const ifMatchOf = ({ event }: Call): string | undefined => event.headers["if-match"]?.replace(/^"|"$/g, "");

/** Where no token is asked for, a team that left its own out would be an admin, and see the gold and every score. */
function takingTeams(call: Call): Call {
  if (call.needsToken || parameterOf(call, "contest") === SAMPLE_CONTEST) return call;
  const fault = "This server asks for no token, so it cannot hide the gold, and only its sample contest takes teams.";
  throw new Refusal(409, `${fault} Start it with an admin's token in SPANTALLY_TOKEN.`);
}

export const ORGANISING_OPERATIONS = {
  "GET /v1/contests": operation({
    summary: "The contests that the caller can see.",
    gives: [200, contests.contestListSchema],
    serve: async (call) => cacheable(call, json(await listContests(arrivalOf(call))), "no-store"),
  }),
  "GET /v1/contests/{contest}": operation({
    summary: "A contest's definition, and the server's time.",
    query: preview.extend({ invite: z.string().optional().describe("The invitation's code, in place of a token.") }),
    gives: [200, contests.contestViewSchema],
    serve: async (call, query) =>
      cacheable(call, json(await describeContest(await contestRequest(call, query))), "no-store"),
  }),
  "PUT /v1/contests/{contest}": jsonOperation(
    {
      summary: "Makes or changes a contest. If-Match can hold its revision.",
      body: unchecked(definitionSchema),
      heavy: true,
      gives: [200, contests.contestViewSchema],
    },
    async (call, _, body) =>
      describeContest(await defineContest(arrivalOf(call), parameterOf(call, "contest"), body, ifMatchOf(call))),
  ),
  "GET /v1/contests/{contest}/log": jsonOperation(
    { summary: "What has been changed, when, and by whom.", gives: [200, contests.logSchema] },
    async (call) => readLog(await contestRequest(call)),
  ),
  "POST /v1/contests/{contest}/invitation": jsonOperation(
    {
      summary: "Makes a code with which anyone can register, in place of any other.",
      gives: [201, contests.invitationSchema],
    },
    async (call) => renewInvitation(await contestRequest(takingTeams(call))),
  ),
  "DELETE /v1/contests/{contest}/invitation": removal("Ends the invitation.", async (call) =>
    endInvitation(await contestRequest(call)),
  ),

  "POST /v1/contests/{contest}/participants": jsonOperation(
    {
      summary: "Registers a team, for an admin or with the invitation's code.",
      body: unchecked(teams.registrationSchema),
      gives: [201, teams.teamTokenSchema],
    },
    (call, _, body) => register(arrivalOf(takingTeams(call)), parameterOf(call, "contest"), body),
  ),
  "GET /v1/contests/{contest}/participants": jsonOperation(
    { summary: "The teams.", gives: [200, teams.teamListSchema] },
    async (call) => listTeams(await contestRequest(call)),
  ),
  "POST /v1/contests/{contest}/participants/{participant}": jsonOperation(
    { summary: "Changes or disqualifies a team.", body: teams.teamChangeSchema, gives: [200, teams.teamViewSchema] },
    async (call, _, body) => editTeam(await contestRequest(call), teamOf(call), body),
  ),
  "POST /v1/contests/{contest}/participants/{participant}/members": jsonOperation(
    { summary: "Makes another token of a team.", body: teams.memberRequestSchema, gives: [201, teams.teamTokenSchema] },
    async (call, _, body) => addMember(await contestRequest(takingTeams(call)), teamOf(call), body),
  ),
  "DELETE /v1/contests/{contest}/participants/{participant}/members/{member}": removal(
    "Revokes a token of a team.",
    async (call) => removeMember(await contestRequest(call), teamOf(call), parameterOf(call, "member")),
  ),
  "PUT /v1/contests/{contest}/phases/{phase}/grants/{participant}": jsonOperation(
    {
      summary: "Gives a team extra tries or a later deadline.",
      body: teams.grantRequestSchema,
      gives: [200, teams.teamViewSchema],
    },
    async (call, _, body) => grant(await phaseRequest(call), teamOf(call), body),
  ),
} satisfies Operations;
