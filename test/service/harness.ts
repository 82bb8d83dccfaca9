import { Readable } from "node:stream";
import { gunzipSync } from "node:zlib";
import { Logger } from "@aws-lambda-powertools/logger";
import { onTestFinished } from "vitest";
import { gatewayEvent } from "../../cli/embedded/gateway.js";
import { BUCKET_NAME, lambdaContext } from "../../cli/embedded/invocation.js";
import { sqsEvent } from "../../cli/embedded/local-queue.js";
import { bucketRecord } from "../../cli/embedded/watcher.js";
import { apiHandler } from "../../functions/api/handler.js";
import { deadLetterHandler, intakeHandler, scoreHandler } from "../../functions/consumers.js";
import { folderStore } from "../../shared/storage/folder.js";
import { localTable, startLocalTable } from "../../shared/storage/local-table.js";
import { scratchFolder } from "../support/command.js";
import { runPath } from "../support/server.js";

const RECEIVES = 3;

/** Four sentences with an entity each, of which the first `count` are marked. Against `found(4)`, recall is count / 4. */
export const found = (count) => [0, 1, 2, 3].map((at) => `w${at} ${at < count ? "B-X" : "O"}\n\n`).join("");

async function startTable() {
  const { address, stop } = await startLocalTable();
  onTestFinished(stop);
  return address;
}

/**
 * The real handlers over a folder and dynalite, with queues that move only when the test says so. `before` and `after`
 * are called around each storage call that a handler makes, and may throw, wait or `kill`. `sharing` is another
 * service, whose bucket and table this one uses.
 */
export async function startService(apiSettings = {}, sharing = undefined) {
  const address = sharing?.address ?? (await startTable());
  const root = sharing?.root ?? scratchFolder();
  const objects = folderStore({ root, secret: "secret", settleMs: 0 });
  const table = localTable(address);
  const [events, jobs, calls] = [[], [], []];
  const queues = {
    sendJob: async (body) => void jobs.push(body),
    sendEvent: async (body) => void events.push(body),
    redeliverJob: async () => {},
  };

  async function around(name, args, act) {
    const call = { name, key: args[0].key ?? args[0], number: calls.length };
    calls.push(call);
    await service.before(call);
    const result = await act();
    await service.after(call);
    return result;
  }
  const watched = (kind, real) =>
    Object.fromEntries(
      Object.entries(real).map(([method, act]) => [
        method,
        (...args) => around(`${kind}.${method}`, args, () => act(...args)),
      ]),
    );
  async function* read(...args) {
    yield* await around("objects.read", args, () => objects.read(...args));
  }
  const storage = {
    bucket: BUCKET_NAME,
    objects: { ...watched("objects", objects), read },
    table: watched("table", table),
    queues: watched("queues", queues),
  };

  const logger = new Logger();
  const [intake, score, deadLetter] = [intakeHandler, scoreHandler, deadLetterHandler].map((make) =>
    make(storage, logger),
  );
  const pageFolder = new URL("../../dist/web/", import.meta.url);
  const api = apiHandler({ storage, pageFolder, needsToken: false, ...apiSettings }, logger);

  let die;
  const receive = (handler) => (body) =>
    new Promise((done) => {
      die = () => done(false);
      handler(sqsEvent(body), lambdaContext("test")).then((reply) => done(reply.batchItemFailures.length === 0));
    });
  async function deliver(handler, body) {
    for (let receives = 0; receives < RECEIVES; receives++) if (await receive(handler)(body)) return;
    // The dead letters have no queue behind them, and are tried for as long as it takes.
    await deliver(deadLetter, body);
  }
  const notify = (name, key) => events.push(JSON.stringify({ Records: [bucketRecord(name, key)] }));

  const service = {
    ...{ address, root, objects, table, events, jobs, calls },
    apiContext: lambdaContext("api"),
    before: () => {},
    after: () => {},
    /** Ends the handler that is running, as a timeout does: its call never returns. */
    kill: () => new Promise(die),
    /** Each hands one message to its handler, once. */
    intake: receive(intake),
    score: receive(score),
    deadLetter: receive(deadLetter),

    /** Puts files in the bucket, or removes those that are `null`, and queues S3's events. */
    async drop(files) {
      for (const [key, content] of Object.entries(files)) {
        await (content === null ? objects.remove(key) : objects.put(key, content));
        notify(content === null ? "ObjectRemoved:Delete" : "ObjectCreated:Put", key);
      }
    },
    async takeIn() {
      while (events.length > 0) await deliver(intake, events.shift());
    },
    /** Drops files, and runs the queues until they are empty. */
    async settle(files = {}) {
      await service.drop(files);
      for (await service.takeIn(); jobs.length > 0; await service.takeIn()) await deliver(score, jobs.shift());
    },

    /** `body` is bytes, a form or JSON. */
    async request(method, url, body = undefined, headers = {}) {
      const sent = new Response(body instanceof FormData || body instanceof Uint8Array ? body : JSON.stringify(body));
      const message = Object.assign(Readable.from([Buffer.from(await sent.arrayBuffer())]), { method, url });
      message.headers = { host: "127.0.0.1", ...Object.fromEntries(sent.headers), ...headers };
      const reply = await api(await gatewayEvent(message), service.apiContext);
      const text = reply.headers["content-encoding"]
        ? String(gunzipSync(Buffer.from(reply.body, "base64")))
        : reply.body;
      const isJson = reply.headers["content-type"]?.includes("json");
      return { status: reply.statusCode, headers: reply.headers, body: isJson ? JSON.parse(text) : text };
    },
    /** Uploads files to the staging place of a run or dataset, and returns the upload's id. */
    async stage(path, files, headers = {}) {
      const { body } = await service.request("POST", `${path}/uploads`, { files: Object.keys(files) }, headers);
      for (const { file, fields } of body.uploads) await objects.put(fields.key, files[file]);
      return body.upload;
    },
    get: async (url) => (await service.request("GET", url)).body,
    report: (run = "r", dataset = "d") => service.get(runPath(dataset, run)),
    /** A run's recall where it has scores, and else its status. */
    async outcome(...target) {
      const { status, total } = await service.report(...target);
      return status === "scored" ? total.fine.micro.recall : status;
    },
    keys: async (prefix) => (await objects.list(prefix)).map(({ key }) => key),
  };
  return service;
}
