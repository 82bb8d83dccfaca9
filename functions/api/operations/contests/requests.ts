import * as z from "zod";
import { authorize } from "../../../../shared/service/access/callers.js";
import {
  type ContestRequest,
  type PhaseRequest,
  standIn,
  toContest,
  toPhase,
} from "../../../../shared/service/contests/request.js";
import { previewQuery } from "../../../../shared/service/contests/schema/contest.js";
import { type Call, parameterOf } from "../../call.js";
import { routeOf } from "../../route-list.js";

export const preview = z.strictObject(previewQuery);

type Preview = z.infer<typeof preview>;

/** A preview goes through the same gate and the same code as the request that it stands for. */
export async function contestRequest(call: Call, { as }: Preview = {}): Promise<ContestRequest> {
  const name = parameterOf(call, "contest");
  const caller = as === undefined ? call.caller : await standIn(call.storage, call.caller, name, as);
  authorize(caller, routeOf(call.event.routeKey)?.role ?? "admin", name);
  return toContest(call.storage, caller, name);
}

export const phaseRequest = async (call: Call, query?: Preview): Promise<PhaseRequest> =>
  toPhase(await contestRequest(call, query), parameterOf(call, "phase"));
