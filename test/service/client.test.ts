import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { problemReply } from "../../functions/api/replies.js";
import { isRepeatable } from "../../functions/api/route-list.js";
import { Busy } from "../../shared/service/changes/lock.js";
import { fetchWithRetry } from "../../shared/service/client/retry.js";
import { checkPosted, sendStaged, UploadError } from "../../shared/service/client/staged.js";
import { stepOf, tagValue } from "../../shared/service/client/tag-value.js";
import { Refusal } from "../../shared/service/refusal.js";

beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** These answers come in turn, and then the last for ever: the service's refusals, the gateway's statuses, or 0 for none. */
async function tries(answers, { method, takesMs = 0, ...settings } = {}) {
  const times = [];
  vi.stubGlobal("fetch", async () => {
    const answer = answers[times.push(Date.now()) - 1] ?? answers.at(-1);
    await new Promise((done) => setTimeout(done, takesMs));
    if (answer === 0) throw new TypeError("fetch failed");
    const { statusCode, headers } = answer instanceof Refusal ? problemReply(answer) : { statusCode: answer };
    return new Response(null, { status: statusCode, headers });
  });
  const ending = fetchWithRetry("/v1/datasets", { method }, settings).then(
    ({ status }) => status,
    () => 0,
  );
  await vi.runAllTimersAsync();
  return { status: await ending, count: times.length, times: times.map((time) => time - times[0]) };
}

test.for([
  ["throttles, faults and broken connections pass", [429, 503, 0, 500, 200], {}, 200, 5],
  ["a refusal is final", [new Refusal(409, "It exists."), 200], {}, 409, 1],
  ["a call that cannot be repeated is, only if it was throttled", [429, 500, 200], { repeatable: false }, 500, 2],
  ["a contest's limit on tries is final", [new Refusal(429, "No try is left."), 200], {}, 429, 1],
  ["a change that meets another is tried again", [new Busy(), 202], { repeatable: false }, 202, 2],
  ["a deletion whose reply was lost has succeeded", [0, 404], { method: "DELETE" }, 204, 2],
  ["so has one that the gateway gave up on", [504, new Busy(), 404], { method: "DELETE" }, 204, 3],
  ["a deletion of what was never there has not", [429, 404], { method: "DELETE" }, 404, 2],
  ["tries that hang count towards the minute", [0], { takesMs: 40_000 }, 0, 3],
])("%s", async ([, answers, settings, status, count]) => {
  expect(await tries(answers, settings)).toMatchObject({ status, count });
});

test("a server that stays down is given about a minute, and no two clients keep step", async () => {
  const [first, second] = [await tries([503]), await tries([503])];
  expect(first.status).toBe(503);
  expect(first.times.at(-1)).toBeGreaterThan(59_000);
  expect(first.times.at(-1)).toBeLessThan(70_000);
  expect(first.times).not.toEqual(second.times);
});

test("each file is signed just before it is sent", async () => {
  const steps = [];
  const upload = await sendStaged({
    path: "",
    files: [{ name: "a" }, { name: "b" }],
    post: async (_, { files, upload = "id" }) => {
      steps.push(`sign ${files}`);
      return { upload, uploads: files.map((file) => ({ file })) };
    },
    send: async (form) => void steps.push(`send ${form.file}`),
  });
  expect([upload, ...steps]).toEqual(["id", "sign a,b", "send a", "sign b", "send b"]);
});

/** Sends one file, and gives how that ended, and after how many seconds. */
async function sending(send, post = async () => ({ upload: "id", uploads: [{}] }), signal = undefined) {
  const started = Date.now();
  const ending = sendStaged({ path: "", files: [{ name: "a" }], post, send, signal })
    .catch(({ message }) => message)
    .then((end) => ({ end, seconds: (Date.now() - started) / 1000 }));
  await vi.runAllTimersAsync();
  return ending;
}

const s3Error = (code) => `<Error><Code>${code}</Code><Message>Words of S3.</Message></Error>`;
const breaks = async () => {
  throw new UploadError("the connection broke.", true);
};

test.for([
  [400, "RequestTimeout", "id"],
  [503, "SlowDown", "id"],
  [
    400,
    "EntityTooLarge",
    "The upload of a failed, and nothing was changed: the server answered with status 400. Words of S3.",
  ],
])("an upload that gets %s %s once", async ([status, code, end]) => {
  const replies = [
    [204, ""],
    [status, s3Error(code)],
  ];
  expect(await sending(async () => checkPosted(...replies.pop()))).toMatchObject({ end });
});

test("an upload whose server goes away gives up after about a minute", async () => {
  let calls = 0;
  vi.stubGlobal("fetch", async () => {
    if (calls++ > 0) throw new TypeError("fetch failed");
    return Response.json({ upload: "id", uploads: [{}] });
  });
  const { end, seconds } = await sending(breaks, async (path) => (await fetchWithRetry(path)).json());
  expect([end, seconds > 59 && seconds < 70]).toEqual(["fetch failed", true]);
});

test("a large file gets five tries, though each takes minutes", async () => {
  const send = vi.fn(() => new Promise((done) => setTimeout(done, 120_000)).then(breaks));
  await sending(send);
  expect(send).toHaveBeenCalledTimes(5);
});

test("a cancelled upload stops in the middle of a pause", async () => {
  const stopper = new AbortController();
  setTimeout(() => stopper.abort(new Error("cancelled")), 20_000);
  expect(await sending(breaks, undefined, stopper.signal)).toEqual({ end: "cancelled", seconds: 20 });
});

test("the route list says which calls may be repeated", () => {
  expect(isRepeatable("POST", "/v1/tokens")).toBe(false);
  expect(isRepeatable("GET", "/v1/tokens")).toBe(true);
  expect(isRepeatable("POST", "/v1/datasets/tokens/complete")).toBe(true);
});

test.for([
  ["10,000", 10_000],
  ["1 000 000", 1_000_000],
  ["10\u202f000", 10_000],
  ["10_000", 10_000],
  ["１００", 100],
  ["000500", 500],
  ["1.1k", 1100],
  ["2M", 2_000_000],
  ["0.5", 0.5],
  ["0,500", undefined],
  ["1,5", undefined],
  ["final", undefined],
  [" ", undefined],
])("a step of %j is %s, typed or stored", ([text, step]) => {
  expect([stepOf({ step: text }), tagValue("step", text)]).toEqual([step, step ?? text]);
});

test("only a step is read that way", () => {
  expect(["10,000", "0123456", "7"].map((text) => tagValue("commit", text))).toEqual(["10,000", "0123456", 7]);
});
