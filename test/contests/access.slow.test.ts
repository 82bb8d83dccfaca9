import { expect, test } from "vitest";
import { createToken } from "../../shared/service/access/tokens.js";
import { found } from "../service/harness.js";
import { C, P, startContest } from "./support.js";

const CONTEST = "/v1/contests/{contest}";
const PHASE = `${CONTEST}/phases/{phase}`;
const ONE = `${PHASE}/submissions/{id}`;

/** Written out, so that a route is closed unless it is named here. */
const OPEN = ["/", "/app.js", "/app.css", "/v1/health", "/v1/openapi.json", "/v1/me", "/v1/contests"].map(
  (path) => `GET ${path}`,
);
const AUDIENCE = [`GET ${CONTEST}`, `GET ${PHASE}/leaderboard`, `GET ${PHASE}/results`];
const MINE = ["GET /v1/my/role", "GET /v1/my/contests"];
const READING = [
  ...AUDIENCE,
  ...AUDIENCE.map((route) => route.replace("/v1", "/v1/my")),
  `GET ${PHASE}/input`,
  `GET ${PHASE}/submissions`,
];
const STAFF_READING = [`${CONTEST}/log`, `${CONTEST}/participants`, `${PHASE}/suspects`, `${PHASE}/corrections`].map(
  (path) => `GET ${path}`,
);
const SENDING = ["uploads", "check", "submissions"].map((end) => `POST ${PHASE}/${end}`);
const OWN = [`GET ${ONE}`, `POST ${ONE}/choose`, `POST ${ONE}/withdraw`];

/** The status of every route of the OpenAPI document, on things that exist. */
async function walk(paths, client, names) {
  const statuses = {};
  for (const [path, methods] of Object.entries(paths)) {
    for (const method of Object.keys(methods).map((name) => name.toUpperCase())) {
      const url = path.replace(/\{(\w+)\}/g, (_, name) => names[name] ?? "x");
      statuses[`${method} ${path}`] = (await client.send(method, url)).status;
    }
  }
  return statuses;
}

test.for([false, true])("every route, in a contest with public: %s", async (isPublic) => {
  const contest = await startContest({ counts: "chosen" }, { public: isPublic });
  const { admin, team, visitor, clientOf, service } = contest;
  const [ada, bob] = [await team("Ada"), await team("Bob")];
  const { id } = await ada.submit(found(1));
  await admin.post(`${P}/publish`, { force: true });
  await admin.send("PUT", "/v1/contests/other", { title: "Other", phases: [{ name: "test", dataset: "d" }] });
  const { paths } = await visitor.get("/v1/openapi.json");
  const names = { contest: "c", phase: "test", dataset: "d", participant: ada.id, member: ada.member, id };

  async function expectOnly(client, refusal, allowed) {
    const statuses = await walk(paths, client, names);
    const passed = Object.keys(statuses).filter((route) => statuses[route] !== refusal);
    expect(passed.sort()).toEqual([...allowed].sort());
    return statuses;
  }
  await expectOnly(visitor, 401, [...OPEN, ...(isPublic ? AUDIENCE : [])]);
  await expectOnly(clientOf(`${ada.token}0`), 401, OPEN.slice(0, 5));
  await expectOnly(await team("Ada", {}, "/v1/contests/other"), 403, [...OPEN, ...MINE]);
  const ofRival = await expectOnly(bob, 403, [...OPEN, ...MINE, ...READING, ...SENDING, ...OWN]);
  expect(OWN.map((route) => ofRival[route])).toEqual([404, 404, 404]);
  expect((await bob.get(`${P}/submissions`)).items).toEqual([]);

  const writer = await walk(paths, clientOf((await createToken(service.table, "w", "writer")).token), names);
  const ofContests = Object.keys(writer).filter((route) => route.includes("{contest}") && writer[route] !== 403);
  expect(ofContests.sort()).toEqual([...READING, `GET ${ONE}`, ...STAFF_READING].sort());

  const ofOwner = await expectOnly(ada, 403, [...OPEN, ...MINE, ...READING, ...SENDING, ...OWN]);
  expect(OWN.map((route) => ofOwner[route])).toEqual([200, 200, 200]);
});

test("a preview is the very reply that the team or the public gets, and only staff have it", async () => {
  const { admin, team, visitor } = await startContest({ feedback: "headline" }, { public: true });
  const [ada, bob] = [await team("Ada"), await team("Bob")];
  const { id } = await ada.submit(found(1));
  const timeless = ({ status, body }) => [status, body.now ? { ...body, now: "" } : body];
  for (const path of [
    C,
    ...["input", "submissions", `submissions/${id}`, "leaderboard", "results"].map((end) => `${P}/${end}`),
  ]) {
    for (const [as, client] of [
      [ada.id, ada],
      ["Bob", bob],
      ["public", visitor],
    ]) {
      expect(timeless(await admin.send("GET", `${path}?as=${as}`)), path).toEqual(
        timeless(await client.send("GET", path)),
      );
    }
    expect((await bob.send("GET", `${path}?as=${ada.id}`)).status).toBe(403);
    expect((await visitor.send("GET", `${path}?as=${ada.id}`)).status).toBe(401);
  }
  expect(timeless(await admin.send("GET", "/v1/my/contests/c?as=public"))).toEqual(
    timeless(await visitor.send("GET", C)),
  );
});

test("an invitation registers teams until it ends, and only an admin sees its code", async () => {
  const { admin, visitor, clientOf, define } = await startContest({}, { public: true });
  const join = (fields) => visitor.post(`${C}/participants`, { name: "Ada", ...fields });
  expect((await join({ invite: "" })).status).toBe(403);
  const { invite } = (await admin.post(`${C}/invitation`)).body;
  await define({ counts: "best" });
  expect([(await join({ invite: "a guess" })).status, (await join({ invite, baseline: true })).status]).toEqual([
    403, 403,
  ]);
  const ada = clientOf((await join({ invite })).body.token);
  expect((await join({ invite, name: " ＡDA\u200b" })).status).toBe(409);
  expect((await join({ invite, name: "\u200b" })).status).toBe(400);
  const seen = await Promise.all([admin, ada, visitor].map((client) => client.get("/v1/contests")));
  expect(seen.map((list) => JSON.stringify(list).includes(invite))).toEqual([true, false, false]);
  await admin.send("DELETE", `${C}/invitation`);
  expect((await join({ invite, name: "Bob" })).status).toBe(403);
});

test("a revoked token stays revoked after a rebuild, and a disqualified team cannot submit", async () => {
  const { admin, team, clientOf } = await startContest();
  const ada = await team("Ada");
  const bea = clientOf((await admin.post(`${C}/participants/${ada.id}/members`, { name: "Bea" })).body.token);
  expect((await admin.send("DELETE", `/v1/tokens/${ada.member}`)).body.detail).toContain("contest remove-member");
  await admin.send("DELETE", `${C}/participants/${ada.id}/members/${ada.member}`);
  await admin.post("/v1/rebuild");
  expect([(await ada.send("GET", C)).status, (await bea.submit(found(1))).member]).toEqual([401, "Bea"]);
  await admin.post(`${C}/participants/${ada.id}`, { disqualified: true, reason: "Two accounts" });
  expect((await bea.submit(found(1))).status).toBe(403);
  const { items } = await admin.get(`${C}/log`);
  expect(items.map(({ action }) => action)).toEqual([
    "define",
    "register",
    "add-member",
    "remove-member",
    "disqualify",
  ]);
});
