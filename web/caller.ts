import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Me, Role } from "../shared/service/schema.js";
import { token } from "./api/token.js";

const STAFF: Role[] = ["reader", "writer", "admin"];

export const VISITOR: Me = { role: null };

export const Caller = createContext(VISITOR);

/** The routes that anyone can call share one low rate. With a token, each has a copy that strangers cannot use up. */
export const asCaller = (path: string, bearer = token.get()): string =>
  bearer ? `/my${path === "/me" ? "/role" : path}` : path;

export const useCaller = (): Me => useContext(Caller);

/** Whether to offer what needs this role. The server decides what is allowed. */
export function useRole(needed: Role): boolean {
  return STAFF.indexOf(useCaller().role as Role) >= STAFF.indexOf(needed);
}
