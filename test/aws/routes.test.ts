import { Stack } from "aws-cdk-lib";
import { Function as LambdaFunction } from "aws-cdk-lib/aws-lambda";
import { expect, test } from "vitest";
import { ROUTES, routeKey } from "../../functions/api/route-list.js";
import { addGateway, addRoutes } from "../../infra/gateway.js";
import { gatewayRoutes } from "../../infra/routes.js";
import { readSettings } from "../../infra/settings.js";
import { synthesize } from "../infra/synthesize.js";
import { ACCOUNT, fillIn, REGION } from "../infra/template.js";
import { emptyApi } from "./emulator/api-changes.js";

const settings = readSettings({}, "test");

function stackOf(routes) {
  const { stacks } = synthesize((app) => {
    const stack = new Stack(app, "Team", { env: { account: ACCOUNT, region: REGION } });
    const handler = LambdaFunction.fromFunctionName(stack, "Api", "api");
    addRoutes(addGateway(stack), handler, routes, settings);
  });
  return fillIn(stacks[0].template);
}

const releaseOf = (routes) => stackOf(gatewayRoutes(routes, settings));
const today = releaseOf(ROUTES);

test("a first deploy makes one change to the API at a time, and the stage last", () => {
  expect(today.all("ApiGatewayV2::Route").length).toBeGreaterThanOrEqual(ROUTES.length);
  expect(() => emptyApi().update(today)).not.toThrow();
});

test("a release may drop any route, and the next ones still deploy", () => {
  const api = emptyApi();
  const bare = releaseOf([]);
  for (const release of [today, bare, bare, today]) expect(() => api.update(release)).not.toThrow();
});

test("deleting a route that has had a throttle would fail the next deploy", () => {
  const api = emptyApi();
  const without = stackOf(gatewayRoutes(ROUTES, settings).filter(({ key }) => key !== "GET /v1/health"));
  for (const release of [today, without]) api.update(release);
  expect(() => api.update(without)).toThrow("Unable to find Route by key GET /v1/health");
});

test("a route that comes to need a token loses its low rate", () => {
  const api = emptyApi();
  const closed = ROUTES.map((route) => (routeKey(route) === "GET /v1/me" ? { ...route, role: "reader" } : route));
  for (const release of [today, releaseOf(closed)]) api.update(release);
  expect(api.settings["GET /v1/me"]).toEqual({ ThrottlingRateLimit: 50, ThrottlingBurstLimit: 100 });
});

test("a new route that needs no token must be listed", () => {
  const added = { method: "GET", path: "/v1/news", role: "anyone" };
  expect(() => gatewayRoutes([...ROUTES, added], settings)).toThrow("GET /v1/news needs no token. Add it to THROTTLED");
});
