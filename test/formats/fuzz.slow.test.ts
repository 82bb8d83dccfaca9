import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { jsonLines } from "../ner/support.js";
import { sentencePair } from "./sentences.js";
import { BARE_WRITERS, i2b2, spanTable, WRITERS } from "./writers.js";

const SAMPLE = fc.sample(sentencePair, { seed: 1, numRuns: 3 }).map(([gold]) => gold);
const EXAMPLES = ["letter.mmif", "keyed.jsonl", "coref/corenlp.xml", "coref/scorch.json"].map((name) => [
  name,
  () => readFileSync(`examples/formats/${name}`, "utf8"),
]);
const SPLINTERS = [
  '"',
  "[",
  "]",
  "{",
  "}",
  ",",
  "\n",
  "\t",
  "<",
  ">",
  "/",
  ";",
  "-1",
  "0",
  "99",
  "1e99",
  "null",
  "\\",
  "\xff",
];

test.for([...WRITERS, ...BARE_WRITERS, ["i2b2", ([one]) => i2b2(one)], ["a span on each row", spanTable], ...EXAMPLES])(
  "damaged %s gives a report, on either side",
  async ([, write]) => {
    const whole = write(SAMPLE);
    const [first, ...others] = Array.isArray(whole) ? whole : [memoryFile("file", whole)];
    const { value: bytes } = await first.open().next();
    const edit = fc.tuple(fc.nat(bytes.length), fc.nat(6), fc.constantFrom("", ...SPLINTERS));
    for (const edits of fc.sample(fc.array(edit, { minLength: 1, maxLength: 3 }), { seed: 7, numRuns: 25 })) {
      const damaged = edits.reduce(
        (file, [at, lost, added]) =>
          Buffer.concat([file.subarray(0, at), Buffer.from(added, "latin1"), file.subarray(at + lost)]),
        bytes,
      );
      const files = [memoryFile(first.name, damaged), ...others];
      for (const report of [
        await score(files, whole),
        await score(whole, files),
        await score(WRITERS[0][1](SAMPLE), files),
      ]) {
        expect(report.status === "invalid").toBe(report.problems.some(({ severity }) => severity === "error"));
      }
    }
  },
  300_000,
);

test("a Parquet page with a wrong length of a run, on which the decoder would spend minutes, is refused", async () => {
  const bytes = readFileSync("examples/formats/hub.parquet").fill(152, 402, 403);
  expect((await score(bytes, bytes)).problems[0]).toMatchObject({ code: "bad-parquet" });
}, 60_000);

test("any JSON value under any known key gives a report", async () => {
  const keys = [
    "id text tokens entities ner tags label labels response link spans index pos start end domain",
    "data annotations predictions result value sentences toString __proto__",
  ].join(" ");
  const { value } = fc.letrec((self) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, 0, 1, 2, -1, 0.5, "", "a", "B-X", "O", "[]"),
      fc.array(self("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom(...keys.split(" ")), self("value"), { maxKeys: 4 }),
    ),
  }));
  const span = { start: 0, end: 1, label: "X" };
  const base = { text: "a b", tokens: ["a", "b"], entities: [span] };
  const change = fc.dictionary(fc.constantFrom(...keys.split(" ")), value, { minKeys: 1, maxKeys: 2 });
  const record = fc.oneof(
    value,
    change.map((own) => ({ ...base, ...own })),
    change.map((own) => ({ ...base, entities: [{ ...span, ...own }] })),
  );
  for (const odd of fc.sample(record, { seed: 5, numRuns: 600 })) {
    const [plain, file] = [jsonLines([base, base]), jsonLines([base, odd])];
    for (const report of [await score(file, plain), await score(plain, file)]) {
      expect(report.status === "invalid").toBe(report.problems.some(({ severity }) => severity === "error"));
    }
  }
}, 300_000);
