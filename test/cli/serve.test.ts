import { get } from "node:http";
import { dirname } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { runCommand } from "../support/command.js";
import { startServer } from "../support/server.js";

describe("a first start", () => {
  let server;
  beforeAll(async () => {
    server = await startServer({ samples: true });
  });
  afterAll(() => server?.stop());

  test("scores a sample of each task, and says where to look", async () => {
    expect(await server.waitForRun("sample-ner", "with-kb")).toMatchObject({ task: "ner" });
    expect(await server.waitForRun("sample-coref", "resolver")).toMatchObject({ task: "coref" });
    expect(server.output()).toContain(`curl ${server.url}/v1/datasets/sample-ner/leaderboard`);
  });

  test.for([
    ["its own address", {}, 200],
    ["a foreign Host", { host: "example.org" }, 403],
    ["a foreign Origin", { origin: "http://example.org" }, 403],
  ])("has no token, so %s (%j) gets %i", async ([, headers, status]) => {
    const reply = await new Promise((done) => get(`${server.url}/v1/datasets`, { headers }, done));
    expect(reply.resume().statusCode).toBe(status);
  });

  test("keeps a second server out of its folder, which says why", async () => {
    const second = await runCommand("spantally", ["serve", "--port", "0", "--data", dirname(server.bucket)]);
    expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining("another server is using") });
  });
});
