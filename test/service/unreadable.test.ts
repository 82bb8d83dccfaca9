import { expect, test } from "vitest";
import { s3Store } from "../../shared/storage/s3.js";
import { found, startService } from "./harness.js";

const FILES = { "gold/d/en.conll": found(4), "runs/d/r.conll": found(1) };
const NO_KEY = ["AccessDenied", "User: score is not authorized to perform: kms:Decrypt on the resource"];

/** Has the reads of one key end as they would on an S3 that gives this error. */
function failing(key, [name, message]) {
  const s3 = s3Store({ send: () => Promise.reject(Object.assign(new Error(message), { name })) }, "bucket");
  return (call) => call.name === "objects.read" && call.key === key && s3.readStart({ key, etag: "" }, 1);
}

test.for([
  [NO_KEY, "invalid", "kms:Decrypt"],
  [["KMS.DisabledException", "the key is disabled"], "invalid", "cannot decrypt"],
  [["InvalidRequest", "The object was stored using a form of Server Side Encryption."], "invalid", "cannot decrypt"],
  [["InvalidObjectState", "not valid for the object's storage class"], "invalid", "archived"],
  [["KMS.ThrottlingException", "slow down"], "failed", "slow down"],
])("a run whose file gives %j is %s, with the cause", async ([error, status, cause]) => {
  const service = await startService();
  service.before = failing("runs/d/r.conll", error);
  await service.settle(FILES);
  expect(await service.report()).toMatchObject({ status, problems: [{ message: expect.stringContaining(cause) }] });
});

test("gold that cannot be decrypted is invalid, and a rebuild reads it again", async () => {
  const service = await startService();
  service.before = failing("gold/d/en.conll", NO_KEY);
  await service.settle(FILES);
  expect(await service.get("/v1/datasets/d")).toMatchObject({ status: "invalid", problems: [{ code: "unreadable" }] });
  service.before = () => {};
  await service.request("POST", "/v1/rebuild");
  await service.settle();
  expect(await service.outcome()).toBe(0.25);
});

test("a full disk is told in one sentence", async () => {
  const service = await startService();
  service.before = ({ name }) => name === "objects.put" && Promise.reject(new Error("ENOSPC: no space left on device"));
  const { body } = await service.request("POST", "/v1/datasets/d/runs/r/uploads", { files: ["a"] });
  expect(body).toMatchObject({ status: 507, detail: expect.stringContaining("disk is full") });
});
