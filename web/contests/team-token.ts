import { newKey } from "../../shared/service/contests/request-key.js";
import type { Registration, TeamToken } from "../../shared/service/contests/schema/teams.js";
import { isPassing, send } from "../api/client.js";

/**
 * Registers a team or a member. The request's key is kept until the server has answered, so that even after a reload
 * the same name gives the token that a lost reply held.
 */
export async function requestToken(path: string, body: Registration, bearer?: string): Promise<TeamToken> {
  const place = `spantally-key:${path}:${body.name.trim().toLowerCase()}`;
  const key = localStorage.getItem(place) ?? newKey();
  localStorage.setItem(place, key);
  try {
    const made = await send<TeamToken>("POST", path, { ...body, key }, bearer);
    localStorage.removeItem(place);
    return made;
  } catch (error) {
    if (!isPassing(error)) localStorage.removeItem(place);
    throw error;
  }
}
