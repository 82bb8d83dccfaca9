import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { FastPath } from "../../shared/tasks/ner/formats/json/fast-path.js";
import { RecordReader } from "../../shared/tasks/ner/formats/json/record.js";
import { isRecord } from "../../shared/tasks/ner/plan/records/layouts.js";
import { readJsonRecords } from "../../shared/text/json-records.js";
import { anyOf, everythingRead, often } from "./differential.js";

afterEach(() => vi.restoreAllMocks());

// Values are JSON texts, so that they can be spelt in any way, and be broken.
const token = often(
  anyOf('"a"', '"lund"', '"seven77"', '"eight888"', '"internationalisation"', '"北京"', '","', '"O"', '""'),
  anyOf(
    '"\\""',
    '"\\\\"',
    '"a\\u00e9"',
    '"\\ud83d\\ude00"',
    '"\\n"',
    '"\\ud83d"',
    '"\\ude00\\ud83d"',
    '"\\u12"',
    '"\\b\\/"',
    '"\\x"',
    '"a\tb"',
    '"-DOCSTART-"',
    "7",
    "null",
    '"a',
  ),
);
const tag = often(
  anyOf('"O"', '"O"', '"O"', '"B-X"', '"I-X"', '"B-XY"', '"B-LongerLabel"', "0", "1"),
  anyOf(
    '"\\u004f"',
    '"B-\\u0058"',
    '"B-X|B-Y"',
    '"X"',
    '"0"',
    '"O "',
    '""',
    "01",
    "1.0",
    "-100",
    "9",
    '1"',
    "null",
    "O",
  ),
);
const id = often(anyOf("1", "22"), anyOf('"s"', '"s\\/"', "01", "1e2", "1.50", "12345678901234567890", "null", "[1]"));
const spans = often(
  anyOf("[]", '[[0,1,"X"]]', '[{"start":0,"end":1,"label":"X","text":"]\\"\\\\"},{"start":2,"end":3,"label":"Y"}]'),
  anyOf('[ [0,1,"\\u0058"] ]', '[["a","X"]]', '[{"start":1,"end":2,"label":"X","more":[[[[[[[[[]]]]]]]]]}]'),
);
/** After one of these, the general reader reads the rest. */
const badSpans = anyOf("[[0]]", '[[0,1,"X"},]', '[[0,1,"X\\', "[7]", "null", "[[0,1,X]]");
const SHAPES = [
  ({ id, tokens, spans }) => [`"id":${id}`, `"tokens":${tokens}`, `"entities":${spans}`],
  ({ text, spans }) => [`"entities":${spans}`, `"text":${text}`],
  ({ tags }) => [`"tags":${tags}`],
  ({ tokens, tags }) => [`"tokens":${tokens}`, `"ner_tags":${tags}`],
  ({ id, tokens, tags }) => [`"id":${id}`, `"ner_tags":${tags}`, `"tokens":${tokens}`, `"pos":${tokens}`],
  ({ text, tokens, tags, other }) => [
    `"text":${text}`,
    `"tokens":${tokens}`,
    `"tags":${other}`,
    `"predictions":${tags}`,
  ],
];
/** Only the general reader knows slices. */
const sliced = ({ text, tokens, tags }) => [`"domain":${text}`, `"tokens":${tokens}`, `"tags":${tags}`];
const SPELLINGS = [(line) => line, (line) => line.replace(/(?<=["\]\d])[,:]/g, "$& "), (line) => `${line}\r`];
const damage = anyOf(
  (line) => ` ${line}\t`,
  (line) => `\ufeff${line}`,
  (line) => `${line}\n\n# a comment`,
  (line) => `${line}\r${line}`,
  (line) => `${line}\r\r`,
  (line) => `${line},`,
  (line) => line.slice(0, -2),
  (line) => line.replace("]", ",]"),
  (line) => line.replace("]", ',"O"]'),
  (line) => line.replace(/\[.*?\]/, "[]"),
  (line) => line.replace("}", ',"domain":"d"}'),
  (line) => line.replace("}", ',"tags":["B-X"]}'),
  (line) => line.replace("tags", "tagz"),
  (line) => line.replace(",", "  ,  "),
);

function lineOf(shape, spell, [rows, id, text, spans]) {
  const [tokens, tags, other] = [0, 1, 2].map((at) => `[${rows.map((row) => row[at])}]`);
  return spell(`{${shape({ id, text, tokens, tags, other, spans })}}`);
}

/** The fast path is for long files. */
function plainLines(shape, spell) {
  const rows = [
    ['"a"', '"B-X"', '"O"'],
    ['"b"', '"O"', '"O"'],
  ];
  return Array(1600).fill(lineOf(shape, spell, [rows, 1, '"a b"', '[{"start":0,"end":1,"label":"X"}]']));
}

const asLines = (lines, end = "\n") => lines.join("\n") + end;
const asArray = (between) => (lines) => `[${lines.join(between)}]`;
const indented = (lines) =>
  asArray(",\r\n\t")(lines.map((line) => line.replace(/[[{]|(?<=["\]\d]),/g, "$&\n ").replace(/}\r?$/, "\n}")));
const ARRAYS = [asArray(","), asArray(" ,\n"), indented];

const text = often(token, anyOf('" "', '"\u00a0"', '"\u3000 "', '"\\t"', '"“a”"'));
const record = fc.tuple(
  fc.array(fc.tuple(token, tag, tag), { minLength: 1, maxLength: 4 }),
  id,
  text,
  fc.oneof({ weight: 200, arbitrary: spans }, badSpans),
);
const isValid = (line) => {
  try {
    return JSON.parse(line) !== undefined;
  } catch {
    return false;
  }
};
const file = fc
  .record({
    shape: anyOf(...SHAPES, sliced),
    spell: anyOf(...SPELLINGS),
    join: anyOf(asLines, asLines, (lines) => asLines(lines, ""), ...ARRAYS),
    lines: fc.array(fc.tuple(record, often(fc.constant(String), damage)), { minLength: 150, maxLength: 150 }),
  })
  .map(({ shape, spell, lines, join }) => {
    const odd = lines.map(([values, change]) => change(lineOf(shape, spell, values)));
    // Bad JSON ends an array, so there it comes last.
    const ordered = ARRAYS.includes(join) ? [...odd.filter(isValid), ...odd] : odd;
    return join([...plainLines(shape, spell), ...ordered]);
  });

async function readGenerally(...args) {
  const scan = vi
    .spyOn(FastPath.prototype, "scan")
    .mockImplementation((file, _, visit, onBadLine) => readJsonRecords(file, { isRecord, onBadLine }, visit));
  const read = await everythingRead("json", ...args);
  scan.mockRestore();
  return read;
}

test("the fast path and the general reader agree on JSON Lines and arrays", async () => {
  const agree = async (text, encoding, ...rest) => {
    const args = [
      encoding === "utf8" ? Buffer.from(text) : Buffer.from(text.replace(/[^\0-ÿ]/g, "é"), encoding),
      ...rest,
    ];
    expect(await everythingRead("json", ...args)).toBe(await readGenerally(...args));
  };
  const settings = anyOf({ tagList: ["O", "B-Y"] }, { tagList: ["O", "B-Y"] }, {});
  const [encoding, chunkBytes] = [often(anyOf("utf8"), anyOf("latin1")), anyOf(251, 4099, 2 ** 18)];
  await fc.assert(fc.asyncProperty(file, encoding, chunkBytes, anyOf("gold", "predictions"), settings, agree), {
    seed: 16,
    numRuns: 70,
    endOnFailure: true,
  });
});

test("the fast path reads nearly all lines of each shape and spelling", async () => {
  const general = vi.spyOn(RecordReader.prototype, "read");
  for (const shape of SHAPES) {
    for (const [spell, join] of [
      ...SPELLINGS.map((each) => [each, asLines]),
      ...ARRAYS.map((each) => [String, each]),
    ]) {
      general.mockClear();
      await everythingRead("json", Buffer.from(join(plainLines(shape, spell))), 2 ** 18, "predictions", {});
      // An array's first 100 members are read before it is known that they are records.
      expect(general.mock.calls.length).toBeLessThan(join === asLines ? 5 : 105);
    }
  }
});
