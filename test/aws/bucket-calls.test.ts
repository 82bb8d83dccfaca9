import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { GetObjectTaggingCommand, ListObjectsV2Command, PutObjectCommand } from "@aws-sdk/client-s3";
import { afterEach, expect, test } from "vitest";
import { found } from "../service/harness.js";
import { scratchFolder } from "../support/command.js";
import { clientOf } from "./client.js";
import { deploy } from "./emulator/deploy.js";

// How the functions call the bucket. The tests of this file play one contest, in order.

const deployed = await deploy();
const { stack, s3, access, drain } = deployed;
const { spantally, signIn, call, stage } = clientOf(deployed, access.url);
const Bucket = stack.outputs.BucketName;

const C = "/v1/contests/task";
const P = `${C}/phases/test`;

const ofFunctions = (action) => access.calls.filter((each) => each.caller in stack.functions && each.action === action);

afterEach(() => {
  access.delay = () => undefined;
  expect(access.calls.filter(({ allowed }) => !allowed)).toEqual([]);
});

test("gold with tags is copied for a contest, without them", async () => {
  await signIn();
  await s3.send(new PutObjectCommand({ Bucket, Key: "gold/d/en.conll", Body: found(4), Tagging: "owner=lab" }));
  await drain();
  await call("PUT", C, { title: "A task", phases: [{ name: "test", dataset: "d" }] });
  const { token } = await call("POST", `${C}/participants`, { name: "Ada" });
  const notes = Array.from({ length: 12 }, (_, at) => [`README.${at}.md`, `Note ${at}`]);
  // Random bytes do not shrink, so the archive will take three parts.
  const files = { "en.conll": found(3), "README.bin": randomBytes(12 * 2 ** 20), ...Object.fromEntries(notes) };
  await call("POST", `${P}/submissions`, { upload: await stage(P, files, token) }, token);
  await drain();
  await call("POST", `${P}/publish`, { force: true });
  await drain();

  const { Contents } = await s3.send(new ListObjectsV2Command({ Bucket, Prefix: "contests/" }));
  const copies = Contents.filter(({ Key }) => Key.endsWith("/en.conll"));
  expect(copies.length).toBeGreaterThan(1);
  for (const { Key } of copies)
    expect((await s3.send(new GetObjectTaggingCommand({ Bucket, Key }))).TagSet).toEqual([]);
});

test("an archive's reads overlap, and so do its parts", async () => {
  const open = { "s3:GetObject": 0, "s3:PutObject": 0 };
  const most = { ...open };
  access.delay = async ({ action, resource }) => {
    if (!(action in open) || !/README|archive\.zip/.test(resource)) return;
    most[action] = Math.max(most[action], ++open[action]);
    await sleep(3000);
    open[action]--;
  };
  await call("POST", `${P}/archive`);
  await drain();
  access.delay = () => undefined;
  expect(most["s3:GetObject"]).toBeGreaterThan(12);
  expect(most["s3:PutObject"]).toBeGreaterThan(1);

  const archive = join(scratchFolder(), "archive.zip");
  await spantally("contest", "archive", "--output", archive);
  expect(await spantally("contest", "verify", archive)).toContain("1 submission");
});

test("no read carries a checksum, signed or sent, and a write carries its own", () => {
  const reads = ofFunctions("s3:GetObject");
  expect(reads.some(({ caller, resource }) => caller === "api" && resource.endsWith("archive.zip"))).toBe(true);
  expect(reads.filter(({ checksum }) => checksum)).toEqual([]);

  const results = ofFunctions("s3:PutObject").filter(({ resource }) => resource.includes("/results/gold/"));
  expect(results.length).toBeGreaterThan(0);
  expect(results.filter(({ checksum }) => !checksum)).toEqual([]);
  const archived = ofFunctions("s3:PutObject").filter(({ resource }) => resource.endsWith("archive.zip"));
  expect(archived.filter(({ checksum }) => checksum)).toHaveLength(3);
});
