import { describe, expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { counts, jsonLines, totalOf } from "../ner/support.js";

const folder = (ending, ...texts) => texts.map((text, at) => memoryFile(`${at}.${ending}`, text));
const COLUMNS = ["Bo B-PER\nslept O\n", "Ada B-PER\nleft O\n"];
const GOLD = folder("bio", ...COLUMNS);

test("a file without tags is read like the others of its folder, on either side", async () => {
  const inline = folder("txt", "Bo slept", "<PER>Ada</PER> left");
  expect((await totalOf(GOLD, inline)).fine.micro).toMatchObject(counts(2, 1, 1));
  expect((await totalOf(inline, GOLD)).fine.micro).toMatchObject(counts(1, 2, 1));
});

test("a file with tags of its own keeps its format", async () => {
  const mixed = folder("txt", COLUMNS[0], "<PER>Ada</PER> left");
  expect((await totalOf(GOLD, mixed)).fine.micro).toMatchObject(counts(2, 2, 2));
});

test("a folder without any tag is refused", async () => {
  expect((await score(GOLD, folder("txt", "Bo slept", "Ada left"))).status).toBe("invalid");
});

test("brat without its texts is compared by its offsets, as folders or as single files", async () => {
  const [ada, bo] = ["T1\tPER 0 3\tAda\n", "T1\tPER 5 7\tBo\n"];
  expect((await totalOf(folder("ann", ada, bo), folder("ann", ada, ada))).fine.micro).toMatchObject(counts(2, 2, 1));
  const single = await totalOf(memoryFile("gold.ann", ada), memoryFile("run.ann", ada + bo));
  expect(single.fine.micro).toMatchObject(counts(1, 2, 1));
});

test("what a tool keeps about brat's documents is no part of its own", async () => {
  const brat = folder("ann", "T1\tPER 0 3\tAda\n", "T1\tPER 5 7\tBo\n");
  const kept = [memoryFile("cache/0.parsed", "{}"), memoryFile("1.conll", COLUMNS[0])];
  const { status, total } = await score([...brat, ...kept], brat);
  expect([status, total.fine.micro.correct]).toEqual(["scored", 2]);
  expect((await score([...brat, memoryFile("2.conll", COLUMNS[0])], brat)).status).toBe("partial");
});

describe("a file for each document", () => {
  const TEXTS = { d1: "Ada left", d2: "Rain", d10: "Bo slept" };
  const spansOf = (id) => (id === "d2" ? [] : [{ start: 0, end: TEXTS[id].indexOf(" "), label: "PER" }]);
  const each = (name, write) => Object.keys(TEXTS).map((id) => memoryFile(name.replace("*", id), write(id)));
  const asJson = (name, record) => each(name, (id) => JSON.stringify(record(id), null, 2));
  const GOLD_FILES = asJson("*.json", (id) => ({ text: TEXTS[id], entities: spansOf(id) }));
  const LINES = jsonLines(["d10", "d2", "d1"].map((id) => ({ id, entities: spansOf(id) })));
  const BRAT = [
    ...each("*-gold.txt", (id) => TEXTS[id]),
    ...each("*-gold.ann", (id) =>
      spansOf(id)
        .map(({ end }) => `T1\tPER 0 ${end}\t${TEXTS[id].slice(0, end)}\n`)
        .join(""),
    ),
  ];
  const i2b2 = (id) =>
    `<r><TEXT>${TEXTS[id]}</TEXT><TAGS>${spansOf(id).map(({ end }) => `<PER start="0" end="${end}"/>`)}</TAGS></r>`;
  const typed = (type, properties) => ({ "@type": `http://example.org/${type}`, properties });
  const mmif = (id) => ({
    documents: [typed("TextDocument/v1", { id: "m1", text: { "@value": TEXTS[id] } })],
    views: ["v0:caption", "m1"].map((document) => ({
      metadata: { contains: { "http://example.org/NamedEntity": { document } } },
      annotations: spansOf(id).flatMap(({ start, end }) => [
        typed("Token", { id: "t1", start, end }),
        typed("NamedEntity", { targets: ["t1"], category: document === "m1" ? "PER" : "LOC" }),
      ]),
    })),
  });

  test.for([
    ["as gold, against JSON Lines", GOLD_FILES, LINES],
    ["with ids of its own", asJson("x*.json", (id) => ({ doc_id: id, text: TEXTS[id], entities: spansOf(id) })), LINES],
    ["as lists of spans, against JSON Lines", LINES, asJson("*.json", spansOf)],
    ["against brat, with other endings", BRAT, asJson("*_pred.json", spansOf)],
    ["as i2b2's XML, against brat", each("*.xml", i2b2), BRAT],
    ["as MMIF", BRAT, asJson("*.mmif", mmif)],
  ])("%s", async ([, gold, predictions]) => {
    expect(await totalOf(gold, predictions)).toMatchObject({ sentences: 3, fine: { micro: counts(2, 2, 2) } });
  });

  test.for([
    ["is cut short", '{\n"entities": [', "bad-json"],
    ["has a bad span", '[{"start": 0, "end": 2}, 7]', "bad-span"],
  ])("one that %s is named", async ([, text, code]) => {
    const files = asJson("*.json", spansOf).with(1, memoryFile("d2.json", text));
    expect((await score(BRAT, files)).problems[0]).toMatchObject({ code, file: "d2.json" });
  });

  test("one that is missing is refused", async () => {
    expect((await score(BRAT, asJson("*.json", spansOf).slice(1))).problems).toMatchObject([
      { code: "document-names" },
    ]);
  });
});
