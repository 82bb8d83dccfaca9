import { expect, test } from "vitest";
import { patched } from "../../shared/service/merge-patch.js";
import { found, startService } from "./harness.js";

const [D, R] = ["/v1/datasets/d", "/v1/datasets/d/runs/r"];

/** The run and its gold are still queued. */
async function queued(files = {}) {
  const service = await startService();
  await service.drop({
    "gold/d/en.conll": found(4),
    "gold/d/dataset.json": '{"decode": "strict", "labelMap": {"A": "B", "C": "D"}}',
    "runs/d/r.conll": found(1),
    "runs/d/r.tags.json": '{"group": "kb", "seed": 1, "old": "x"}',
    ...files,
  });
  await service.takeIn();
  return service;
}

test.for([
  ["null removes a key", '{"a":1,"b":2}', '{"a":null,"c":null}', '{"b":2}'],
  ["objects are merged", '{"a":{"b":1,"c":2}}', '{"a":{"c":null,"d":3}}', '{"a":{"b":1,"d":3}}'],
  ["a list or a text takes the place of what was there", '{"a":[1],"b":{}}', '{"a":[2],"b":""}', '{"a":[2],"b":""}'],
  ["a new object holds no null", '{"a":1}', '{"a":{"b":null}}', '{"a":{}}'],
  ["any name is a key", '{"constructor":1}', '{"__proto__":{"a":1}}', '{"constructor":1,"__proto__":{"a":1}}'],
])("in a merge patch, %s", ([, target, patch, result]) => {
  expect(JSON.stringify(patched(JSON.parse(target), JSON.parse(patch)))).toBe(result);
});

test("patches of a queued run's tags that come at once all count, and keep the other tags", async () => {
  const service = await queued();
  expect(await service.get(`${R}/tags`)).toEqual({ group: "kb", seed: 1, old: "x" });
  await Promise.all(
    [{ step: 5 }, { old: null }, { seed: 2 }].map((patch) => service.request("PATCH", `${R}/tags`, patch)),
  );
  await service.request("POST", `${R}/complete`, {
    upload: await service.stage(R, { "en.conll": found(2) }),
    tagsPatch: { by: "ada" },
  });
  await service.settle();
  expect((await service.report()).tags).toEqual({ group: "kb", seed: 2, step: 5, by: "ada" });
});

test("patches of the options of gold that is being checked keep the other options", async () => {
  const service = await queued();
  await service.request("PATCH", `${D}/options`, { labelMap: { C: null }, metric: "micro-f1" });
  const upload = await service.stage(D, { "extra/t.conll": found(1) });
  await service.request("POST", `${D}/complete`, { upload, keep: true, optionsPatch: { train: "t.conll" } });
  expect(await service.get(`${D}/options`)).toEqual({
    decode: "strict",
    labelMap: { A: "B" },
    metric: "micro-f1",
    train: "t.conll",
  });
});

test("a patch neither writes over a file that cannot be read, nor saves what is wrong", async () => {
  const broken = await queued({ "gold/d/dataset.json": '{"decode": "strict",}', "runs/d/r.tags.json": '{"seed": 1,}' });
  const sound = await queued();
  for (const path of [`${D}/options`, `${R}/tags`]) {
    expect((await broken.request("PATCH", path, {})).status).toBe(409);
    for (const patch of [{ decode: [] }, [], null])
      expect((await sound.request("PATCH", path, patch)).status).toBe(400);
  }
});
