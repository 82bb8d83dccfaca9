import { expect, test } from "vitest";
import { ROUTES } from "../../functions/api/route-list.js";
import { createToken, mintToken, storeParticipantToken } from "../../shared/service/access/tokens.js";
import { found, startService } from "../service/harness.js";

const RUN = "/v1/datasets/{dataset}/runs/{run}";

/** Written out, so that a change to a route's role has to be made twice. */
const ROUTES_OF = {
  nobody: ["GET /", "GET /app.js", "GET /app.css", "GET /v1/health", "GET /v1/openapi.json", "GET /v1/me"],
  reader: [
    "POST /v1/score",
    "GET /v1/datasets",
    ...["", "/leaderboard", "/compare", "/runs", "/runs/{run}"].map((path) => `GET /v1/datasets/{dataset}${path}`),
    "GET /v1/datasets/{dataset}/options",
    "GET /v1/datasets/{dataset}/suspects",
    "GET /v1/datasets/{dataset}/corrections",
    `GET ${RUN}/files`,
    `GET ${RUN}/tags`,
    `GET ${RUN}/errors`,
    `GET ${RUN}/document`,
  ],
  writer: [`DELETE ${RUN}`, `POST ${RUN}/uploads`, `POST ${RUN}/complete`, `PUT ${RUN}/tags`, `PATCH ${RUN}/tags`],
  admin: [
    "POST /v1/datasets/{dataset}/uploads",
    "POST /v1/datasets/{dataset}/complete",
    "POST /v1/datasets/{dataset}/preview",
    "GET /v1/datasets/{dataset}/files",
    "DELETE /v1/datasets/{dataset}/files",
    "PUT /v1/datasets/{dataset}/options",
    "PATCH /v1/datasets/{dataset}/options",
    "DELETE /v1/datasets/{dataset}",
    "PUT /v1/datasets/{dataset}/suspects/{id}",
    "GET /v1/tokens",
    "POST /v1/tokens",
    "DELETE /v1/tokens/{id}",
    "POST /v1/retry",
    "POST /v1/rebuild",
  ],
};

/** test/contests/access.slow.test.ts has those. */
const isNoContest = ({ path }) => !/^\/v1\/(contests|my)/.test(path);

async function asRole(role) {
  const service = await startService({ needsToken: true });
  const { id, token } = role === "nobody" ? {} : await createToken(service.table, "test", role);
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  return { service, id, token, send: (method, path, body) => service.request(method, path, body, headers) };
}

test.for(Object.keys(ROUTES_OF))("every route, called by %s", async (role) => {
  const { send } = await asRole(role);
  const allowed = [];
  for (const { method, path } of ROUTES.filter(isNoContest)) {
    const { status } = await send(method, path.replace(/\{\w+\}/g, "x"));
    expect(status).toBeLessThan(500);
    if (status !== (role === "nobody" ? 401 : 403)) allowed.push(`${method} ${path}`);
  }
  const upToRole = Object.values(ROUTES_OF).slice(0, Object.keys(ROUTES_OF).indexOf(role) + 1);
  expect(allowed.sort()).toEqual(upToRole.flat().sort());
});

test("a participant's token opens no route of the staff, and is not among the staff's tokens", async () => {
  const { service, send } = await asRole("admin");
  const { token, id, hash } = mintToken();
  await storeParticipantToken(service.table, { id, hash, name: "Ada", contest: "c", participant: "t", createdAt: "" });
  const headers = { authorization: `Bearer ${token}` };
  for (const route of [...ROUTES_OF.reader, ...ROUTES_OF.writer, ...ROUTES_OF.admin]) {
    const [method, path] = route.replace(/\{\w+\}/g, "c").split(" ");
    expect((await service.request(method, path, undefined, headers)).status, route).toBe(403);
  }
  const me = await service.request("GET", "/v1/me", undefined, headers);
  expect(me.body).toEqual({ role: "participant", name: "Ada", contest: "c", participant: "t" });
  expect((await send("GET", "/v1/tokens")).body.items).toMatchObject([{ role: "admin" }]);
});

test("a token is stored only as a hash, needs all its characters, and stops at once when revoked", async () => {
  const { service, id, token, send } = await asRole("admin");
  expect(JSON.stringify(await service.table.query("tokens"))).not.toContain(token.slice(-64));
  const wrong = await service.request("GET", "/v1/datasets", undefined, {
    authorization: `Bearer ${token.slice(0, -1)}x`,
  });
  expect(wrong).toMatchObject({
    status: 401,
    headers: { "content-type": "application/problem+json" },
    body: { status: 401 },
  });
  expect((await send("DELETE", `/v1/tokens/${id}`)).status).toBe(204);
  expect((await send("GET", "/v1/datasets")).status).toBe(401);
});

test.for([
  ["d", "r", "../../../gold/d/en.conll"],
  ["d", "r", "/gold/d/en.conll"],
  ["d", "r", "..\\..\\..\\gold\\d\\en.conll"],
  ["d", "r", `$\{filename}`],
  ["..", "gold", "d/en.conll"],
  ["d", "../../gold/d", "en.conll"],
])("a writer cannot reach the gold by the dataset %s, the run %s and the file %s", async ([dataset, run, file]) => {
  const { service, send } = await asRole("writer");
  await service.drop({ "gold/d/en.conll": found(4) });
  const path = `/v1/datasets/${dataset}/runs/${encodeURIComponent(run)}`;
  expect((await send("POST", `${path}/uploads`, { files: [file] })).status).toBe(400);
  expect((await send("DELETE", path)).status).toBeGreaterThanOrEqual(400);
  expect(await service.keys("gold/")).toEqual(["gold/d/en.conll"]);
});
