import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { found, startService } from "./harness.js";

const D = "/v1/datasets/d";
const GOLD = { "gold/d/en.conll": found(4), "gold/d/de.conll": found(4) };
const RUN = { "runs/d/r/en.conll": found(1), "runs/d/r/de.conll": found(1) };
const BROKEN = found(4).replace("w1 B-X", "w1 X");
const NOTES = "Remember to mend the German track before Friday.\n";

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

async function withGold(gold = GOLD) {
  const service = await startService();
  await service.settle({ ...gold, ...RUN });
  const send = async (step, files, body) =>
    service.request("POST", `${D}/${step}`, { upload: await service.stage(D, files), ...body });
  /** The number of entities in each part, once all is settled. */
  const entities = async () => {
    await service.settle();
    const { status, parts } = await service.get(D);
    return status === "ready" ? Object.fromEntries(parts.map(({ part, items }) => [part, items])) : status;
  };
  return { service, send, entities };
}

test("one corrected track removes no other, unless the request says so", async () => {
  const { send, entities } = await withGold();
  expect((await send("complete", { "en.conll": found(2) })).body).toMatchObject({
    status: 409,
    detail: expect.stringContaining("would lose de"),
  });
  expect(await entities()).toEqual({ de: 4, en: 4 });
  await send("complete", { "en.conll": found(3), "de.tsv": found(3) });
  expect(await entities()).toEqual({ de: 3, en: 3 });
  await send("complete", { "en.conll": found(2) }, { keep: false });
  expect(await entities()).toEqual({ en: 2 });
});

test.for([
  ["a stray file in its place", { "notes.txt": NOTES }, { keep: false }, "notes.txt"],
  ["a stray file beside it", { "notes.txt": NOTES }, { keep: true }, "notes.txt"],
  ["a broken track", { "en.conll": BROKEN }, { keep: true }, "en.conll"],
  ["a broken dataset.json", { "en.conll": found(2), "dataset.json": "{" }, { keep: true }, "dataset.json"],
  ["a mistyped metric", { "en.conll": found(2) }, { keep: true, options: { metric: "mirco-f1" } }, "options"],
])("good gold stays, against %s", async ([, files, body, file]) => {
  const { service, send, entities } = await withGold();
  for (const step of ["preview", "complete"]) {
    expect((await send(step, files, body)).body).toMatchObject({ status: 422, problems: [{ file }] });
  }
  expect([await entities(), await service.outcome()]).toEqual([{ de: 4, en: 4 }, 0.25]);
});

test("invalid gold makes no dataset, but gold that is not all there yet does", async () => {
  const service = await startService();
  const make = async (text, options) =>
    service.request("POST", `${D}/complete`, { upload: await service.stage(D, { "en.conll": text }), options });
  expect([(await make(BROKEN)).status, await service.keys("gold/")]).toEqual([422, []]);
  expect((await make(found(4), { parts: ["de", "en"] })).status).toBe(202);
});

test("invalid gold can be mended one track at a time", async () => {
  const { send, entities } = await withGold({ "gold/d/en.conll": BROKEN, "gold/d/de.conll": BROKEN });
  await send("complete", { "en.conll": found(2) }, { keep: true });
  expect(await entities()).toBe("invalid");
  await send("complete", { "de.conll": found(3) }, { keep: true });
  expect(await entities()).toEqual({ de: 3, en: 2 });
});

const BOTH = { "en.conll": found(4), "de.conll": found(4) };

test.for([
  ["a folder", { "gold/d/gold/en.conll": found(4), "gold/d/gold/de.conll": found(4) }],
  ["a zip", { "gold/d/gold.zip": zip(BOTH) }],
  ["a zip, by a zip of the same name", { "gold/d/g.zip": zip(BOTH) }, { "g.zip": zip({ "en.tsv": found(2) }) }],
  ["files of other names", { "gold/d/EN_test.conll": found(4), "gold/d/de_test.conll": found(4) }],
  [
    "a pattern",
    {
      "gold/d/en/a.txt": found(4),
      "gold/d/de/a.txt": found(4),
      "gold/d/dataset.json": '{"goldFiles": "{part}/*.txt"}',
    },
    { "new/en/b.txt": found(2) },
  ],
])("a track is replaced in gold that came as %s", async ([, gold, files = { "en.conll": found(2) }]) => {
  const { send, entities } = await withGold(gold);
  expect((await send("complete", files, { keep: true })).status).toBe(202);
  expect(await entities()).toEqual({ de: 4, en: 2 });
});

test("the files of other splits, and a README, stay when a track is replaced", async () => {
  const others = ["gold/d/README.md", "gold/d/dataset.json", "gold/d/train/en.conll"];
  const { service, send } = await withGold({
    ...Object.fromEntries(others.map((key) => [key, key.endsWith("json") ? '{"split": "test"}' : found(1)])),
    "gold/d/test/en.conll": found(4),
  });
  await send("complete", { "en_test.conll": found(2) }, { keep: true });
  expect(await service.keys("gold/")).toEqual([...others, "gold/d/en_test.conll"].sort());
});

test("a preview changes nothing, and holds only for what it has checked", async () => {
  const { service, send, entities } = await withGold();
  const upload = await service.stage(D, { "en.tsv": found(2), "fr.conll": found(3) });
  const call = async (step, body) => (await service.request("POST", `${D}/${step}`, { upload, ...body })).body;
  expect((await call("preview", { keep: false })).parts).toMatchObject([
    { part: "de", change: "removed", before: { items: 4 } },
    { part: "en", change: "replaced", before: { file: "en.conll", items: 4 }, after: { file: "en.tsv", items: 2 } },
    { part: "fr", change: "added", after: { units: 4, items: 3 } },
  ]);
  const { parts, checked } = await call("preview", { keep: true });
  expect([parts[0].change, await entities()]).toEqual(["kept", { de: 4, en: 4 }]);
  expect((await call("complete", { keep: false, checked })).status).toBe(409);

  await send("complete", { "de.conll": found(1) }, { keep: true });
  expect((await call("complete", { keep: true, checked })).detail).toContain("has changed since");
  await call("complete", { keep: true, checked: (await call("preview", { keep: true })).checked });
  expect(await entities()).toEqual({ de: 1, en: 2, fr: 3 });
});

test("gold that outlasts a request is checked as far as there is time, and the preview says so", async () => {
  const { service, send } = await withGold();
  service.apiContext.getRemainingTimeInMillis = () => 14_000;
  const large = found(4).repeat(100_000);
  expect((await send("preview", { "en.conll": large }, { keep: true })).body).toMatchObject({
    parts: [{ change: "kept" }, { change: "replaced" }],
    problems: [{ severity: "warning", code: "partly-checked" }],
  });
  expect((await send("preview", { "de.conll": BROKEN, "en.conll": large })).status).toBe(422);
  expect((await send("preview", { "en.conll": large }, { options: { metric: "mirco-f1" } })).status).toBe(422);
});

test.for([
  [{ metric: "mirco-f1" }, "unknown-metric"],
  [{ parts: ["de", "eng"] }, "missing-gold"],
  [{ goldFiles: "{part}.tsv" }, "no-gold"],
])("the options %j are not saved", async ([options, code]) => {
  const { service } = await withGold();
  for (const method of ["PUT", "PATCH"]) {
    expect((await service.request(method, `${D}/options`, options)).body).toMatchObject({
      status: 422,
      problems: [{ code }],
    });
  }
  expect(await service.get(`${D}/options`)).toEqual({});
});

test("the gold's and a run's files are listed with links", async () => {
  const { service } = await withGold();
  for (const path of [D, `${D}/runs/r`]) {
    const link = { size: expect.any(Number), url: expect.stringMatching(/^http:\/\/127/) };
    expect((await service.get(`${path}/files`)).items).toEqual(
      ["de.conll", "en.conll"].map((file) => ({ file, ...link })),
    );
  }
  expect((await service.get(`${D}/runs/none/files`)).status).toBe(404);
});

test("a file is removed from the gold, unless it is needed", async () => {
  const extras = { "gold/d/dataset.json": '{"train": "t.conll"}', "gold/d/extra/t.conll": found(1) };
  const { service, entities } = await withGold({ ...GOLD, ...extras, "gold/d/notes.txt": NOTES });
  const remove = async (file) => (await service.request("DELETE", `${D}/files?file=${file}`)).status;
  expect([await entities(), await remove("notes.txt")]).toEqual(["invalid", 204]);
  expect((await service.get(D)).status).toBe("queued");
  const statuses = [];
  for (const file of ["extra/t.conll", "../../runs/d/r/en.conll", "de.conll", "en.conll"])
    statuses.push(await remove(file));
  expect([statuses, await entities()]).toEqual([[422, 404, 204, 409], { en: 4 }]);
});

test("a dataset names the contests that use it", async () => {
  const { service } = await withGold();
  await service.request("PUT", "/v1/contests/c", { title: "C", phases: [{ name: "test", dataset: "d" }] });
  expect((await service.get(D)).usedBy).toEqual([{ contest: "c", phase: "test" }]);
});
