import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { DeleteItemCommand, DynamoDBClient, ScanCommand } from "@aws-sdk/client-dynamodb";
import { afterEach, expect, test } from "vitest";
import { s3Store } from "../../shared/storage/s3.js";
import { unzipped } from "../contests/support.js";
import { found } from "../service/harness.js";
import { scratchFolder } from "../support/command.js";
import { workedOut } from "../support/suspects.js";
import { clientOf, postFile } from "./client.js";
import { deploy } from "./emulator/deploy.js";

// The tests of this file play one contest, in order. Every call of a function is judged by its role in the template.

const deployed = await deploy();
const { stack, s3, access, gateway, drain } = deployed;
const { spantally, signIn, send, call, stage } = clientOf(deployed, access.url);
const { BucketName, TableName } = stack.outputs;
const bucket = s3Store(s3, BucketName);

const C = "/v1/contests/task";
const P = `${C}/phases/test`;
const RULES = { limits: { total: 2 }, feedback: "headline", counts: "chosen", metric: "fine.micro.recall" };

const teams = {};
const enter = async (team, files) =>
  call("POST", `${P}/submissions`, { upload: await stage(P, files, team.token) }, team.token);
const listOf = (team) => call("GET", `${P}/submissions`, undefined, team.token);
const statusesOf = async (team) => (await listOf(team)).items.map(({ status }) => status);

afterEach(() => {
  access.failing = () => false;
  expect(access.calls.filter(({ allowed }) => !allowed)).toEqual([]);
});

test("an organiser defines a contest, and teams join it", async () => {
  await signIn();
  await bucket.put("gold/d/en.conll", found(4));
  await call("PUT", C, { title: "A task", public: true, phases: [{ name: "test", dataset: "d", ...RULES }] });
  const { invite } = await call("POST", `${C}/invitation`);
  teams.ada = await call("POST", `${C}/participants`, { name: "Ada", invite }, "");
  await call("DELETE", `${C}/invitation`);
  const bob = await call("POST", `${C}/participants`, { name: "Bob" });
  teams.bob = await call("POST", `${C}/participants/${bob.id}/members`, { name: "Bea" });
  await call("DELETE", `${C}/participants/${bob.id}/members/${bob.member}`);
  await call("POST", `${C}/participants/${bob.id}`, { affiliation: "B" });
  expect((await call("GET", `${C}/participants`)).items).toMatchObject([
    { name: "Ada" },
    { members: [{ name: "Bea" }] },
  ]);
  expect((await call("GET", "/v1/contests", undefined, "")).items).toMatchObject([{ title: "A task" }]);
  expect((await call("GET", C, undefined, teams.bob.token)).you).toMatchObject({ name: "Bob", member: "Bea" });
  expect((await send("GET", "/v1/datasets/d", undefined, teams.ada.token)).status).toBe(403);
});

test("the input is blind, whether the API or the bucket sends it", async () => {
  const { url } = await call("GET", `${P}/input?link=true`, undefined, teams.ada.token);
  for (const reply of [await send("GET", `${P}/input`, undefined, teams.ada.token), await fetch(url)]) {
    expect(unzipped(new Uint8Array(await reply.arrayBuffer()))).toEqual({
      "en.conll": found(0).replaceAll("O", "_ _ _"),
    });
  }
  await drain();
});

test("a submission is pinned, checked and counted", async () => {
  const { token } = teams.ada;
  const { upload, uploads } = await call("POST", `${P}/uploads`, { files: ["my en+1.conll"] }, token);
  await postFile(uploads[0], found(3));
  expect(await call("POST", `${P}/check`, { upload }, token)).toMatchObject({ valid: true });
  const { id } = await call("POST", `${P}/submissions`, { upload }, token);
  await postFile(uploads[0], found(4));
  await enter(teams.ada, { "en.conll": "O\n" });
  await drain();
  for (const _ of [1, 2]) await enter(teams.ada, { "en.conll": found(1) });
  await drain();
  expect((await statusesOf(teams.ada)).sort()).toEqual(["accepted", "accepted", "invalid", "refused"]);
  await call("POST", `${P}/submissions/${id}/choose`, {}, token);
  expect(await call("GET", `${P}/submissions/${id}`, undefined, token)).toMatchObject({
    counts: true,
    headline: { value: 0.75 },
  });
});

test("a submission whose jobs all fail ends as failed, and is retried", async () => {
  await call("PUT", `${P}/grants/${teams.bob.id}`, { extraTries: 1 });
  // Random bytes do not shrink, so the archive will take more than one part.
  await enter(teams.bob, { "en.conll": found(2), "README.bin": randomBytes(9 * 2 ** 20) });
  access.failing = ({ action, resource }) => action === "s3:GetObject" && resource.includes("/gold/d/");
  await drain();
  access.failing = () => false;
  expect(await statusesOf(teams.bob)).toEqual(["failed"]);
  await spantally("retry");
  const { id } = await enter(teams.bob, { "en.conll": found(4) });
  await drain();
  await call("POST", `${P}/submissions/${id}/withdraw`, {}, teams.bob.token);
  expect(await listOf(teams.bob)).toMatchObject({
    items: [{ status: "accepted" }, { status: "withdrawn" }],
    left: { total: 1 },
  });
});

test("the results are published, and their archive verifies", async () => {
  expect((await send("GET", `${P}/leaderboard`, undefined, "")).status).toBe(403);
  await call("POST", `${P}/publish`, { force: true });
  await call("POST", `${P}/archive`);
  await drain();
  expect((await call("GET", `${P}/leaderboard`, undefined, "")).items).toMatchObject([{ value: 0.75 }, { value: 0.5 }]);
  expect(await call("GET", `${P}/results`, undefined, "")).toMatchObject({ tested: true });
  const archive = join(scratchFolder(), "archive.zip");
  await spantally("contest", "archive", "--output", archive);
  expect(await spantally("contest", "verify", archive)).toContain("3 submissions");
});

test("the teams vote on the gold, and staff see what a correction would change", async () => {
  const ready = (end) => workedOut(() => call("GET", `${P}/${end}`), drain);
  const [{ id, votes }] = (await ready("suspects")).items;
  expect(votes).toBe(2);
  await call("PUT", `${P}/suspects/${id}`, { decision: "accepted" });
  expect((await ready("corrections")).boards[0].items).toMatchObject([
    { name: "Ada", before: { value: 0.75 }, after: { value: 1 } },
    { name: "Bob", before: { value: 0.5 }, after: { value: 2 / 3 } },
  ]);
});

test("a token holder has routes of its own", async () => {
  const timeless = (reply) => JSON.stringify(reply).replace(/"now":"[^"]*"/g, "");
  const copies = ["/v1/contests", C, `${P}/leaderboard`, `${P}/results`].map((path) => [
    path,
    `/v1/my${path.slice(3)}`,
  ]);
  for (const paths of [["/v1/me", "/v1/my/role"], ...copies]) {
    const [open, own] = await Promise.all(paths.map((path) => call("GET", path, undefined, teams.ada.token)));
    expect(timeless(own)).toBe(timeless(open));
  }
});

test("the bucket alone brings the contest back", async () => {
  const everything = () =>
    Promise.all([listOf(teams.ada), listOf(teams.bob), call("GET", `${C}/log`), call("GET", `${P}/results`)]);
  const before = await everything();
  const dynamo = new DynamoDBClient({ endpoint: access.url });
  for (const { pk, sk } of (await dynamo.send(new ScanCommand({ TableName }))).Items) {
    await dynamo.send(new DeleteItemCommand({ TableName, Key: { pk, sk } }));
  }
  await signIn();
  expect((await send("GET", C)).status).toBe(404);
  await spantally("rebuild");
  await drain();
  expect(await everything()).toEqual(before);
});

test("each route of a contest has been served", () => {
  const unserved = gateway.routeKeys.filter((route) => /\/v1\/(contests|my)/.test(route) && !gateway.served.has(route));
  expect(unserved).toEqual([]);
});
