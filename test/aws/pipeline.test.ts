import { gzipSync } from "node:zlib";
import { DeleteItemCommand, DynamoDBClient, ScanCommand } from "@aws-sdk/client-dynamodb";
import { afterEach, expect, test } from "vitest";
import { s3Store } from "../../shared/storage/s3.js";
import { scratchFolder } from "../support/command.js";
import { FLAWED, RIGHT, workedOut } from "../support/suspects.js";
import { clientOf, dropWideRun, form } from "./client.js";
import { deploy } from "./emulator/deploy.js";

// The tests of this file tell one story, in order: each builds on the bucket that the last one left.

const deployed = await deploy();
const { stack, s3, access, functions, gateway, drain } = deployed;
const { env, spantally, signIn, send, call, stage } = clientOf(deployed, access.url);
const { BucketName, TableName } = stack.outputs;
const bucket = s3Store(s3, BucketName);
const dynamo = new DynamoDBClient({ endpoint: access.url });

const NER_GOLD = "Ada B-PER\nLovelace I-PER\nsaw O\nParis B-LOC\n\nRome B-LOC\nfell O\n";
const NER_PERFECT = "B-PER\nI-PER\nO\nB-LOC\n\nB-LOC\nO\n";
const NER_MISSING_ROME = "B-PER\nI-PER\nO\nB-LOC\n\nO\nO\n";
const MACRO_F1 = (1 + 2 / 3) / 2;

const conll = (...labels) =>
  `#begin document (d); part 000\n${labels.map((label, at) => `d\t0\t${at}\tit\t${label}\n`).join("")}\n#end document\n`;
/** MUC, B³ and CEAFe for a chain of three mentions that loses one. */
const CONLL_F1 = (2 / 3 + 5 / 7 + 8 / 15) / 3;

/** S3's events and the gateway's paths each encode these names in their own way. */
const DATASET = "café 1+1";
const RUN = "kb+noise v1.0";
const datasetPath = `/v1/datasets/${encodeURIComponent(DATASET)}`;
const runPath = (run) => `${datasetPath}/runs/${encodeURIComponent(run)}`;

const copyOf = async (dataset, run) => JSON.parse(Buffer.from(await bucket.get(`reports/${dataset}/${run}.json`)));
const scored = (value) => ({ status: "scored", headline: { value: expect.closeTo(value, 9) } });

afterEach(() => {
  access.failing = () => false;
  expect(access.calls.filter(({ allowed }) => !allowed)).toEqual([]);
});

test("the API is closed until the operator makes a token with AWS credentials", async () => {
  expect((await send("GET", "/v1/datasets")).status).toBe(401);
  await signIn();
  expect(await call("GET", "/v1/me")).toEqual({ role: "admin", name: "me" });
  expect(await call("GET", "/v1/datasets")).toEqual({ items: [], ignored: [] });
});

test("files of both tasks, dropped before their gold, are scored", async () => {
  await bucket.put(`runs/${DATASET}/${RUN}.txt`, NER_MISSING_ROME);
  await bucket.put("runs/chains/split/d.conll", conll("(1)", "(1)", "(2)"));
  await bucket.put(`gold/${DATASET}/en.conll`, NER_GOLD);
  await bucket.put("gold/chains/d.conll", conll("(1)", "(1)", "(1)"));
  await drain();
  const report = await call("GET", runPath(RUN));
  expect(report).toMatchObject({ task: "ner", dataset: DATASET, run: RUN, ...scored(MACRO_F1) });
  expect(await copyOf(DATASET, RUN)).toEqual(report);
  expect(await call("GET", "/v1/datasets/chains/runs/split")).toMatchObject({ task: "coref", ...scored(CONLL_F1) });
});

test("a misplaced file is listed for as long as it is there", async () => {
  await bucket.put("runs/stray.txt", "O\n");
  await drain();
  expect((await call("GET", "/v1/datasets")).ignored).toMatchObject([{ key: "runs/stray.txt" }]);
  await bucket.remove("runs/stray.txt");
  await drain();
  expect((await call("GET", "/v1/datasets")).ignored).toEqual([]);
});

test("`submit --wait` uploads with the API's rights, and prints the report", async () => {
  const file = `${scratchFolder({ "en.txt": NER_PERFECT })}/en.txt`;
  let waiting = true;
  const submission = spantally(
    "submit",
    DATASET,
    "best",
    file,
    "--tag",
    "seed=1",
    "--wait",
    "--format",
    "json",
  ).finally(() => {
    waiting = false;
  });
  await Promise.all([
    submission,
    (async () => {
      while (waiting) await drain();
    })(),
  ]);
  expect(JSON.parse(await submission)).toMatchObject({ tags: { seed: 1 }, ...scored(1) });
  const upload = { caller: "api", action: "s3:PutObject", resource: expect.stringContaining(`/runs/${DATASET}/best/`) };
  expect(access.calls).toContainEqual({ ...upload, allowed: true });
});

test("runs are listed, ranked and compared", async () => {
  expect(await call("GET", datasetPath)).toMatchObject({ status: "ready", parts: [{ part: "en", items: 3 }] });
  expect((await call("GET", `${datasetPath}/runs`)).items.map(({ run }) => run)).toEqual(["best", RUN]);
  expect((await call("GET", `${datasetPath}/leaderboard`)).items).toMatchObject([{ run: "best" }, { run: RUN }]);
  const comparison = await call("GET", `${datasetPath}/compare?${new URLSearchParams({ a: RUN, b: "best" })}`);
  expect(comparison.difference).toBeCloseTo(1 - MACRO_F1, 9);
});

test("a run's errors are listed, and the text of one is read", async () => {
  const path = `${datasetPath}/runs/${encodeURIComponent(RUN)}`;
  const { total, items } = await call("GET", `${path}/errors`);
  expect([total, items[0].kind]).toEqual([1, "missed"]);
  const { tokens } = await call(
    "GET",
    `${path}/document?${new URLSearchParams({ part: "en", where: items[0].where })}`,
  );
  expect(tokens).toContain("Rome");
});

test("a form is scored at once against a dataset's gold", async () => {
  const body = form({ dataset: DATASET, predictions: new File([NER_MISSING_ROME], "en.txt") });
  expect(await call("POST", "/v1/score", body)).toMatchObject(scored(MACRO_F1));
});

test("gzipped JSON gets through the gateway as bytes, and else its refusal says how", async () => {
  const post = async (type) => {
    const headers = {
      authorization: `Bearer ${env.SPANTALLY_TOKEN}`,
      "content-type": type,
      "content-encoding": "gzip",
    };
    const body = gzipSync(JSON.stringify({ gold: NER_GOLD, predictions: NER_PERFECT }));
    return (await fetch(`${gateway.url}/v1/score`, { method: "POST", headers, body })).json();
  };
  expect(await post("application/octet-stream")).toMatchObject(scored(1));
  expect((await post("application/json")).detail).toContain("application/octet-stream");
});

test("new gold, uploaded through the API, scores every run again and leaves no old result", async () => {
  const before = await bucket.list(`results/runs/${DATASET}/`);
  const upload = await stage(datasetPath, { "en.conll": NER_GOLD.replace("Rome B-LOC", "Rome O") });
  await call("POST", `${datasetPath}/complete`, { upload });
  await call("PUT", `${runPath(RUN)}/tags`, { step: 500 });
  await drain();
  expect(await call("GET", runPath(RUN))).toMatchObject({ tags: { step: 500 }, ...scored(1) });
  expect(await call("GET", runPath("best"))).toMatchObject(scored(MACRO_F1));
  const after = await bucket.list(`results/runs/${DATASET}/`);
  expect(after).toHaveLength(before.length);
  expect(after.filter(({ key }) => before.some((old) => old.key === key))).toEqual([]);
});

test("a dataset is made from a staged upload, given options, and deleted with its runs", async () => {
  const path = "/v1/datasets/staged";
  await call("POST", `${path}/complete`, { upload: await stage(path, { "en.conll": NER_GOLD, "de.conll": NER_GOLD }) });
  await call("POST", `${path}/runs/r/complete`, { upload: await stage(`${path}/runs/r`, { "en.txt": NER_PERFECT }) });
  await drain();
  expect(await call("GET", `${path}/runs/r`)).toMatchObject({ status: "partial", submittedBy: "me" });
  await call("PUT", `${path}/options`, { parts: ["en"] });
  await drain();
  expect(await call("GET", `${path}/runs/r`)).toMatchObject(scored(1));
  await call("DELETE", path);
  await drain();
  const left = (await bucket.list("")).map(({ key }) => key).filter((key) => key.includes("/staged/"));
  expect(left.filter((key) => !/^(staging|results\/gold)\//.test(key))).toEqual([]);
  expect((await send("GET", path)).status).toBe(404);
});

test("gold is previewed, downloaded and cut down, and options and tags are patched", async () => {
  const path = "/v1/datasets/edited";
  const run = `${path}/runs/r`;
  const upload = await stage(path, { "en.conll": NER_GOLD, "de.conll": NER_GOLD });
  const { checked } = await call("POST", `${path}/preview`, { upload });
  await call("POST", `${path}/complete`, { upload, checked });
  await call("POST", `${run}/complete`, { upload: await stage(run, { "en.txt": NER_PERFECT }), tags: { seed: 1 } });
  await drain();

  const textsOf = async (owner) =>
    Promise.all((await call("GET", `${owner}/files`)).items.map(async ({ url }) => (await fetch(url)).text()));
  expect(await textsOf(path)).toEqual([NER_GOLD, NER_GOLD]);
  expect(await textsOf(run)).toEqual([NER_PERFECT]);

  await call("DELETE", `${path}/files?file=de.conll`);
  await call("PATCH", `${path}/options`, { metric: "micro-f1" });
  await call("PATCH", `${run}/tags`, { step: 2 });
  expect(await call("GET", `${path}/options`)).toEqual({ metric: "micro-f1" });
  expect(await call("GET", `${run}/tags`)).toEqual({ seed: 1, step: 2 });
  await drain();
  expect(await call("GET", run)).toMatchObject({ status: "scored", headline: { metric: "micro-f1", value: 1 } });
  await call("DELETE", path);
  await drain();
});

test("a job that fails on every try is a dead letter, and `retry` scores its run", async () => {
  access.failing = ({ caller, resource }) => caller === "score" && resource.includes("/runs/chains/unlucky");
  await bucket.put("runs/chains/unlucky.conll", conll("(7)", "(7)", "(7)"));
  await drain();
  const failed = {
    status: "failed",
    problems: [{ code: "failed", message: expect.stringContaining("InternalError") }],
  };
  expect(await call("GET", "/v1/datasets/chains/runs/unlucky")).toMatchObject(failed);
  expect(await copyOf("chains", "unlucky")).toMatchObject(failed);

  access.failing = () => false;
  await spantally("retry");
  await drain();
  expect(await call("GET", "/v1/datasets/chains/runs/unlucky")).toMatchObject(scored(1));
});

test("events that intake cannot handle are taken in from the dead letters", async () => {
  access.failing = ({ caller }) => caller === "intake";
  await bucket.put("runs/chains/late.conll", conll("(7)", "(7)", "(7)"));
  await bucket.put("runs/gone.txt", "O\n");
  await bucket.remove("runs/gone.txt");
  await drain();
  expect(await call("GET", "/v1/datasets/chains/runs/late")).toMatchObject(scored(1));
});

test("a deleted run leaves no file, result or copy", async () => {
  await call("DELETE", "/v1/datasets/chains/runs/late");
  await drain();
  expect((await send("GET", "/v1/datasets/chains/runs/late")).status).toBe(404);
  expect((await bucket.list("")).filter(({ key }) => key.includes("/late"))).toEqual([]);
});

test("`rebuild` brings back a table that has lost all but its tokens", async () => {
  const before = await call("GET", `${datasetPath}/runs`);
  const { Items } = await dynamo.send(new ScanCommand({ TableName }));
  for (const { pk, sk } of Items.filter(({ pk }) => pk.S !== "tokens")) {
    await dynamo.send(new DeleteItemCommand({ TableName, Key: { pk, sk } }));
  }
  expect((await call("GET", "/v1/datasets")).items).toEqual([]);
  await spantally("rebuild");
  await drain();
  expect(await call("GET", `${datasetPath}/runs`)).toEqual(before);
  expect(await call("GET", "/v1/datasets/chains/runs/split")).toMatchObject(scored(CONLL_F1));
});

test("jobs list the suspects and correct the gold, and one that fails is given up", async () => {
  const D = "/v1/datasets/flawed";
  const ready = (end) => workedOut(() => call("GET", `${D}/${end}`), drain);
  await bucket.put("gold/flawed/en.conll", FLAWED);
  await bucket.put("runs/flawed/right.conll", RIGHT);
  await drain();
  access.failing = ({ action, resource }) => action === "s3:PutObject" && resource.endsWith("/suspects.json");
  expect((await ready("suspects")).status).toBe("failed");
  access.failing = () => false;
  await spantally("retry");

  for (const { id } of (await ready("suspects")).items)
    await call("PUT", `${D}/suspects/${id}`, { decision: "accepted" });
  const { boards, files } = await ready("corrections");
  expect(boards[0].items).toMatchObject([{ name: "right", after: { rank: 1, value: 1 } }]);
  expect(await (await fetch(files[0].url)).text()).toBe(RIGHT);
  await call("DELETE", D);
  await drain();
  expect((await bucket.list("")).filter(({ key }) => /^decisions|\.review/.test(key))).toEqual([]);
});

test("a report too large for Lambda comes by way of the bucket", async () => {
  await dropWideRun(bucket);
  await drain();
  const reply = await send("GET", "/v1/datasets/wide/runs/all");
  expect(reply.url).toContain(`/${BucketName}/downloads/`);
  expect(await reply.json()).toMatchObject(scored(1));
});

test("a revoked token stops at once, and no token is logged", async () => {
  const { id, token } = await call("POST", "/v1/tokens", { name: "ada", role: "reader" });
  expect((await call("GET", "/v1/tokens")).items.map(({ name }) => name)).toEqual(["me", "ada"]);
  await call("GET", "/v1/datasets", undefined, token);
  await call("DELETE", `/v1/tokens/${id}`);
  expect((await send("GET", "/v1/datasets", undefined, token)).status).toBe(401);
  const log = functions.api.log.join("\n");
  expect(log).toContain("GET /v1/datasets");
  for (const secret of [token, env.SPANTALLY_TOKEN]) expect(log).not.toContain(secret);
});

test("the page needs no token, and may reach the bucket", async () => {
  const page = await fetch(gateway.url);
  expect(page.headers.get("content-security-policy")).toContain(access.url);
  for (const path of ["/app.js", "/app.css", "/v1/health"]) expect((await fetch(gateway.url + path)).status).toBe(200);
});

test("the template has every route that the API describes, and each has been served", async () => {
  const { paths } = await call("GET", "/v1/openapi.json");
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(gateway.routeKeys.toSorted()).toEqual(described.sort());
  // contest.test.ts does the same for the others.
  expect([...gateway.served].sort()).toEqual(described.filter((route) => !/\/v1\/(contests|my)/.test(route)));
});
