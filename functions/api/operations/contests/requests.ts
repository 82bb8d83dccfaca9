import * as z from "zod";
import { authorize } from "../../../../shared/service/access/callers.js";
import {
  type Arrival,
  type ContestRequest,
  type PhaseRequest,
  standIn,
  toContest,
  toPhase,
} from "../../../../shared/service/contests/request.js";
import { previewQuery } from "../../../../shared/service/contests/schema/contest.js";
import { isoOf } from "../../../../shared/service/contests/times.js";
import { type Call, parameterOf } from "../../call.js";
import { routeOf } from "../../route-list.js";

export const preview = z.strictObject(previewQuery);

type Preview = z.infer<typeof preview>;

/** Its time is the gateway's, so that a cold start or a wait for a worker cannot make a submission late. */
export const arrivalOf = ({ storage, caller, event }: Call): Arrival => ({
  storage,
  caller,
  now: isoOf(event.requestContext.timeEpoch),
});

/** A preview goes through the same gate and the same code as the request that it stands for. */
export async function contestRequest(
  call: Call,
  { as, invite }: Preview & { invite?: string } = {},
): Promise<ContestRequest> {
  const name = parameterOf(call, "contest");
  const caller = as === undefined ? call.caller : await standIn(call.storage, call.caller, name, as);
  // A preview under /v1/my stands for the route that the public calls.
  authorize(caller, routeOf(call.event.routeKey.replace("/v1/my/", "/v1/"))?.role ?? "admin", name);
  return toContest({ ...arrivalOf(call), caller }, name, invite);
}

export const phaseRequest = async (call: Call, query?: Preview): Promise<PhaseRequest> =>
  toPhase(await contestRequest(call, query), parameterOf(call, "phase"));
