import { Refusal } from "../refusal.js";
import { type Me, type Role, roleSchema } from "../schema.js";

/** Who makes a request. Staff are the stack's own people; a participant belongs to one contest. */
export type Caller =
  | { kind: "visitor" }
  | { kind: "staff"; role: Role; name?: string }
  | { kind: "participant"; contest: string; participant: string; name: string };

/**
 * Whom a route is for.
 * - `public`: everybody, and no token is read.
 * - `anyone`: the token is optional, and the operation decides what this caller sees.
 * - `member`: all staff, and the participants of the route's contest, or of any if it names none.
 * - `participant`: the participants of the route's contest.
 * - A role: staff of that role or a higher one.
 */
export type Audience = "public" | "anyone" | "member" | "participant" | Role;

export const VISITOR: Caller = { kind: "visitor" };

export const tokenNeeded = (): Refusal =>
  new Refusal(401, "A token is needed. Send it as `Authorization: Bearer TOKEN`.");

export const hasRole = (caller: Caller, needed: Role): boolean =>
  caller.kind === "staff" && roleSchema.options.indexOf(caller.role) >= roleSchema.options.indexOf(needed);

function isAllowed(caller: Caller, audience: Audience, contest?: string): boolean {
  const takesPart = caller.kind === "participant" && caller.contest === contest;
  switch (audience) {
    case "public":
      return true;
    case "anyone":
      return caller.kind !== "participant" || contest === undefined || takesPart;
    case "member":
      return caller.kind !== "visitor" && isAllowed(caller, "anyone", contest);
    case "participant":
      return takesPart;
    case "reader":
    case "writer":
    case "admin":
      return hasRole(caller, audience);
  }
}

/** The one gate: it refuses all that `isAllowed` does not name. `contest` is the one in the route's path. */
export function authorize(caller: Caller, audience: Audience, contest?: string): void {
  if (isAllowed(caller, audience, contest)) return;
  if (caller.kind === "visitor") throw tokenNeeded();
  if (caller.kind === "participant") throw new Refusal(403, "A participant's token opens only its own contest.");
  throw new Refusal(403, `This needs a token of the role ${audience}, and yours is a ${caller.role}'s.`);
}

export function describeCaller(caller: Caller): Me {
  if (caller.kind === "visitor") return { role: null };
  if (caller.kind === "staff") return { role: caller.role, name: caller.name };
  return { role: "participant", name: caller.name, contest: caller.contest, participant: caller.participant };
}

/** The name to record with what a caller submits. The local server's own admin has none. */
export const nameOf = (caller: Caller): string | undefined => (caller.kind === "visitor" ? undefined : caller.name);
