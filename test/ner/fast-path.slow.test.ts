import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { score } from "../../shared/index.js";
import { RowReader } from "../../shared/tasks/ner/formats/columns/rows.js";
import { anyOf, everythingRead, often, withoutKernels } from "./differential.js";

const word = often(
  anyOf("a", "ada", "lund", "seven77", "eight888", "internationalisation", "sixteen-bytes-16", "北京", "😀", "，"),
  anyOf(
    "#",
    "#x",
    "-",
    "-D",
    "-DOCSTART-",
    "O",
    "B-X",
    "id",
    "=",
    "",
    "a b",
    "\ufeff",
    "\ufeffa",
    "a\u0001b",
    '"',
    "a,b",
  ),
);
const tag = often(
  anyOf(
    "O",
    "O",
    "O",
    "B-X",
    "I-X",
    "B-XY",
    "B-LongerLabel",
    "B-LongerLabem",
    `B-${"x".repeat(30)}a`,
    `B-${"x".repeat(30)}b`,
  ),
  anyOf("S-X|B-Y", "X", "B", "O,O", "", "_", "3"),
);
const spacing = often(fc.constant(undefined), anyOf(" ", "\t", "  ", "\t\t", " \t", "\r", "\n"));
const oddLine = fc.oneof(
  anyOf(
    "",
    "",
    "",
    " ",
    "\t",
    "# id 1",
    "# id 22 k=v",
    "# id 333\tk=w",
    "# id = 4 k=v",
    "# id = k=v",
    "# id",
    "#  id 5",
    "# text = a",
  ),
  fc.string({ unit: anyOf("a", "O", " ", "\t", "#", "-", "B-X", "\r", "\u0000"), maxLength: 6 }),
);
const LAYOUTS = [
  (_, tag) => [tag],
  (word, tag) => [word, tag],
  (word, tag) => [word, "_", "_", tag],
  (word, tag, _, at) => [at, word, tag, "-"],
  (word, tag, other) => [word, other, tag],
  (word, tag) => [tag, word],
  (word, tag, _, at) => [at === "id" ? "sentence_id" : at % 7 === 6 ? "" : at >> 2, word, tag],
  (word, tag, _, at) => [at === "id" ? "sentence_id" : `"s ${at >> 1}"`, `"${word}"`, `"${tag}"`],
  // With the word #, this is a header.
  (word, tag) => [word, "id", tag],
];

/** A column file in any layout, with an odd row or a fault here and there. */
const columnFile = fc
  .record({
    layout: anyOf(...LAYOUTS),
    separator: anyOf(" ", " ", "\t", "\t", ",", ","),
    lineEnd: anyOf("\n", "\n", "\n", "\r\n", "\r"),
    header: anyOf("", "", "", "", "other", "link"),
    lines: fc.array(fc.oneof({ weight: 5, arbitrary: fc.tuple(word, tag, tag, spacing, spacing, spacing) }, oddLine), {
      minLength: 20,
      maxLength: 120,
    }),
  })
  .map(({ layout, separator, lineEnd, header, lines }) => {
    const rows = lines.map((line, at) => {
      if (typeof line === "string") return line;
      const [word, tag, other, gap, firstGap, indent] = line;
      const row = layout(word, tag, other, at).join(gap ?? separator);
      return (indent ?? "") + row.replace(separator, firstGap ?? separator);
    });
    return [...(header ? [layout("token", "tag", header, "id").join(separator)] : []), ...rows].join(lineEnd);
  });

const read = (...args) => everythingRead("columns", ...args);

const settings = anyOf({}, {}, { tagColumn: "2,3" }, { merged: true });

test.for([
  ["short files", 1, 400],
  // The scanner joins the first 64 kB.
  ["files of several chunks", 80_000, 12],
])("the fast path and the general reader agree on %s", async ([, leastBytes, numRuns]) => {
  const sizes = anyOf(7, 61, 4099);
  const agree = async (text, chunkBytes, side, chosen) => {
    const bytes = Buffer.from(`${text}\n`.repeat(Math.ceil(leastBytes / (text.length + 1))));
    const work = () => read(bytes, chunkBytes, side, chosen);
    expect(await work()).toBe(await withoutKernels(work));
  };
  await fc.assert(fc.asyncProperty(columnFile, sizes, anyOf("gold", "predictions"), settings, agree), {
    seed: 16,
    numRuns,
    endOnFailure: true,
  });
});

test.for([
  ["MultiCoNER's gold", "# id 7\tdomain=en\nada _ _ B-X\nleft _ _ O\n\n"],
  ["tags alone", "B-X\nO\n\n"],
  ["numbered rows", "1\tada\tB-X\t-\n2\tleft\tO\t-\n\n"],
  ["a spreadsheet", '1,ada,B-X\n1,",",O\n"2",left,O\n', "sentence_id,word,tag\n"],
  ["CRLF", "ada B-X\r\nleft O\r\n\r\n"],
])("the fast path reads nearly all of %s", async ([, sentence, names = ""]) => {
  const general = vi.spyOn(RowReader.prototype, "read");
  await read(Buffer.from(names + sentence.repeat(1000)), 2 ** 18, "gold", {});
  expect(general.mock.calls.length).toBeLessThan(20);
  general.mockRestore();
});

test("any bytes in a column file give a report", async () => {
  const conllu = "# text = a b\n1-2\tab\t_\t_\t_\t_\t_\t_\t_\tner=S-X\n1\ta\t_\t_\t_\t_\t0\t_\t_\tname=B-X\n".repeat(3);
  const sample = fc.oneof(columnFile, anyOf(conllu, "B-X I-X O\nO O\nO\n", ",sent_id,word,tag\n0,s 1,a,B-X\n1,,b,O\n"));
  const edits = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), anyOf(9, 10, 32, 34, 44, 124))), { maxLength: 6 });
  const givesReport = async (text, changes, options) => {
    const bytes = Buffer.from(text);
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    const { status, problems } = await score(bytes, bytes, options);
    expect(status === "invalid").toBe(problems.some(({ severity }) => severity === "error"));
  };
  await fc.assert(fc.asyncProperty(sample, edits, settings, givesReport), { seed: 11, numRuns: 300 });
});
