import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { sha256 } from "../../inputs/digests.js";
import type { Item, Table } from "../../storage/table.js";
import { quote } from "../../text/problems.js";
import { Refusal } from "../refusal.js";
import { type NewToken, type Role, roleSchema, type Token, type TokenList } from "../schema.js";
import type { Caller } from "./callers.js";

const pk = "tokens";
const ID = /^[0-9a-f]{12}$/;

/** A token is 256 random bits, so a fast hash is enough. */
export const hashOf = (token: string): string => sha256(token);

export const matches = (token: string, hash: string): boolean =>
  timingSafeEqual(Buffer.from(hashOf(token)), Buffer.from(hash));

/** A token that is not yet stored. Only its id and hash ever are. The same `key` and `holder` give the same token. */
export function mintToken(
  key = randomBytes(32).toString("hex"),
  holder: string[] = [],
): { token: string; id: string; hash: string } {
  const derived = (use: string): string =>
    createHmac("sha256", key)
      .update(JSON.stringify([use, holder]))
      .digest("hex");
  const id = derived("id").slice(0, 12);
  const token = `spantally_${id}_${derived("secret")}`;
  return { token, id, hash: hashOf(token) };
}

export async function createToken(table: Table, name: string, role: Role): Promise<NewToken> {
  const { token, id, hash } = mintToken();
  const createdAt = new Date().toISOString();
  await table.put({ pk, sk: id }, { name, role, createdAt, hash });
  return { id, name, role, createdAt, token };
}

export type ParticipantToken = Record<"id" | "hash" | "name" | "contest" | "participant" | "createdAt", string>;

/** An id follows from a key that the caller chose, so it must not take the place of another token. */
export async function storeParticipantToken(table: Table, { id, ...fields }: ParticipantToken): Promise<void> {
  const known = await table.get({ pk, sk: id });
  if (known && known.hash !== fields.hash) return;
  await table.put({ pk, sk: id }, { ...fields, role: "participant" });
}

/** The staff's tokens. A contest lists those of its participants. */
export async function listTokens(table: Table): Promise<TokenList> {
  const staff = (await table.query(pk)).filter(({ role }) => role !== "participant");
  return { items: staff.map(tokenOf).sort((a, b) => a.createdAt.localeCompare(b.createdAt)) };
}

export async function revokeToken(table: Table, id: string): Promise<void> {
  if (!ID.test(id))
    throw new Refusal(404, "A token's id is twelve hexadecimal digits, as the list of tokens shows it.");
  const item = await table.get({ pk, sk: id });
  if (!item) throw new Refusal(404, `There is no token with the id ${quote(id)}.`);
  // The team's record holds it too, from which a rebuild would bring it back.
  if (item.role === "participant") {
    throw new Refusal(409, "This is a participant's token. Revoke it with `spantally contest remove-member`.");
  }
  await removeToken(table, id);
}

export const removeToken = (table: Table, id: string): Promise<void> => table.remove({ pk, sk: id });

/** Asks the table every time, so that a revoked token stops at once. */
export async function findCaller(
  table: Table,
  token: string,
): Promise<Exclude<Caller, { kind: "visitor" }> | undefined> {
  const [, id = ""] = token.split("_");
  const item = ID.test(id) ? await table.get({ pk, sk: id }) : undefined;
  if (!item || !matches(token, String(item.hash))) return undefined;
  const name = String(item.name);
  return item.role === "participant"
    ? { kind: "participant", contest: String(item.contest), participant: String(item.participant), name }
    : { kind: "staff", role: roleSchema.parse(item.role), name };
}

const tokenOf = ({ sk, name, role, createdAt }: Item): Token => ({
  id: sk,
  name: String(name),
  role: roleSchema.parse(role),
  createdAt: String(createdAt),
});
