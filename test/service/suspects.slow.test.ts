import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../shared/service/limits.js";
import { corefDocument } from "../support/reports.js";
import {
  correctedFiles,
  FLAWED,
  HALF_RIGHT,
  placesOf,
  RIGHT,
  suspectOf,
  wordOf,
  workedOut,
} from "../support/suspects.js";
import { startService } from "./harness.js";

const D = "/v1/datasets/d";
const RUNS = { "runs/d/right.conll": RIGHT, "runs/d/half.conll": HALF_RIGHT, "runs/d/same.conll": FLAWED };

async function startReview(files = { "gold/d/en.conll": FLAWED, ...RUNS }) {
  const service = await startService();
  await service.settle(files);
  const ready = (path) => workedOut(() => service.get(D + path), service.settle);
  const decideOn = ({ id }, decision) => service.request("PUT", `${D}/suspects/${id}`, { decision });
  return {
    service,
    ready,
    decideOn,
    decide: async (word, decision = "accepted") => decideOn(suspectOf(await ready("/suspects"), word), decision),
    decisions: async () =>
      Object.fromEntries((await ready("/suspects")).items.map((suspect) => [wordOf(suspect), suspect.decision])),
    board: async () =>
      (await service.get(`${D}/leaderboard`)).items.map(({ rank, run, value }) => [rank, run, value]).sort(),
    async replaceGold(corrections) {
      const upload = await service.stage(D, await correctedFiles(service.objects, corrections));
      const reply = await service.request("POST", `${D}/complete`, {
        upload,
        keep: true,
        optionsPatch: corrections.optionsPatch,
      });
      expect(reply.status, JSON.stringify(reply.body)).toBe(202);
      await service.settle();
    },
  };
}

function setLimit(name, value) {
  const before = LIMITS[name];
  LIMITS[name] = value;
  onTestFinished(() => void Object.assign(LIMITS, { [name]: before }));
}

test("one job lists the suspects, however many ask, with the most votes first", async () => {
  const { service, ready } = await startReview();
  const first = await Promise.all([1, 2, 3].map(() => service.get(`${D}/suspects`)));
  expect([first[0], service.jobs.length]).toMatchObject([{ status: "queued", items: [] }, 1]);
  const list = await ready("/suspects");
  expect(list).toMatchObject({ status: "ready", outdated: false, total: 3, voters: ["same", "half", "right"] });
  expect(list.items[0]).toMatchObject({
    votes: 2,
    voters: 3,
    decision: "open",
    example: { tokens: ["Paris", "fell"] },
  });
  expect(service.jobs).toEqual([]);
  expect((await ready("/suspects?offset=1&limit=1")).items).toEqual([list.items[1]]);
  expect((await ready(`/suspects?kind=${suspectOf(list, "Lund").example.kind}`)).items.map(wordOf)).toEqual(["Lund"]);
});

test("decisions can be undone, and outlast a new list and the loss of the table", async () => {
  const { service, ready, decide, decideOn, decisions } = await startReview();
  await decide("Paris");
  await decide("tea", "dismissed");
  await decide("Lund");
  await decide("Lund", "open");
  const made = { Paris: "accepted", tea: "dismissed", Lund: "open" };
  expect(await decisions()).toEqual(made);
  expect((await ready("/suspects?decision=dismissed")).items.map(wordOf)).toEqual(["tea"]);
  for (const id of ["u1-0123456789", "..", "x".repeat(300)])
    expect((await decideOn({ id }, "accepted")).status).toBe(404);

  await service.settle({ "runs/d/more.conll": RIGHT });
  expect(await decisions()).toEqual(made);
  for (const pk of ["datasets", "runs/d", "reviews"]) {
    for (const { sk } of await service.table.query(pk)) await service.table.remove({ pk, sk });
  }
  await service.request("POST", "/v1/rebuild", {});
  expect(await decisions()).toEqual(made);
});

test("an accepted suspect is still corrected when its voters have gone", async () => {
  const { service, ready, decide, decisions } = await startReview();
  await decide("Lund");
  await service.settle({ "runs/d/right.conll": null });
  expect(suspectOf(await ready("/suspects"), "Lund")).toMatchObject({ votes: 0, decision: "accepted" });
  expect((await correctedFiles(service.objects, await ready("/corrections")))["en.conll"]).toContain("Lund B-LOC");
  await decide("Lund", "open");
  expect(await decisions()).toEqual({ Paris: "open", tea: "open" });
});

test("the seeds of one system vote once, and its earlier checkpoints not at all", async () => {
  const tags = (run, more) => ({ [`runs/d/${run}.tags.json`]: JSON.stringify({ group: "kb", ...more }) });
  const { service, ready, decide } = await startReview({
    "gold/d/en.conll": FLAWED,
    ...Object.fromEntries(["one", "two", "base"].map((run) => [`runs/d/${run}.conll`, RIGHT])),
    "runs/d/early.conll": HALF_RIGHT,
  });
  const votes = async () => (await ready("/suspects")).items.map((one) => [wordOf(one), one.votes, one.voters]);
  expect((await votes())[0]).toEqual(["Paris", 4, 4]);
  await service.settle({
    ...tags("one", { seed: 1, step: 900 }),
    ...tags("two", { seed: 2 }),
    ...tags("early", { seed: 1, step: 100 }),
  });
  expect(await votes()).toEqual([
    ["Lund", 2, 2],
    ["Paris", 2, 2],
  ]);
  expect((await ready("/suspects")).items[0].runs.sort()).toEqual(["base", "kb"]);
  await decide("Paris");
  expect((await ready("/corrections")).boards[0].items).toHaveLength(4);
});

test("the gold's inconsistencies and its sentences in the training data are listed without any run", async () => {
  const { ready } = await startReview({
    "gold/d/en.conll": "to O\nLund B-LOC\n\nto O\nLund O\n\nAda B-PER\n",
    "gold/d/dataset.json": '{"train":"train.conll"}',
    "gold/d/extra/train.conll": "Ada B-PER\n",
  });
  expect(await ready("/suspects")).toMatchObject({
    inconsistencies: { total: 1, rows: [{ text: "Lund", count: 2 }] },
    inTraining: { total: 1, rows: [{ text: "Ada", line: 7 }] },
  });
});

test.for([
  [
    "elsewhere",
    { "gold/d/en.conll": FLAWED.replace("IBM B-ORG", "IBM B-LOC") },
    { Paris: "accepted", Lund: "dismissed" },
  ],
  ["by a second part", { "gold/d/de.conll": FLAWED }, { Paris: "accepted", Lund: "dismissed" }],
  [
    "in those very spans",
    { "gold/d/en.conll": FLAWED.replace("Paris O", "Paris B-PER").replace("Lund B-ORG", "Lund B-PER") },
    { Paris: "open", Lund: "open" },
  ],
])("decisions hold only for the same change, when the gold is changed %s", async ([, changes, expected]) => {
  const { service, decide, decisions } = await startReview({ "gold/d/en.conll": FLAWED, "runs/d/a/en.conll": RIGHT });
  await decide("Paris");
  await decide("Lund", "dismissed");
  await service.settle(changes);
  expect(await decisions()).toMatchObject(expected);
  await decide("Paris", "open");
  expect((await decisions()).Paris).toBe("open");
});

test("a suspect of an earlier gold can no longer be accepted", async () => {
  const { service, ready, decide, decideOn } = await startReview();
  const paris = suspectOf(await ready("/suspects"), "Paris");
  await decide("Paris", "dismissed");
  await service.settle({ "gold/d/en.conll": RIGHT });
  await ready("/suspects");
  expect((await decideOn(paris, "accepted")).status).toBe(404);
});

test("nothing stale passes for current", async () => {
  const { service, ready, decide } = await startReview();
  await decide("Paris");
  await ready("/corrections");
  const now = () => Promise.all(["suspects", "corrections"].map((end) => service.get(`${D}/${end}`)));
  const unknown = { status: "queued", boards: [], files: [] };

  await decide("Lund");
  expect(await now()).toMatchObject([{ status: "ready" }, unknown]);
  await ready("/corrections");

  await service.drop({ "runs/d/half.conll": RIGHT });
  for (const step of [service.takeIn, service.settle]) {
    await step();
    expect(await now()).toMatchObject([{ status: "queued", outdated: true, total: 3 }, unknown]);
  }
  expect(placesOf((await ready("/corrections")).boards[0], "after")).toContainEqual([1, "half", 1]);

  await service.drop({ "gold/d/en.conll": HALF_RIGHT });
  for (const step of [service.takeIn, service.settle]) {
    await step();
    expect(await now()).toMatchObject([{ status: "queued", outdated: false, items: [] }, unknown]);
  }
});

const asRecords = (columns) =>
  columns
    .trim()
    .split("\n\n")
    .map((sentence) =>
      sentence
        .split("\n")
        .slice(1)
        .map((row) => row.split(" ")),
    )
    .map((rows) => `${JSON.stringify({ tokens: rows.map(([word]) => word), tags: rows.map(([, tag]) => tag) })}\n`)
    .join("");
const asInline = (columns) =>
  columns
    .replace(/^#.*\n/gm, "")
    .replace(/(\w+) B-(\w+)\n/g, "<$2>$1</$2> ")
    .replace(/ O\n/g, " ");
const inBoth = (files) =>
  Object.fromEntries(
    Object.entries(files).flatMap(([key, text]) => [
      [key.replace(".", "/en."), text],
      [key.replace(".", "/de."), FLAWED],
    ]),
  );

test.for([
  ["columns", { "gold/d/en.conll": FLAWED, ...RUNS }],
  ["a gzipped file", { "gold/d/en.conll.gz": gzipSync(FLAWED), ...RUNS }],
  ["JSON Lines", { "gold/d/en.jsonl": asRecords(FLAWED), ...RUNS }],
  [
    "a format that an option names",
    { "gold/d/en.txt": asInline(FLAWED), "gold/d/dataset.json": '{"goldFormat":"inline-xml"}', ...RUNS },
  ],
  [
    "one track of a zip",
    {
      "gold/d/all.zip": zipSync({ "en.conll": Buffer.from(FLAWED), "de.conll": Buffer.from(FLAWED) }),
      ...inBoth(RUNS),
    },
  ],
])("what would change is what the replacement does, for %s", async ([, files]) => {
  const { ready, decide, decisions, board, replaceGold } = await startReview(files);
  expect(await ready("/corrections")).toMatchObject({ status: "ready", accepted: 0, files: [] });
  await decide("Paris");
  await decide("Lund");
  await decide("tea", "dismissed");
  const corrections = await ready("/corrections");
  expect(corrections).toMatchObject({ accepted: 2, skipped: [], files: [{}] });
  expect(placesOf(corrections.boards[0], "before")).toEqual(await board());
  expect((await board())[0]).toEqual([1, "same", 1]);

  await replaceGold(corrections);
  expect(await board()).toEqual(placesOf(corrections.boards[0], "after"));
  expect((await board())[0]).toEqual([1, "right", 1]);
  expect(await ready("/corrections")).toMatchObject({ accepted: 0 });
  expect((await decisions()).tea).toBe("dismissed");
});

test("a corrected file of columns differs only in its tags", async () => {
  const { service, ready, decide } = await startReview();
  for (const word of ["Paris", "Lund"]) await decide(word);
  expect(await correctedFiles(service.objects, await ready("/corrections"))).toEqual({ "en.conll": RIGHT });
});

test("coreference: a mention that the runs agree on joins its chain", async () => {
  const document = (cells) => corefDocument("d", "Ada said she saw her cat", cells);
  const right = document("(1) - (1) - (1) -");
  const { ready, decideOn, board, replaceGold } = await startReview({
    "gold/d/d.conll": document("(1) - (1) - - -"),
    "runs/d/a/d.conll": right,
    "runs/d/b/d.conll": right,
  });
  const { items } = await ready("/suspects");
  expect(items[0]).toMatchObject({ votes: 2, action: expect.stringContaining("her") });
  await decideOn(items[0], "accepted");
  const corrections = await ready("/corrections");
  await replaceGold(corrections);
  expect(await board()).toEqual([
    [1, "a", 1],
    [1, "b", 1],
  ]);
  expect(placesOf(corrections.boards[0], "after")).toEqual(await board());
});

test("accepted suspects that contradict each other are named, and not made", async () => {
  const { ready, decideOn } = await startReview({
    "gold/d/en.conll": FLAWED,
    "runs/d/a.conll": RIGHT,
    "runs/d/b.conll": RIGHT.replace("Lund B-LOC", "Lund B-PER"),
  });
  for (const suspect of (await ready("/suspects")).items) await decideOn(suspect, "accepted");
  const { accepted, skipped } = await ready("/corrections");
  expect([accepted, skipped.map(wordOf)]).toEqual([3, ["Lund", "Lund"]]);
});

test("a job that runs out of time keeps its scores, and the next goes on from there", async () => {
  const { service, ready, decide } = await startReview();
  await decide("Paris");
  onTestFinished(() => vi.useRealTimers());
  const read = [];
  service.before = ({ name, key }) => {
    if (name !== "objects.read" || !key.startsWith("runs/")) return;
    read.push(key);
    vi.setSystemTime(Date.now() + 60_000);
  };
  await service.get(`${D}/corrections`);
  await service.settle();
  expect(read).toHaveLength(1);
  expect((await ready("/corrections")).boards[0].items.filter(({ after }) => after)).toHaveLength(3);
  expect(read.sort()).toEqual(Object.keys(RUNS).sort());
});

test("past the limits the best runs vote, the top suspects are kept, and the rest is told", async () => {
  setLimit("voters", 2);
  setLimit("suspects", 1);
  const { ready } = await startReview();
  expect(await ready("/suspects")).toMatchObject({
    voters: ["same", "half"],
    leftOut: ["right"],
    total: 1,
    unlisted: 1,
  });
});

test.for([
  ["votingBytes", 10, "suspects", "too large for a vote"],
  ["reviewedTokens", 10, "suspects", "has 11 tokens"],
  ["votingMs", -1, "suspects", "longer than a job may run"],
  ["correctedBytes", 10, "corrections", "cannot be corrected"],
])("past %s, the job refuses once", async ([limit, value, end, reason]) => {
  const { service, ready, decide } = await startReview();
  if (end === "corrections") await decide("Paris");
  setLimit(limit, value);
  expect(await ready(`/${end}`)).toMatchObject({ status: "failed", reason: expect.stringContaining(reason) });
  expect(service.jobs).toEqual([]);
});

test("a job that fails is tried again by retry, and one that is lost after a while", async () => {
  const { service, ready } = await startReview();
  service.before = ({ name, key }) => {
    if (name === "objects.put" && key.endsWith("suspects.json")) throw new Error("The bucket is away.");
  };
  expect((await ready("/suspects")).status).toBe("failed");
  service.before = () => {};
  await service.request("POST", "/v1/retry", {});
  await service.get(`${D}/suspects`);
  expect(service.jobs.splice(0)).toHaveLength(1);
  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 3_600_000);
  expect((await ready("/suspects")).total).toBe(3);
});

test("a rebuild keeps the list, and a deleted dataset leaves none of its sentences", async () => {
  const { service, ready, decide } = await startReview();
  await decide("Paris");
  await ready("/corrections");
  await service.request("POST", "/v1/rebuild", {});
  await service.settle();
  expect((await service.get(`${D}/corrections`)).status).toBe("ready");
  await service.request("DELETE", D);
  await service.settle();
  expect((await service.keys("")).filter((key) => /review|decisions/.test(key))).toEqual([]);
  expect((await service.get(`${D}/suspects`)).status).toBe(404);
});
