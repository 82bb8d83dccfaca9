import { utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { OPERATIONS } from "../../functions/api/operations.js";
import { found, startService } from "../service/harness.js";
import { conformanceJson, conformanceText, noConformance } from "../support/conformance.js";

/** Each run has the recall of its two numbers, in English and German. They are submitted in this order. */
async function withRuns(runs) {
  const service = await startService();
  await service.drop({ "gold/d/en.conll": found(4), "gold/d/de.conll": found(4) });
  for (const [second, [run, counts]] of Object.entries(runs).entries()) {
    for (const [at, count] of counts.entries()) {
      const key = `runs/d/${run}/${["en", "de"][at]}.conll`;
      await service.drop({ [key]: found(count) });
      utimesSync(join(service.root, key), second, second);
    }
  }
  await service.settle();
  return service;
}

const ranking = ({ items }) => items.map(({ rank, run }) => `${rank} ${run}`);

test("equal scores share a rank with the earlier first, and a run without the score is left out", async () => {
  const service = await withRuns({ worst: [0, 0], zed: [4, 3], abe: [3, 4], half: [4], third: [3, 3] });
  const board = await service.get("/v1/datasets/d/leaderboard");
  expect(ranking(board)).toEqual(["1 zed", "1 abe", "3 third", "4 worst"]);
  expect(board.items.map(({ tiedWithBest }) => tiedWithBest)).toEqual([true, true, true, false]);
  const english = await service.get("/v1/datasets/d/leaderboard?part=en&metric=fine.micro.recall");
  expect(ranking(english)).toEqual(["1 zed", "1 half", "3 abe", "3 third", "5 worst"]);
  expect(english.items[2].value).toBe(0.75);
});

test("the board and the list count the runs that they leave out, and take a part in any case", async () => {
  const service = await withRuns({ whole: [4, 3], half: [4] });
  await service.settle({ "runs/d/bad/en.conll": "?\n" });
  await service.drop({ "runs/d/late.conll": found(1) });
  await service.takeIn();
  for (const route of ["leaderboard", "runs"]) {
    const leftOut = async (query) => (await service.get(`/v1/datasets/d/${route}?${query}`)).leftOut;
    expect(await leftOut("")).toMatchObject({ partial: 1, invalid: 1, queued: 1, unscored: 0 });
    expect(await leftOut("part=EN")).toMatchObject({ partial: 0, invalid: 1 });
    expect(await leftOut("metric=noisy-macro-f1")).toMatchObject({ unscored: 1 });
  }
});

test("the dataset's metric is the default, and only metrics that it has are offered", async () => {
  const service = await withRuns({ r: [4, 2] });
  await service.request("PUT", "/v1/datasets/d/options", { metric: "fine.micro.recall" });
  await service.settle();
  expect(await service.get("/v1/datasets/d/leaderboard")).toMatchObject({
    metric: "fine.micro.recall",
    items: [{ value: 0.75 }],
  });
  expect(await service.get("/v1/datasets/d/compare?a=r&b=r")).toMatchObject({ metric: "fine.micro.recall" });
  const offered = (await service.get("/v1/datasets/d")).metrics.map(({ metric }) => metric);
  expect(offered.slice(0, 2)).toEqual(["fine.micro.recall", "macro-f1"]);
  expect(offered).not.toContain("noisy-macro-f1");
});

test("the board by noisy macro-F1 has the run's own figure, the mean of its tracks", async () => {
  const service = await startService();
  const withIds = (text) => text.replace(/^w\d/gm, "# id $&\n$&");
  await service.settle({
    ...{ "gold/d/en.conll": withIds(found(4)), "gold/d/de.conll": withIds(found(3)) },
    ...{ "gold/d/dataset.json": '{"noisy": "ids.txt"}', "gold/d/extra/ids.txt": "w2\nw3\n" },
    ...{ "runs/d/r/en.conll": found(4), "runs/d/r/de.conll": found(2) },
  });
  expect((await service.report()).means.noise.noisy).toBe(0.5);
  expect((await service.get("/v1/datasets/d/leaderboard?metric=noisy-macro-f1")).items).toMatchObject([{ value: 0.5 }]);
});

test("a board can rank by the mean of any metric, and offers that of micro-F1", async () => {
  const service = await startService();
  await service.settle({
    ...{ "gold/d/en.conll": found(4), "gold/d/de.conll": found(3) },
    ...{ "runs/d/r/en.conll": found(4), "runs/d/r/de.conll": found(2) },
  });
  const { parts } = await service.report();
  const mean = (parts.en.fine.micro.f1 + parts.de.fine.micro.f1) / 2;
  expect((await service.get("/v1/datasets/d/leaderboard?metric=mean.micro-f1")).items).toMatchObject([{ value: mean }]);
  expect((await service.get("/v1/datasets/d")).metrics).toContainEqual({
    metric: "mean.micro-f1",
    label: "Mean Micro-F1",
  });
});

test("the board of one document tests nothing, and says so", async () => {
  const service = await startService();
  const document = (...clusters) => JSON.stringify({ doc_key: "d", sentences: [["a", "b", "c"]], clusters });
  const [a, b, c] = [0, 1, 2].map((at) => [at, at]);
  await service.settle({
    "gold/d/d.jsonl": document([a, b, c]),
    "runs/d/x.jsonl": document([a, b, c]),
    "runs/d/y.jsonl": document([a, b]),
  });
  const { items, note } = await service.get("/v1/datasets/d/leaderboard");
  expect([note, items.map(({ tiedWithBest }) => tiedWithBest)]).toEqual([
    "One document cannot be tested.",
    [undefined, undefined],
  ]);
});

test("a comparison reads no prediction or gold file again", async () => {
  const service = await withRuns({ a: [1, 1], b: [4, 3] });
  service.calls.length = 0;
  const comparison = await service.get("/v1/datasets/d/compare?a=a&b=b&metric=fine.micro.recall");
  expect(comparison).toMatchObject({ a: 0.25, b: 0.875, difference: 0.625, onlyB: { count: 5 } });
  expect(service.calls.filter(({ key }) => /^(gold|runs)\//.test(key))).toEqual([]);
});

test("runs come newest first, in pages", async () => {
  const service = await withRuns({ c: [1], a: [1], e: [1], b: [1], d: [1] });
  const pages = [];
  for (let cursor = ""; cursor !== null; ) {
    const { items, next } = await service.get(`/v1/datasets/d/runs?limit=2&cursor=${cursor}`);
    pages.push(items.map(({ run }) => run).join(""));
    cursor = next;
  }
  expect(pages).toEqual(["db", "ea", "c"]);
});

test("tags change neither the scores nor the time of a run, and a deleted run is gone at once", async () => {
  const service = await withRuns({ r: [1, 1] });
  const before = await service.report();
  await service.request("PUT", "/v1/datasets/d/runs/r/tags", { step: 500, commit: "abc" });
  await service.settle();
  expect(await service.report()).toEqual({ ...before, tags: { step: 500, commit: "abc" } });
  expect((await service.request("DELETE", "/v1/datasets/d/runs/r")).status).toBe(204);
  expect([await service.outcome(), await service.keys("runs/")]).toEqual([404, []]);
});

test.for([
  ["/v1/datasets/e/runs", 404, "no dataset"],
  ["/v1/datasets/d/runs/r?format=pdf", 400, "format"],
  ["/v1/datasets/d/runs?cursor=x", 400, "cursor"],
  ["/v1/datasets/d/leaderboard?metric=exact.lea.f1", 400, "fine.micro.f1"],
  ["/v1/datasets/d/leaderboard?part=fr", 400, "de, en"],
  ["/v1/datasets/d/compare?a=r&b=half", 409, "lacks the parts de"],
])("%s is refused", async ([path, status, detail]) => {
  const service = await withRuns({ r: [1, 1], half: [1] });
  expect(await service.get(path)).toMatchObject({ status, detail: expect.stringContaining(detail) });
});

test("each reply fits the schema that the OpenAPI document gives for it", async () => {
  const service = await withRuns({ r: [1, 2] });
  const document = await service.get("/v1/openapi.json");
  expect(document.openapi).toBe("3.1.0");
  const reads = Object.entries(OPERATIONS).filter(
    ([key, { gives }]) => key.startsWith("GET") && !key.includes("{contest}") && gives[1],
  );
  expect(reads.length).toBeGreaterThan(6);
  for (const [key, { gives }] of reads) {
    const path = key.slice("GET ".length);
    const reply = await service.get(
      path
        .replace("{dataset}", "d")
        .replace("{run}", "r")
        .replace("compare", "$&?a=r&b=r")
        .replace("document", "$&?part=en&where=sentence+4"),
    );
    expect(gives[1].parse(reply)).toEqual(reply);
    expect(document.paths[path].get.responses[200].content).toHaveProperty(["application/json", "schema"]);
  }
});

describe.skipIf(noConformance)("real runs", () => {
  test("the four English ones rank as their expected scores do", async () => {
    const names = ["mconer", "l3i-bigbird-old-manualv2", "l3i-squadv2", "l3i-xlmr-autov2"].map(
      (name) => `real-en-${name}`,
    );
    const service = await startService();
    await service.settle({
      "gold/d/en.conll": conformanceText("ner", names[0], "gold.conll"),
      ...Object.fromEntries(names.map((name) => [`runs/d/${name}.conll`, conformanceText("ner", name, "pred.conll")])),
    });
    const f1 = (name) => conformanceJson("ner", name, "expected.json").peers.seqeval_default.typed.macro.f1;
    const expected = names.sort((a, b) => f1(b) - f1(a)).map((run) => ({ run, value: expect.closeTo(f1(run), 9) }));
    expect((await service.get("/v1/datasets/d/leaderboard")).items).toMatchObject(expected);
  });
});

test("groups are compared over their seeds, each at its last step", async () => {
  const service = await startService();
  const sentences = (right) =>
    Array.from({ length: 20 }, (_, at) => `a ${at < right ? "B-X" : "O"}\n\nb B-X\n\n`).join("");
  const runs = {
    b1: ["base", 1, 9, 0],
    b2: ["base", 2, 9, 0],
    early: ["our model", 1, 5, 0],
    o1: ["our model", 1, "final", 20],
    o2: ["our model", 2, 10, 10],
  };
  const files = Object.entries(runs).flatMap(([run, [group, seed, step, right]]) => [
    [`runs/d/${run}/en.conll`, sentences(right)],
    [`runs/d/${run}.tags.json`, JSON.stringify({ group, seed, step })],
  ]);
  await service.settle({ "gold/d/en.conll": sentences(20), ...Object.fromEntries(files) });
  const path = "/v1/datasets/d/compare?by=group&metric=fine.micro.recall&a=base&b=";
  const comparison = await service.get(`${path}our%20model`);
  expect(comparison).toMatchObject({
    a: 0.5,
    b: 0.875,
    seeds: { a: ["b1", "b2"], b: ["o1", "o2"] },
    onlyB: { count: 10 },
  });
  // Two seeds that lie 25 points apart prove little.
  expect(comparison.p).toBeGreaterThan(0.05);
  expect((await service.request("GET", `${path}ours`)).status).toBe(404);
});

test("the metric of dataset.json is the headline, and the default of the board and of comparisons", async () => {
  const service = await startService();
  const tagged = (common, rare) => `${`a ${common}\n\n`.repeat(9)}b ${rare}\n\nc B-Z\n\n`;
  await service.settle({
    "gold/d/en.conll": tagged("B-X", "B-Y"),
    "runs/d/common.conll": tagged("B-X", "O").replace("B-Z", "O"),
    "runs/d/rare.conll": tagged("O", "B-Y"),
  });
  const board = () => service.get("/v1/datasets/d/leaderboard");
  expect((await board()).items[0].run).toBe("rare");
  await service.settle({ "gold/d/dataset.json": '{ "metric": "micro-f1" }' });
  expect(await board()).toMatchObject({ metric: "micro-f1", items: [{ run: "common" }, { run: "rare" }] });
  expect((await service.report("common")).headline).toMatchObject({ metric: "micro-f1", value: expect.closeTo(0.9) });
  expect((await service.get("/v1/datasets/d/compare?a=common&b=rare")).metric).toBe("micro-f1");
});
