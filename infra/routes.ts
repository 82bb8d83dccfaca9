import { needsNoToken, type Route, routeKey } from "../functions/api/route-list.js";
import type { Settings } from "./settings.js";

/**
 * Every route that has ever had a throttle of its own. Add each new route that needs no token, and never remove one:
 * a stage keeps a setting that its template has dropped, and then refuses every update once that route is gone.
 */
const THROTTLED = [
  "GET /",
  "GET /app.js",
  "GET /app.css",
  "GET /v1/health",
  "GET /v1/openapi.json",
  "GET /v1/me",
  "GET /v1/contests",
  "GET /v1/contests/{contest}",
  "POST /v1/contests/{contest}/participants",
  "GET /v1/contests/{contest}/phases/{phase}/leaderboard",
  "GET /v1/contests/{contest}/phases/{phase}/results",
];

export type Throttle = { rateLimit: number; burstLimit: number };

/** Without a throttle, a route has the stage's. */
export type GatewayRoute = { key: string; throttle?: Throttle };

export const stageThrottle = ({ requestsPerSecond }: Settings): Throttle => ({
  rateLimit: requestsPerSecond,
  burstLimit: 2 * requestsPerSecond,
});

/** The API's routes, and those that it has dropped but the gateway must keep. The function refuses the latter. */
export function gatewayRoutes(routes: readonly Route[], settings: Settings): GatewayRoute[] {
  const byKey = new Map<string, Route>(routes.map((route) => [routeKey(route), route]));
  return [...new Set([...byKey.keys(), ...THROTTLED])].map((key) => {
    const route = byKey.get(key);
    if (THROTTLED.includes(key)) return { key, throttle: throttleOf(route, settings) };
    if (route && needsNoToken(route)) throw new Error(`${key} needs no token. Add it to THROTTLED in infra/routes.ts.`);
    return { key };
  });
}

function throttleOf(route: Route | undefined, settings: Settings): Throttle {
  if (route && !needsNoToken(route)) return stageThrottle(settings);
  const rate = Math.min(settings.publicRequestsPerSecond, settings.requestsPerSecond);
  return {
    // The page's files are the largest replies that a stranger can get, and a browser needs each only once.
    rateLimit: route?.role === "anyone" ? rate : Math.ceil(rate / 5),
    // Room for a class that opens the page together. An account allows no burst over 5,000.
    burstLimit: Math.min(5 * rate, 5000),
  };
}
