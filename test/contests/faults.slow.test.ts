import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hashOf } from "../../shared/service/access/tokens.js";
import { contestJobSchema } from "../../shared/service/contests/jobs/job.js";
import { anyJobSchema } from "../../shared/service/pipeline/work.js";
import { reviewJobSchema } from "../../shared/service/suspects/jobs.js";
import { found, startService } from "../service/harness.js";
import { scratchFolder } from "../support/command.js";
import { startServer, until } from "../support/server.js";
import { FLAWED, RIGHT, workedOut } from "../support/suspects.js";
import { C, P, RECALL, setTime, startContest } from "./support.js";

const RULES = { limits: { total: 1 }, feedback: "headline", leaderboard: "live", metric: RECALL };

const fault = () => Promise.reject(new Error("injected"));

/** What these teams see on a stack that has only this service's bucket. */
async function afterRebuild({ root }, teams) {
  const fresh = await startService({ needsToken: true, adminHash: hashOf("admin") }, { root });
  const as = (token) => ({ authorization: `Bearer ${token}` });
  await fresh.request("POST", "/v1/rebuild", {}, as("admin"));
  return Promise.all(
    teams.map(async ({ token }) => (await fresh.request("GET", `${P}/submissions`, undefined, as(token))).body),
  );
}

test.for([
  ["a failure before", "before", fault],
  ["a lost reply to", "after", fault],
  ["a worker killed after", "after", (service, inJob) => (inJob ? service.kill() : fault())],
])("with %s each storage call in turn, one of two submissions gets the only try", async ([, when, act]) => {
  const { service, team } = await startContest(RULES);
  const [teams, lists] = [[], []];
  for (let number = 0, wasMet = true; wasMet; number++) {
    const ada = await team(`Team ${number}`);
    const uploads = [await ada.stage(found(1)), await ada.stage(found(2))];
    let inJob = false;
    service.calls.length = 0;
    service[when] = (call) => call.number === number && act(service, inJob);
    // A client repeats a request that fails.
    while ((await ada.post(`${P}/submissions`, { upload: uploads[0] })).status === 500);
    inJob = true;
    await service.settle();
    service[when] = () => {};
    wasMet = service.calls.length > number;
    const met = service.calls[number]?.name;

    expect((await ada.post(`${P}/submissions`, { upload: uploads[1] })).status, met).toBe(429);
    const list = await ada.get(`${P}/submissions`);
    expect(list, met).toMatchObject({
      items: [{ status: "accepted", headline: { value: 0.25 } }],
      left: { total: 0, attempts: 99 },
    });
    expect(await ada.board(), met).toContainEqual([1, `Team ${number}`, 0.25]);
    teams.push(ada);
    lists.push(list);
  }
  expect(teams.length).toBeGreaterThan(30);

  expect(await afterRebuild(service, teams)).toEqual(lists);
});

test("a submission that fails uses no try, hides the cause, and keeps its time when it is retried", async () => {
  const { service, team, admin } = await startContest({ ...RULES, closes: "2027-01-31 AoE" });
  const ada = await team("Ada");
  setTime("2027-01-31T00:00Z");
  service.before = ({ name, key }) => name === "objects.read" && key.startsWith("gold/") && fault();
  const failed = await ada.submit(found(1));
  expect([failed.status, JSON.stringify(failed).includes("injected")]).toEqual(["failed", false]);
  expect((await admin.get(`${P}/submissions`)).items[0].unscored).toContain("injected");
  expect([
    (await ada.get(`${P}/submissions`)).left.total,
    (await admin.post(`${P}/publish`)).body.problems[1].code,
  ]).toEqual([1, "unscored"]);

  service.before = () => {};
  setTime("2027-02-05T00:00Z");
  expect((await admin.post("/v1/retry")).body.submissions).toBe(1);
  await service.settle();
  expect((await afterRebuild(service, [ada]))[0]).toMatchObject({
    items: [{ status: "accepted", submittedAt: failed.submittedAt }],
  });
});

test("a submission whose job was never sent is queued by a later read", async () => {
  const { service, team } = await startContest(RULES);
  const ada = await team("Ada");
  service.before = ({ name }) => name === "queues.sendJob" && fault();
  expect((await ada.enter(found(1))).status).toBe(500);
  service.before = () => {};
  setTime(Date.now() + 16 * 60_000);
  for (const _ of [1, 2]) await ada.statuses();
  expect(service.jobs).toHaveLength(1);
  await service.settle();
  expect(await ada.statuses()).toEqual(["accepted"]);
});

test("with each storage call of publishing failed in turn, a repeat makes one whole version", async () => {
  const { service, team, admin } = await startContest(RULES);
  await (await team("Ada")).submit(found(1));
  for (let number = 0, status = 500; status === 500; number++) {
    service.calls.length = 0;
    service.after = (call) => call.number === number && fault();
    ({ status } = await admin.post(`${P}/publish`, { force: true }));
    service.after = () => {};
  }
  await service.settle();
  const { versions } = await admin.get(`${P}/results`);
  expect(versions).toHaveLength(1);
  for (const { version } of versions) {
    expect(await admin.get(`${P}/results?version=${version}`)).toMatchObject({
      tested: true,
      boards: [{ items: [{ value: 0.25 }] }, {}],
    });
  }
});

test("a submission that the table took is answered and judged, although the disk was full for its copy", async () => {
  const { service, team } = await startContest(RULES);
  const ada = await team("Ada");
  const full = () => Promise.reject(new Error("ENOSPC: no space left on device"));
  const seen = [];
  // The files are copied before the submission is made, and its record is put after.
  for (const call of ["objects.copy", "objects.put"]) {
    const upload = await ada.stage(found(1));
    service.before = ({ name }) => name === call && full();
    const { status } = await ada.post(`${P}/submissions`, { upload });
    service.before = () => {};
    await service.settle();
    seen.push([status, await ada.statuses()]);
  }
  expect(seen).toEqual([
    [507, []],
    [202, ["accepted"]],
  ]);
  expect((await afterRebuild(service, [ada]))[0].items).toMatchObject([{ status: "accepted" }]);
});

const FLAWED_DATASET = { "gold/e/en.conll": FLAWED, "runs/e/r/en.conll": RIGHT };

/** It is a read that sends such a job. */
const isReviewed =
  (end) =>
  async ({ service, admin }) => {
    await admin.get(`/v1/datasets/e/${end}`);
    await service.settle();
    return (await admin.get(`/v1/datasets/e/${end}`)).status === "ready";
  };

/** Each kind of job: what asks for it, and whether its work is done. */
const JOBS = {
  dataset: [
    ({ service }) => service.drop({ "gold/e/en.conll": found(4) }),
    async ({ admin }) => (await admin.get("/v1/datasets/e")).status === "ready",
  ],
  run: [
    ({ service }) => service.drop({ "runs/d/r/en.conll": found(1) }),
    async ({ admin }) => (await admin.get("/v1/datasets/d/runs/r")).status === "scored",
  ],
  errors: [
    // With more than 20 parts, a job of its own lists the errors.
    ({ service }) =>
      service.drop(
        Object.fromEntries(
          Array.from({ length: 21 }, (_, at) =>
            [`gold/many/p${at}.conll`, `runs/many/r/p${at}.conll`].map((key) => [key, found(2)]),
          ).flat(),
        ),
      ),
    async ({ service }) => (await service.keys("results/runs/many/")).some((key) => key.endsWith(".errors")),
  ],
  submission: [({ ada }) => ada.enter(found(2)), async ({ ada }) => !(await ada.statuses()).includes("queued")],
  phase: [
    ({ service }) => service.drop({ "gold/d/en.conll": found(2) }),
    async ({ admin }) => (await admin.board())[0]?.[2] === 0.5,
  ],
  ties: [
    ({ admin }) => admin.post(`${P}/publish`, { force: true }),
    async ({ admin }) => (await admin.get(`${P}/results`)).tested,
  ],
  archive: [
    async ({ admin }) => {
      await admin.post(`${P}/publish`, { force: true });
      await admin.post(`${P}/archive`);
    },
    async ({ admin }) => (await admin.get(`${P}/archive`)).status === "ready",
  ],
  suspects: [
    async ({ service, admin }) => {
      await service.drop(FLAWED_DATASET);
      await service.settle();
      await admin.get("/v1/datasets/e/suspects");
    },
    isReviewed("suspects"),
  ],
  corrections: [
    async ({ service, admin }) => {
      await service.drop(FLAWED_DATASET);
      await service.settle();
      const { items } = await workedOut(() => admin.get("/v1/datasets/e/suspects"), service.settle);
      await admin.send("PUT", `/v1/datasets/e/suspects/${items[0].id}`, { decision: "accepted" });
      await admin.get("/v1/datasets/e/corrections");
    },
    isReviewed("corrections"),
  ],
};

const kindOf = (job) => job.kind ?? job.review ?? (job.errorsOf ? "errors" : job.run ? "run" : "dataset");

test("the jobs below are all that there are", () => {
  const ofContests = contestJobSchema.options.map(({ shape }) => shape.kind.value);
  expect([anyJobSchema.options.length, Object.keys(JOBS)]).toEqual([
    4,
    ["dataset", "run", "errors", ...ofContests, ...reviewJobSchema.shape.review.options],
  ]);
});

// The local server's queues die with it, and it starts with a rebuild.
test.for(Object.keys(JOBS).flatMap((kind) => ["rebuild", "retry"].map((remedy) => [kind, remedy])))(
  "a job of the kind %s that is killed at work, and lost, is done after a %s",
  async ([kind, remedy]) => {
    const contest = await startContest({ ...RULES, limits: undefined });
    const { service, admin } = contest;
    const setting = { ...contest, ada: await contest.team("Ada") };
    await setting.ada.submit(found(1));
    const [ask, isDone] = JOBS[kind];
    await ask(setting);
    for (await service.takeIn(); service.jobs.length > 0; await service.takeIn()) {
      const job = service.jobs.shift();
      const isKilled = kindOf(JSON.parse(job)) === kind;
      service.before = ({ name }) => isKilled && /put|write|amend|replace|sendJob/.test(name) && service.kill();
      await service.score(job);
      service.before = () => {};
    }
    expect(await isDone(setting)).toBe(false);
    await admin.post(`/v1/${remedy}`);
    await service.settle();
    expect(await isDone(setting)).toBe(true);
  },
);

test("an archive whose job was lost is queued by a later read", async () => {
  const contest = await startContest(RULES);
  const [ask, isDone] = JOBS.archive;
  await ask(contest);
  contest.service.jobs.length = 0;
  setTime(Date.now() + 16 * 60_000);
  expect([await isDone(contest), await isDone(contest), contest.service.jobs.length]).toEqual([false, false, 1]);
  await contest.service.settle();
  expect(await isDone(contest)).toBe(true);
});

test("killed in a rush, and started again without its table, the server has every submission and keeps the limit", async () => {
  const data = scratchFolder();
  let server = await startServer({ data, token: "admin", files: { "gold/d/en.conll": found(4) } });
  const call = async (path, token, json, method) => {
    const reply = await server.request(path, {
      json,
      headers: { authorization: `Bearer ${token}` },
      ...(method && { method }),
    });
    return { status: reply.status, body: await reply.json() };
  };
  async function enter(token) {
    const {
      upload,
      uploads: [{ url, fields }],
    } = (await call(`${P}/uploads`, token, { files: ["en.conll"] })).body;
    const form = new FormData();
    for (const [name, value] of Object.entries({ ...fields, file: new Blob([found(1)]) })) form.append(name, value);
    await fetch(url, { method: "POST", body: form });
    return call(`${P}/submissions`, token, { upload });
  }
  const list = async (token) => (await call(`${P}/submissions`, token)).body;

  try {
    await call(
      C,
      "admin",
      { title: "T", phases: [{ name: "test", dataset: "d", ...RULES, limits: { total: 3 } }] },
      "PUT",
    );
    const { token } = (await call(`${C}/participants`, "admin", { name: "Ada" })).body;
    const made = [await enter(token)];
    const [accepted] = (
      await until(
        () => list(token),
        ({ items }) => items[0].status === "accepted",
      )
    ).items;
    made.push(...(await Promise.all(Array.from({ length: 6 }, () => enter(token)))));
    await server.stop();
    rmSync(join(data, "table"), { recursive: true });

    server = await startServer({ data, token: "admin" });
    const { items, left } = await until(
      () => list(token),
      (now) => now.items.every(({ status }) => status !== "queued"),
    );
    const timesOf = (all) => all.map(({ id, submittedAt }) => `${id} ${submittedAt}`).sort();
    expect(timesOf(items)).toEqual(timesOf(made.filter(({ status }) => status === 202).map(({ body }) => body)));
    expect(items[0]).toEqual({ ...accepted, counts: false });
    expect([
      items.filter(({ status }) => status === "accepted").length,
      left.total,
      (await enter(token)).status,
    ]).toEqual([3, 0, 429]);

    await call(`${P}/publish`, "admin", { force: true });
    expect((await call(`${P}/archive`, "admin", {})).body.status).toBe("queued");
    await server.stop();
    server = await startServer({ data, token: "admin" });
    await until(
      () => call(`${P}/archive`, "admin"),
      ({ body }) => body.status === "ready",
    );
    await until(
      () => call(`${P}/results`, "admin"),
      ({ body }) => body.tested,
    );
  } finally {
    await server.stop();
  }
});
