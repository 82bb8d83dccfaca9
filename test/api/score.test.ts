import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { found, startService } from "../service/harness.js";

function form(...fields) {
  const body = new FormData();
  for (const [name, value, file] of fields) body.append(name, file ? new File([value], file) : value);
  return body;
}

const SIDES = { gold: found(4), predictions: found(1) };
const MULTIPART = { "content-type": "multipart/form-data; boundary=b" };
const FIELD = '--b\r\nContent-Disposition: form-data; name="gold"\r\n\r\nO\r\n';
const GZIP = { "content-encoding": "gzip" };

async function post(body, headers = {}, gold = found(4)) {
  const service = await startService();
  await service.drop({ "gold/d/en.conll": gold });
  const reply = await service.request("POST", "/v1/score", body, headers);
  expect([await service.keys(""), await service.table.query("datasets")]).toEqual([["gold/d/en.conll"], []]);
  return reply;
}

test.for([
  ["JSON with text", SIDES],
  ["arrays of tags", { gold: Array(4).fill(["B-X"]), predictions: [[1], [0], [0], [0]], labels: ["O", "B-X"] }],
  [
    "records with spans",
    {
      gold: [0, 1, 2, 3].map((at) => ({ tokens: [`w${at}`], tags: ["B-X"] })),
      predictions: [0, 1, 2, 3].map((at) => ({
        tokens: [`w${at}`],
        entities: at ? [] : [{ start: 0, end: 1, label: "X" }],
      })),
    },
  ],
  ["a dataset for the gold", { dataset: "d", predictions: found(1) }],
  ["a gzipped body", gzipSync(JSON.stringify(SIDES)), GZIP],
  [
    "a form with a gzipped file",
    form(["gold", gzipSync(found(4)), "g.gz"], ["predictions", found(1), "p"], ["pad", "true"]),
  ],
  [
    "a form with several files",
    form(
      ["gold", found(4), "en"],
      ["gold", found(4), "de"],
      ["predictions", found(2), "de"],
      ["predictions", found(0), "en"],
    ),
  ],
])("%s is scored, and nothing is stored", async ([, body, headers]) => {
  expect(await post(body, headers)).toMatchObject({
    status: 200,
    body: { total: { fine: { micro: { recall: 0.25 } } } },
  });
});

test("an invalid input gets 422 with its problems", async () => {
  const reply = await post({ ...SIDES, predictions: found(1).replace("w1 O", "w1 ?") });
  expect(reply).toMatchObject({ status: 422, body: { problems: [{ code: "bad-tag", file: "predictions", line: 3 }] } });
});

test("a form keeps its files' folders and letters", async () => {
  const { body } = await post(
    form(["gold", found(4), "é.conll"], ["gold", found(4), "中.conll"], ["predictions", found(1), "中/p.tsv"]),
  );
  expect(body).toMatchObject({ inputs: [{ file: "中/p.tsv", part: "中" }], missing: ["é"] });
});

test("clusters are scored as JSON values", async () => {
  const record = (clusters) => [{ doc_key: "d", sentences: [["a", "b", "c"]], clusters }];
  const [a, b, c] = [0, 1, 2].map((at) => [at, at]);
  const { body } = await post({ gold: record([[a, b, c]]), predictions: record([[a, b]]) });
  expect(body.total.exact.muc.recall).toBe(0.5);
});

test("no JSON value in any field is a fault of the service", async () => {
  const service = await startService();
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  const values = [
    "null",
    "1",
    "true",
    "{}",
    "[]",
    "[null]",
    "[[null]]",
    "[[{}]]",
    '{"toString":1}',
    '[{"tags":7}]',
    nested(400),
    nested(1e5),
  ];
  for (const field of ["gold", "predictions", "dataset", "labels", "groups", "train", "labelMap", "__proto__"]) {
    for (const value of values) {
      const body = Buffer.from(`${JSON.stringify(SIDES).slice(0, -1)},"${field}":${value}}`);
      expect((await service.request("POST", "/v1/score", body)).status, `${field} ${value.slice(0, 20)}`).toBeLessThan(
        500,
      );
    }
  }
});

test("an option that names a file takes its contents, never a path", async () => {
  const { body } = await post({ ...SIDES, train: "examples/ner/gold/en_test.conll" });
  expect(body.problems[0]).toMatchObject({ severity: "error", file: "train" });
});

test.for([
  ["a body that is not JSON", () => [Buffer.from("{")], 400, "not JSON"],
  ["no gold", () => [{ predictions: "O" }], 400, "either gold or dataset"],
  ["an unknown option", () => [{ ...SIDES, decod: "strict" }], 400, "unknown option decod"],
  ["an unknown dataset", () => [{ dataset: "e", predictions: "O" }], 404, "no dataset"],
  [
    "JSON with millions of lists",
    () => [gzipSync(`{"gold":[${"[],".repeat(2e6)}[]]}`), GZIP],
    413,
    "lists, objects and keys",
  ],
  ["a form that is cut short", () => [Buffer.from(FIELD), MULTIPART], 400, "not the form"],
  ["a form without its boundary", () => [Buffer.from("text"), MULTIPART], 400, "not the form"],
  [
    "a form of too many fields",
    () => [Buffer.from(`${FIELD.repeat(20_001)}--b--\r\n`), MULTIPART],
    413,
    "20,000 fields",
  ],
  ["an option with a very long list", () => [{ ...SIDES, labels: Array(30_000).fill(1) }], 413, "20,000 values"],
  ["a body over 4 MB", () => [Buffer.alloc(4 * 2 ** 20 + 1)], 413, "/uploads"],
  ["a body that unpacks to too much", () => [gzipSync(Buffer.alloc(65 * 2 ** 20)), GZIP], 413, "/uploads"],
])("%s is refused", async ([, request, status, detail]) => {
  expect(await post(...request())).toMatchObject({ status, body: { detail: expect.stringContaining(detail) } });
});

test("with `merged`, one file is both sides", async () => {
  const service = await startService();
  const { body } = await service.request("POST", "/v1/score", { gold: "a B-X B-X\n\nb B-X O\n", merged: true });
  expect(body.total.fine.micro.recall).toBe(0.5);
});
