import fc from "fast-check";
import { expect, test } from "vitest";
import { readJsonRecords } from "../../shared/text/json-records.js";
import { InputError } from "../../shared/text/problems.js";

const isRecord = (top) => !Array.isArray(top) && "text" in top;

async function read(content, { chunk = 2 ** 16, ...rules } = {}) {
  const bytes = Buffer.from(content);
  const file = {
    name: "f.json",
    async *open() {
      for (let at = 0; at < bytes.length; at += chunk) yield bytes.subarray(at, at + chunk);
    },
  };
  const records = [];
  const container = await readJsonRecords(
    file,
    { isRecord, ...rules },
    ({ json: _, ...record }) => void records.push(record),
  );
  return { container, records };
}

const [a, b] = ['{"text": "a"}', '{"text": "b"}'];

test.each([
  ["JSON Lines", `${a}\n\n# note\n${b}`, "lines", [1, 4]],
  ["JSON Lines from Windows", `\ufeff${a}\r\n\ufeff${b}\r\n`, "lines", [1, 2]],
  ["JSON Lines with carriage returns", `${a}\r${b}\r`, "lines", [1, 2]],
  ["an array on one line", `[${a}, ${b}]`, "array", [1, 1]],
  ["an array with a record on each line", `[\n${a},\n${b}\n]\n`, "array", [2, 3]],
  ["an array whose brackets share lines", `[${a},\n${b}]`, "array", [1, 2]],
  ["an array with leading commas", `[${a}\n,${b}\n]`, "array", [1, 2]],
  ["an object keyed by id", `{"9": ${a},\n"1":\n${b}}`, "object", [1, 2]],
  ["indented records in a row", '{\n "text": "a"\n}\n{\n "text": "b"\n}\n', "lines", [1, 4]],
])("%s", async (_, text, container, lines) => {
  const got = await read(text);
  expect(got.container).toBe(container);
  expect(got.records.map(({ value, line }) => [value.text, line])).toEqual([
    ["a", lines[0]],
    ["b", lines[1]],
  ]);
});

test.each([1, 7, 2 ** 16])("the records under a key of the top come one by one, in chunks of %i", async (chunk) => {
  const text = `{"text": "top", "other": [1],\n"documents" : [\n${a},\n{"documents": [2]}\n],\n"last": []}`;
  const { records } = await read(text, { chunk, listKeys: ["documents"] });
  expect(records).toEqual([
    { value: { text: "a" }, line: 3 },
    { value: { documents: [2] }, line: 4 },
    { value: { text: "top", other: [1], documents: [], last: [] }, line: 1 },
  ]);
});

test("such a list may be larger than a record", async () => {
  const documents = Array(1100).fill(`[${Array(1000).fill("[]")}]`);
  const text = `{"text": "top", "documents": [${documents}], "last": 1}`;
  expect((await read(text, { chunk: 2 ** 18, listKeys: ["documents"] })).records).toHaveLength(1101);
  await expect(read(text, { chunk: 2 ** 18 })).rejects.toThrow("larger than the limit");
});

test.each([`[${a},\n]}`, `[${a}\n}}`, `[${a}]\n[]}`, `[\n${a}`])("such a list must be whole: %j", async (list) => {
  await expect(read(`{"text": "",\n"documents": ${list}`, { listKeys: ["documents"] })).rejects.toThrow(InputError);
});

test("keys that are numbers keep the file's order", async () => {
  expect((await read(`{"9": ${a}, "1": ${b}}`)).records.map(({ key }) => key)).toEqual(["9", "1"]);
});

test("a single record may be indented, and have more members than the rule is shown", async () => {
  const value = { text: "a", ...Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`k${at}`, [at]])) };
  expect(await read(JSON.stringify(value, null, 2))).toEqual({ container: "record", records: [{ value, line: 1 }] });
});

test.each([
  ["first", `{"text": [\n${a}\n${b}`, 1],
  ["in prose", `Sure!\n${a}\n${b}`, 1],
  ["last", `${a}\n${b}\n{"text`, 3],
])("a caller can take a bad line that is %s", async (_, text, line) => {
  const bad = [];
  const { records } = await read(text, { onBadLine: (error) => bad.push(error.place.line) });
  expect([bad, records.length]).toEqual([[line], 2]);
});

const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
const huge = `{"text": "${"x".repeat(33 * 2 ** 20)}"}`;

test.each([
  ["a bad line", `${a}\n{'text': 1}`, "bad-json", 2],
  ["a missing comma", `[\n${a},\n${a}\n${b}\n]`, "bad-json", 4],
  ["an array that is cut off", `[\n${a},\n{"text": "`, "bad-json", 3],
  ["two arrays of records", `[\n${a}\n]\n[\n${b}\n]`, "bad-json", 4],
  ["deep nesting on a line", `${a}\n{"text": ${deep}}`, "bad-json", 2],
  ["deep nesting in an array", `[\n${a},\n${deep}]`, "bad-json", 3],
  ["a huge line", `${a}\n${huge}`, "line-too-long", 2],
  ["a huge member", `[\n${a},\n${huge}]`, "line-too-long", 3],
])("%s is refused with its line", async (_, text, code, line) => {
  await expect(read(text)).rejects.toMatchObject({ code, place: { file: "f.json", line } });
});

test("every container gives the same records, however the file is cut into chunks", async () => {
  const record = fc.record({ text: fc.string({ unit: "grapheme" }), other: fc.jsonValue({ maxDepth: 3 }) });
  await fc.assert(
    fc.asyncProperty(fc.array(record, { minLength: 1 }), fc.integer({ min: 1, max: 50 }), async (values, chunk) => {
      const texts = [
        values.map((value) => JSON.stringify(value)).join("\r\n"),
        values.map((value) => JSON.stringify(value, null, 1)).join("\n"),
        JSON.stringify(values),
        JSON.stringify(values, null, 2),
        JSON.stringify({ ...values }, null, "\t"),
      ];
      for (const text of texts) {
        const { records } = await read(text, { chunk });
        expect(JSON.stringify(records.map(({ value }) => value))).toBe(JSON.stringify(values));
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("any text gives records or an input error", async () => {
  const part = fc.constantFrom(...'{}[],:"\n\r\\é#1 ', '"text"', "null", a);
  await fc.assert(
    fc.asyncProperty(fc.array(part, { maxLength: 12 }), (parts) =>
      read(parts.join("")).then(
        () => true,
        (error) => error instanceof InputError,
      ),
    ),
    { seed: 1, numRuns: 2000 },
  );
});
