import { CONTEST_ROUTES } from "./contest-routes.js";

/**
 * Every route, with its audience (see `Audience` in shared/service/access/callers.ts). The gateway's routes, the token
 * check and the OpenAPI document are all made from this list. It holds no code of the service, since the stack loads it.
 * A call does no harm when it arrives twice, and so clients repeat it, unless its route says `once`.
 */
export const ROUTES = [
  { method: "GET", path: "/", role: "public" },
  { method: "GET", path: "/app.js", role: "public" },
  { method: "GET", path: "/app.css", role: "public" },
  { method: "GET", path: "/v1/health", role: "public" },
  { method: "GET", path: "/v1/openapi.json", role: "public" },
  { method: "GET", path: "/v1/me", role: "anyone" },
  { method: "POST", path: "/v1/score", role: "reader" },
  { method: "GET", path: "/v1/datasets", role: "reader" },
  { method: "GET", path: "/v1/datasets/{dataset}", role: "reader" },
  { method: "DELETE", path: "/v1/datasets/{dataset}", role: "admin" },
  { method: "POST", path: "/v1/datasets/{dataset}/uploads", role: "admin" },
  { method: "POST", path: "/v1/datasets/{dataset}/preview", role: "admin" },
  { method: "POST", path: "/v1/datasets/{dataset}/complete", role: "admin" },
  { method: "GET", path: "/v1/datasets/{dataset}/files", role: "admin" },
  { method: "DELETE", path: "/v1/datasets/{dataset}/files", role: "admin" },
  { method: "GET", path: "/v1/datasets/{dataset}/options", role: "reader" },
  { method: "PUT", path: "/v1/datasets/{dataset}/options", role: "admin" },
  { method: "PATCH", path: "/v1/datasets/{dataset}/options", role: "admin" },
  { method: "GET", path: "/v1/datasets/{dataset}/leaderboard", role: "reader" },
  { method: "GET", path: "/v1/datasets/{dataset}/compare", role: "reader" },
  { method: "GET", path: "/v1/datasets/{dataset}/suspects", role: "reader" },
  { method: "PUT", path: "/v1/datasets/{dataset}/suspects/{id}", role: "admin" },
  { method: "GET", path: "/v1/datasets/{dataset}/corrections", role: "reader" },
  { method: "GET", path: "/v1/datasets/{dataset}/runs", role: "reader" },
  { method: "GET", path: "/v1/datasets/{dataset}/runs/{run}", role: "reader" },
  { method: "GET", path: "/v1/datasets/{dataset}/runs/{run}/errors", role: "reader" },
  { method: "GET", path: "/v1/datasets/{dataset}/runs/{run}/document", role: "reader" },
  { method: "DELETE", path: "/v1/datasets/{dataset}/runs/{run}", role: "writer" },
  { method: "POST", path: "/v1/datasets/{dataset}/runs/{run}/uploads", role: "writer" },
  { method: "POST", path: "/v1/datasets/{dataset}/runs/{run}/complete", role: "writer" },
  { method: "GET", path: "/v1/datasets/{dataset}/runs/{run}/files", role: "reader" },
  { method: "GET", path: "/v1/datasets/{dataset}/runs/{run}/tags", role: "reader" },
  { method: "PUT", path: "/v1/datasets/{dataset}/runs/{run}/tags", role: "writer" },
  { method: "PATCH", path: "/v1/datasets/{dataset}/runs/{run}/tags", role: "writer" },
  { method: "GET", path: "/v1/tokens", role: "admin" },
  { method: "POST", path: "/v1/tokens", role: "admin", once: true },
  { method: "DELETE", path: "/v1/tokens/{id}", role: "admin" },
  { method: "POST", path: "/v1/retry", role: "admin" },
  { method: "POST", path: "/v1/rebuild", role: "admin" },
  ...CONTEST_ROUTES,
] as const;

export type Route = (typeof ROUTES)[number];

/** A route as API Gateway names it: `GET /v1/datasets/{dataset}`. */
export type RouteKey<R extends Route = Route> = R extends Route ? `${R["method"]} ${R["path"]}` : never;

export const needsNoToken = ({ role }: Route): boolean => role === "public" || role === "anyone";

export const routeKey = ({ method, path }: Route): RouteKey => `${method} ${path}` as RouteKey;

export const routeOf = (key: string): Route | undefined => ROUTES.find((route) => routeKey(route) === key);

const PATTERNS = ROUTES.map((route) => ({
  route,
  pattern: new RegExp(`^${route.path.replaceAll(".", "\\.").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`),
}));

/** The route that a request is for, and the names in its path, still encoded. */
export function matchRoute(method: string, url: string): { route?: Route; names: Record<string, string> } {
  const [path] = url.split("?");
  const found = PATTERNS.find(({ route, pattern }) => route.method === method && pattern.test(path));
  return { route: found?.route, names: found?.pattern.exec(path)?.groups ?? {} };
}

export const isRepeatable = (method: string, url: string): boolean =>
  !("once" in (matchRoute(method, url).route ?? {}));
