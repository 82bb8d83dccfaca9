import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createToken, revokeToken } from "../../shared/service/access/tokens.js";
import { scratchFolder } from "../support/command.js";
import { found, startService } from "./harness.js";

const GOLD = { "gold/d/en.conll": found(4), "gold/d/de.conll": found(4) };
const OLD = { "runs/d/r/en.conll": found(1), "runs/d/r/de.conll": found(1), "runs/d/r.tags.json": '{"seed": 1}' };
const NEW = { "en.conll": found(3), "de/out.conll": found(3) };
const [D, R] = ["/v1/datasets/d", "/v1/datasets/d/runs/r"];

async function withRun(files = OLD, settings = {}) {
  const service = await startService(settings);
  await service.settle({ ...GOLD, ...files });
  return service;
}

test("staged files count only once all are in and the upload is completed", async () => {
  const service = await withRun();
  const { upload, uploads } = (await service.request("POST", `${R}/uploads`, { files: Object.keys(NEW), staged: true }))
    .body;
  await service.objects.put(uploads[0].fields.key, found(3));
  expect((await service.request("POST", `${R}/complete`, { upload })).body).toMatchObject({
    status: 409,
    detail: expect.stringContaining("de/out.conll"),
  });
  await service.settle();
  expect(await service.outcome()).toBe(0.25);

  const again = await service.request("POST", `${R}/uploads`, { files: ["de/out.conll"], upload });
  await service.objects.put(again.body.uploads[0].fields.key, found(3));
  expect((await service.request("POST", `${D}/runs/other/complete`, { upload })).status).toBe(409);
  for (const _ of ["first", "repeated"]) {
    expect(await service.request("POST", `${R}/complete`, { upload })).toMatchObject({
      status: 202,
      body: { tags: { seed: 1 } },
    });
  }
  expect(await service.outcome()).toBe("queued");
  await service.settle();
  expect([await service.outcome(), (await service.report()).tags]).toEqual([0.75, { seed: 1 }]);
  expect(await service.keys("runs/d/r/")).toEqual(["runs/d/r/de/out.conll", "runs/d/r/en.conll"]);
  expect([await service.keys("staging/"), await service.keys("pending/")]).toEqual([[], []]);
});

test("an upload that does not say `staged` is staged too, so no mix of two runs is ever scored", async () => {
  const service = await withRun();
  const { upload, uploads } = (await service.request("POST", `${R}/uploads`, { files: ["en.conll"] })).body;
  await service.settle({ [uploads[0].fields.key]: found(3) });
  expect(await service.outcome()).toBe(0.25);
  expect((await service.request("POST", `${R}/complete`, { files: ["en.conll"] })).body.detail).toContain("upload");
  expect((await service.request("POST", `${R}/complete`, { upload })).status).toBe(202);
});

test("of two submissions at once, one stands whole, and the other's sender is told", async () => {
  const service = await withRun();
  const sent = [];
  for (const count of [2, 3]) {
    sent.push({
      upload: await service.stage(R, { "en.conll": found(count), "de.conll": found(count) }),
      tags: { count },
    });
  }
  await Promise.all(sent.map((body) => service.request("POST", `${R}/complete`, body)));
  await service.settle();
  const { count } = (await service.report()).tags;
  expect(await service.outcome()).toBe(count / 4);
  for (const { upload, tags } of sent) {
    expect((await service.request("GET", `${R}?upload=${upload}`)).status).toBe(tags.count === count ? 200 : 409);
  }
});

test("a token that is revoked during its upload leaves no run", async () => {
  const service = await withRun({}, { needsToken: true });
  const { id, token } = await createToken(service.table, "ada", "writer");
  const headers = { authorization: `Bearer ${token}` };
  const upload = await service.stage(R, NEW, headers);
  await revokeToken(service.table, id);
  expect((await service.request("POST", `${R}/complete`, { upload }, headers)).status).toBe(401);
  await service.settle();
  expect([await service.keys("runs/"), await service.table.query("runs/d")]).toEqual([[], []]);
});

test.for([
  ["a folder", "", "runs/d/r"],
  ["a file", "en.conll", "runs/d/r.conll"],
])("a run that is a link to %s is refused, and nothing changes", async ([, inside, key]) => {
  const service = await withRun({});
  const outside = scratchFolder({ "en.conll": found(1) });
  const upload = await service.stage(R, NEW);
  mkdirSync(join(service.root, "runs/d"), { recursive: true });
  symlinkSync(join(outside, inside), join(service.root, key));
  const before = await service.keys("runs/");
  expect((await service.request("POST", `${R}/complete`, { upload })).body).toMatchObject({
    status: 409,
    detail: expect.stringContaining("is a link"),
  });
  if (inside === "") expect((await service.request("POST", `${R}/uploads`, { files: ["en.conll"] })).status).toBe(409);
  expect([readFileSync(join(outside, "en.conll"), "utf8"), await service.keys("runs/")]).toEqual([found(1), before]);
});

test("a copy of the bucket keeps who submitted and when, and a file dropped later has neither", async () => {
  const service = await withRun({});
  const headers = { authorization: `Bearer ${(await createToken(service.table, "ada", "writer")).token}` };
  const upload = await service.stage(R, NEW, headers);
  const { body } = await service.request("POST", `${R}/complete`, { upload }, headers);
  await service.settle();
  const { submittedAt, submittedBy } = await service.report();
  expect([submittedAt, submittedBy]).toEqual([body.submittedAt, "ada"]);

  const copy = await startService();
  cpSync(service.root, copy.root, { recursive: true });
  await copy.request("POST", "/v1/rebuild");
  await copy.settle();
  expect((await copy.get(`${D}/leaderboard`)).items).toMatchObject([{ submittedAt, submittedBy }]);
  await copy.settle({ "runs/d/r/en.conll": found(3).replace("B-X", "B-Y") });
  expect(await copy.report()).not.toHaveProperty("submittedBy");
});

test("a run that must not be replaced is left as it is", async () => {
  const service = await withRun();
  const reply = await service.request("POST", `${R}/complete`, { upload: await service.stage(R, NEW), replace: false });
  expect(reply.body).toMatchObject({ status: 409, detail: expect.stringContaining("already") });
  await service.settle();
  expect(await service.outcome()).toBe(0.25);
});

test("a dataset is made, given options, replaced and deleted", async () => {
  const service = await startService();
  const gold = { "en.conll": found(4), "de.conll": found(4), "extra/t.conll": found(4) };
  await service.request("POST", `${D}/complete`, {
    upload: await service.stage(D, gold),
    options: { train: "t.conll" },
  });
  await service.settle(OLD);
  expect((await service.get("/v1/datasets")).items).toMatchObject([
    { status: "ready", runCount: 1, best: { run: "r", value: 0.4 }, latest: { run: "r" } },
  ]);

  for (const [options, detail] of [
    [{ nosiy: "x" }, "unknown option nosiy"],
    [{ noisy: "x" }, "extra/x"],
    [[], "no JSON object"],
  ]) {
    expect((await service.request("PUT", `${D}/options`, options)).body).toMatchObject({
      status: 400,
      detail: expect.stringContaining(detail),
    });
  }
  await service.request("PUT", `${D}/options`, { decode: "strict" });
  await service.request("POST", `${D}/complete`, {
    upload: await service.stage(D, { "en.conll": found(2) }),
    keep: false,
  });
  await service.settle();
  expect(await service.get(D)).toMatchObject({ parts: [{ part: "en" }], options: { decode: "strict" } });
  expect(await service.outcome()).toBe(0.5);

  expect((await service.request("DELETE", D)).status).toBe(204);
  await service.settle();
  expect([(await service.get("/v1/datasets")).items, await service.keys("")]).toEqual([
    [],
    [expect.stringMatching(/^results\/gold/)],
  ]);
  expect((await service.request("DELETE", D)).status).toBe(404);
});

test("a dataset that a contest uses is deleted only by force", async () => {
  const service = await withRun();
  await service.request("PUT", "/v1/contests/c", { title: "C", phases: [{ name: "test", dataset: "d" }] });
  expect((await service.request("DELETE", D)).body).toMatchObject({
    status: 409,
    detail: expect.stringContaining("phase test of the contest c"),
  });
  await service.settle();
  expect(await service.outcome()).toBe(0.25);
  expect([(await service.request("DELETE", `${D}?force=true`)).status, await service.keys("gold/")]).toEqual([204, []]);
});

test("a dangling link makes the dataset invalid, until its file is back", async () => {
  const service = await withRun();
  const target = join(scratchFolder(), "fr.conll");
  symlinkSync(target, join(service.root, "gold/d/fr.conll"));
  await service.settle(GOLD);
  expect(await service.get(D)).toMatchObject({
    status: "invalid",
    problems: [{ code: "unreadable", file: "fr.conll" }],
  });
  expect(await service.outcome()).toBe("waiting");
  writeFileSync(target, found(4));
  await service.settle(GOLD);
  expect(await service.outcome()).toBe("partial");
});
