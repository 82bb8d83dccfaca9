import type { Storage } from "../../storage/storage.js";
import { quote } from "../../text/problems.js";
import { mintToken, removeToken, storeParticipantToken } from "../access/tokens.js";
import { Refusal } from "../refusal.js";
import type { Member } from "./records/teams.js";
import { type ContestRequest, findTeam } from "./request.js";
import { CONTEST_LIMITS } from "./schema/definition.js";
import type { MemberRequest, TeamToken } from "./schema/teams.js";
import { amend } from "./teams.js";

export const storeToken = ({ table }: Storage, contest: string, participant: string, member: Member): Promise<void> =>
  storeParticipantToken(table, { ...member, contest, participant });

export async function addMember(
  request: ContestRequest,
  given: string,
  { name, key }: MemberRequest,
): Promise<TeamToken> {
  const { id: teamId } = await findTeam(request.storage, request.contest.name, given);
  const { token, ...secret } = mintToken(key, [request.contest.name, teamId, name]);
  const member = { ...secret, name, createdAt: request.now };
  const team = await amend(request, teamId, ({ members, revoked }) => {
    if (revoked.includes(member.id)) throw new Refusal(409, "The token of this key has been revoked. Send a new key.");
    if (members.some(({ id }) => id === member.id)) return { fields: {}, entries: [] };
    if (members.length >= CONTEST_LIMITS.members) {
      throw new Refusal(409, `A team can have ${CONTEST_LIMITS.members} tokens. Revoke one first.`);
    }
    return { fields: { members: [...members, member] }, entries: [{ action: "add-member", detail: name }] };
  });
  await storeToken(request.storage, request.contest.name, team.id, member);
  return { id: team.id, name: team.name, member: member.id, token };
}

export async function removeMember(request: ContestRequest, given: string, id: string): Promise<void> {
  await amend(request, given, ({ members, revoked }) => {
    const member = members.find((known) => known.id === id);
    if (!member && !revoked.includes(id)) throw new Refusal(404, `The team has no token with the id ${quote(id)}.`);
    return {
      fields: { members: members.filter((known) => known !== member), revoked: [...revoked, id] },
      entries: member ? [{ action: "remove-member", detail: member.name }] : [],
    };
  });
  await removeToken(request.storage.table, id);
}
