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

const offset = often(anyOf("0", "1", "27"), anyOf("999999999", "2147483646", "4294967297", "01", "1.0", "1e1", "-1"));
const label = often(
  anyOf('"X"', '"Y"', '"Größe"'),
  anyOf('"\\u0058"', '"O"', '"Z"', '""', '"\\ud83d"', '"\\ufffd"', '"\\n"'),
);
const words = often(token, anyOf('"[UNK]"', '"a <unk>"', '"\\u0000"', '" a "'));
const decimal = often(
  anyOf("0.5", "1", "0.123456789012345678"),
  anyOf("-0", "-1.5e-7", "1E+3", "1e999", "1.", ".5", "1e", "-", "+1", "00.1", "1234567890123456.5", "NaN"),
);
const link = often(anyOf('"Q1"', '"Q2|Q3"'), anyOf('""', '"_"', '"NIL"', '"https:\\/\\/wikidata.org/wiki/Q7"'));
const scalar = often(
  fc.oneof(token, decimal),
  anyOf("true", "false", "null", "tru", "fals", "nulll", '"\\u00zz"', '"\\f"'),
);
const { anyValue } = fc.letrec((tie) => ({
  anyValue: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("anyValue"), { maxLength: 3 }).map((items) => `[${items}]`),
    fc.array(fc.tuple(token, tie("anyValue")), { maxLength: 2 }).map((all) => `{${all.map((two) => two.join(" : "))}}`),
    often(
      anyOf("[ ]", "{ }"),
      anyOf("[1,]", "{1:2}", '{"a"}', '{"a":1,}', "[1}", "[,]", "[1 2]", "[[[[[[[[[1]]]]]]]]]"),
    ),
  ),
}));
const SPAN_SHAPES = [
  ({ start, end, label }) => `[${start},${end},${label}]`,
  ({ words, label }) => `[${words},${label}]`,
  ({ words, label, decimal }) => `{"text":${words},"label":${label},"score":${decimal}}`,
  ({ start, end, label, words, decimal, link, scalar }) =>
    `{"score": ${decimal}, "end": ${end}, "word": ${words}, "n": ${scalar}, "type": ${label}, "kb_id": ${link}, "start": ${start}}`,
];
const RECORDS_OF_SPANS = [(list) => list, (list, other) => `{"text":"a b","meta":${other},"entities":${list}}`];
const USUAL = { start: 0, end: 1, label: '"X"', words: '"a"', decimal: 0.5, link: '"Q1"', scalar: 7 };

test("they agree on spans that are all alike, and on any value under a key that is not read", async () => {
  const span = fc.record({ start: offset, end: offset, label, words, decimal, link, scalar });
  const records = fc.array(fc.tuple(fc.array(span, { maxLength: 3 }), anyValue), { minLength: 300, maxLength: 300 });
  const [general, parsed] = ["read", "addSpans"].map((name) => vi.spyOn(RecordReader.prototype, name));
  for (const [seed, spanOf] of [...SPAN_SHAPES, ...SPAN_SHAPES].entries()) {
    for (const recordOf of RECORDS_OF_SPANS) {
      const write = ([spans, other]) => recordOf(`[${spans.map(spanOf)}]`, other);
      const odd = fc.sample(records, { seed, numRuns: 1 })[0].map(write);
      const lines = [...Array(600).fill(write([[USUAL], 1])), ...odd];
      for (const text of [asLines(lines), asLines(lines.filter(isValid)), asArray(",\n")(lines.filter(isValid))]) {
        const args = [Buffer.from(text), 4099, "predictions", { labelMap: new Map([["Y", "O"]]) }];
        for (const spy of [general, parsed]) spy.mockClear();
        const read = await everythingRead("json", ...args);
        expect(general.mock.calls.length + parsed.mock.calls.length).toBeLessThan(lines.length / 2);
        expect(read).toBe(await readGenerally(...args));
      }
    }
  }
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
