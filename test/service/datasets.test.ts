import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { found, startService } from "./harness.js";

const GOLD = { "gold/d/en.conll": found(4) };

test("a run waits for its gold, and invalid gold is reported on the dataset", async () => {
  const service = await startService();
  await service.settle({ "runs/d/r.conll": found(1) });
  expect(await service.report()).toMatchObject({ status: "waiting", task: null });
  await service.settle({ "gold/d/en.conll": found(4).replace("w1 B-X", "w1 X") });
  expect(await service.get("/v1/datasets/d")).toMatchObject({
    status: "invalid",
    problems: [{ file: "en.conll", line: 3 }],
  });
  expect(await service.outcome()).toBe("waiting");
  await service.settle(GOLD);
  expect(await service.outcome()).toBe(0.25);
});

test("new gold scores every run again, and no old score shows meanwhile", async () => {
  const service = await startService();
  await service.settle({ ...GOLD, "runs/d/a.conll": found(1), "runs/d/b.conll": found(2) });
  await service.drop({ "gold/d/en.conll": found(2) });
  for (await service.takeIn(); service.jobs.length > 0; await service.score(service.jobs.shift())) {
    expect([0.5, "queued"]).toContain(await service.outcome("a"));
    expect([1, "queued"]).toContain(await service.outcome("b"));
    const { items, leftOut } = await service.get("/v1/datasets/d/leaderboard");
    expect(items.length + leftOut.queued).toBe(2);
    expect(leftOut.queued).toBeGreaterThan(0);
  }
  expect([await service.outcome("a"), await service.outcome("b")]).toEqual([0.5, 1]);
});

test("dataset.json names the noisy ids, and a change to it scores the runs again", async () => {
  const service = await startService();
  await service.settle({ "gold/d/en.conll": found(4).replace(/^w\d/gm, "# id $&\n$&"), "runs/d/r.conll": found(3) });
  await service.settle({ "gold/d/dataset.json": '\ufeff{"noisy": "ids.txt"}', "gold/d/extra/ids.txt": "w3\n" });
  expect((await service.report()).means.noise).toEqual({ clean: 1, noisy: 0, drop: 1 });
  await service.settle({ "gold/d/dataset.json": '{"nosiy": "ids.txt"}' });
  expect((await service.get("/v1/datasets/d")).problems[0].message).toContain("unknown option nosiy");
  expect(await service.outcome()).toBe("waiting");
});

test("runs that were scored under other rules are scored again, and show no old score meanwhile", async () => {
  const service = await startService();
  await service.settle({ ...GOLD, "runs/d/r.conll": found(1) });
  // As an earlier release left them: other fingerprints, and a score that it misread.
  for (const key of [
    { pk: "datasets", sk: "d" },
    { pk: "runs/d", sk: "r" },
  ]) {
    const item = await service.table.get(key);
    const outcome = JSON.parse(item.outcome);
    const result = outcome.result.replace(/\w+-/, "old-");
    const stored = JSON.parse(await service.objects.get(`${outcome.result}.json`));
    await service.objects.put(
      `${result}.json`,
      JSON.stringify({ ...stored, total: { fine: { micro: { recall: 0.99 } } } }),
    );
    await service.table.put(key, { ...item, outcome: JSON.stringify({ ...outcome, rules: 0, gold: "old", result }) });
  }
  expect(await service.outcome()).toBe("queued");
  await service.settle();
  expect(await service.outcome()).toBe(0.25);
});

test("with `parts`, runs wait until the gold is complete", async () => {
  const service = await startService();
  await service.settle({ ...GOLD, "gold/d/dataset.json": '{"parts": ["de", "en"]}', "runs/d/r/en.conll": found(1) });
  expect(await service.get("/v1/datasets/d")).toMatchObject({ status: "waiting", missing: ["de"] });
  await service.settle({ "gold/d/de.conll": found(4) });
  expect(await service.outcome()).toBe("partial");
});

test.for(["a b+c", "v1.0.2", "café ünï", "模型", "a&b=c", "__proto__", "licensed-bert"])(
  "a dataset and a run may be named %s",
  async (name) => {
    const service = await startService();
    await service.settle({ [`gold/${name}/en.conll`]: found(4), [`runs/${name}/${name}.conll`]: found(2) });
    expect(await service.report(name, name)).toMatchObject({ status: "scored", dataset: name, run: name });
  },
);

test.for([
  ["gold/en.conll", "no dataset"],
  ["runs/d/50%.conll", 'holds "%"'],
  ["runs/what?/r.conll", 'holds "?"'],
])("%s is listed with its reason until it is gone", async ([key, reason]) => {
  const service = await startService();
  await service.settle({ [key]: found(1) });
  expect((await service.get("/v1/datasets")).ignored).toEqual([{ key, reason: expect.stringContaining(reason) }]);
  await service.settle({ [key]: null });
  expect((await service.get("/v1/datasets")).ignored).toEqual([]);
});

test("a run in two forms is invalid, and the problem names both", async () => {
  const service = await startService();
  await service.settle({ ...GOLD, "runs/d/r.conll": found(1), "runs/d/r/en.conll": found(2) });
  expect((await service.report()).problems).toMatchObject([
    { message: expect.stringMatching(/r\.conll.*runs\/d\/r\//) },
  ]);
});

test("a job fetches each small file once", async () => {
  const service = await startService();
  await service.settle(GOLD);
  service.calls.length = 0;
  await service.settle({ "runs/d/r.conll": found(1) });
  const reads = service.calls.filter(({ name }) => name === "objects.read");
  expect(reads.map(({ key }) => key)).toEqual(["gold/d/en.conll", "runs/d/r.conll"]);
});

test("a file past 1 GB is refused without being read", async () => {
  const service = await startService();
  await service.drop({ ...GOLD, "runs/d/r.conll": "" });
  truncateSync(join(service.root, "runs/d/r.conll"), 2 ** 30 + 1);
  await service.settle();
  expect(await service.report()).toMatchObject({ status: "invalid", problems: [{ code: "too-large" }] });
  expect(service.calls.filter(({ name, key }) => name === "objects.read" && key.startsWith("runs/"))).toEqual([]);
});
