import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { RecordReader } from "../../shared/tasks/ner/formats/json/record.js";
import { anyOf, everythingRead, often, withoutKernels } from "./differential.js";

afterEach(() => vi.restoreAllMocks());

// Values are written as Python prints them, or are broken.
const token = often(
  anyOf("'a'", "'北京'", "','", `"'s"`, `'"'`, "'('", "']'", "'a, b'", "''"),
  anyOf("'a\\\\b'", "'\\''", "'a\tb'", "'a\nb'", "'a;b'", "'-DOCSTART-'", "7", "None", "null", "'a", "'a' 'b'", "'a']"),
);
const tag = often(anyOf("'O'", "'O'", "'B-X'", '"I-X"', "0", "1"), anyOf("'X'", "1 0", "1.0", "O", "('O')", "['O'"));
const spans = often(
  anyOf("[]", "[(0, 1, 'X')]", '[[0, 1, "X"]]', "[{'start': 0, 'end': 1, 'label': 'X'}]"),
  anyOf("[(0, 1, 'X'),]", "[], []", "[[0, 1, 'X']", " []", "[] ", "", "((0, 1, 'X'),)", "[{'start': True}]"),
);
const text = often(
  anyOf("a b", "s1", "12", "a, b", 'say "a"', "it's"),
  anyOf("", " ", "[a]", '"a', "a\\n", "a\nb", "a\r"),
);

const TABLES = [
  [["tokens", "ner_tags"], ({ tokens, tags }) => [tokens, tags]],
  [["", "id", "ner_tags", "pos", "tokens"], ({ id, tokens, tags }) => ["0", id, tags, tokens, tokens]],
  [["entities", "text", ""], ({ spans, text }) => [spans, text, ""]],
  [["tokens", "tags", "id"], ({ id, tokens, tags }) => [tokens, tags, id]],
];
/** Their records have their keys in another order than the columns. */
const REORDERED = [
  [["tokens", "tags", "7"], ({ tokens, tags }) => [tokens, tags, tokens]],
  [["id", "tokens", "tags", "id"], ({ id, text, tokens, tags }) => [id, tokens, tags, text]],
];
const USUAL = { id: "s", text: "a b", tokens: "['a', 'b']", tags: "['B-X', 'O']", spans: "[(0, 1, 'X')]" };

const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
const whereNeeded = (delimiter) => (cells) =>
  cells.map((cell) => (/["\n]/.test(cell) || cell.includes(delimiter) ? quoted(cell) : cell)).join(delimiter);
const WRITERS = [
  whereNeeded(","),
  whereNeeded(";"),
  (cells) => `${cells.map(quoted).join(",")}\r`,
  (cells) => cells.join("\t"),
];
const damage = anyOf(
  (row) => `${row},`,
  (row) => `${row}\n`,
  (row) => `\ufeff${row}`,
  (row) => ` ${row}`,
  (row) => row.slice(0, -1),
  (row) => row.replace('"', ""),
  (row) => row.replace(/[,;\t]/, ""),
);

const values = fc
  .record({ id: text, text, spans, rows: fc.array(fc.tuple(token, tag), { maxLength: 3 }) })
  .map(({ rows, ...rest }) => {
    const [tokens, tags] = [0, 1].map((at) => `[${rows.map((row) => row[at]).join(", ")}]`);
    return { ...rest, tokens, tags };
  });

/** The fast path is for long files. */
const plainRows = ([names, cellsOf], write) => [write(names), ...Array(600).fill(write(cellsOf(USUAL)))];

test("the fast path and the general reader agree on tables with lists", async () => {
  // Most faults end the reading, so each file has few odd rows.
  const odd = fc.array(fc.tuple(values, often(fc.constant(String), damage)), { minLength: 8, maxLength: 8 });
  const agree = async (table, write, rows, chunkBytes) => {
    const lines = [...plainRows(table, write), ...rows.map(([each, change]) => change(write(table[1](each))))];
    const args = ["list-table", Buffer.from(`${lines.join("\n")}\n`), chunkBytes, "gold", { tagList: ["O", "B-Y"] }];
    expect(await everythingRead(...args)).toBe(await withoutKernels(() => everythingRead(...args)));
  };
  const property = fc.asyncProperty(
    anyOf(...TABLES, ...REORDERED),
    anyOf(...WRITERS),
    odd,
    anyOf(4099, 2 ** 18),
    agree,
  );
  await fc.assert(property, { seed: 26, numRuns: 300, endOnFailure: true });
});

test("the fast path reads nearly all rows of each table and spelling", async () => {
  const general = vi.spyOn(RecordReader.prototype, "read");
  for (const table of TABLES) {
    for (const write of WRITERS) {
      general.mockClear();
      const read = await everythingRead(
        "list-table",
        Buffer.from(plainRows(table, write).join("\n")),
        2 ** 18,
        "gold",
        {},
      );
      expect(read.split("\n").length).toBeGreaterThan(600);
      expect(general.mock.calls.length, `${write(table[0])}`).toBeLessThan(5);
    }
  }
});
