import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { sendFiles } from "../../cli/client/send-files.js";
import { memoryFile } from "../../shared/text/input-file.js";

test("the command sends a file again that S3 finds stalled", async () => {
  const bodies = [];
  const bucket = createServer(async (request, reply) => {
    if (bodies.push(await text(request)) > 1) reply.writeHead(204).end();
    else reply.writeHead(400).end("<Error><Code>RequestTimeout</Code><Message>Idle.</Message></Error>");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => bucket.close());
  await once(bucket, "listening");
  const form = { url: `http://127.0.0.1:${bucket.address().port}/`, fields: {} };
  const api = { json: async () => ({ upload: "id", uploads: [form] }) };
  expect(await sendFiles(api, "", [memoryFile("en.conll", "Rome B-LOC\n")])).toBe("id");
  expect(bodies).toEqual([expect.stringContaining("Rome B-LOC"), expect.stringContaining("Rome B-LOC")]);
});
