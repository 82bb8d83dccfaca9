import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { counts, jsonLines, totalOf } from "../ner/support.js";
import { parquet } from "./writers.js";

const refusal = async (...inputs) => (await score(...inputs)).problems.find(({ severity }) => severity === "error");
const COLUMNS = "Ada B-PER\nleft O\n\nO'Hara B-PER\n, O\nLund B-LOC\n";

describe("lists in cells", () => {
  const FIRST = `tokens,tags\n"['Ada', 'left']","['B-PER', 'O']"\n`;
  const SECOND = `"[""O'Hara"" ','\n 'Lund']",['B-PER' 'O' 'B-LOC']\n`;

  test("may be Python's or NumPy's, and run over a line's end", async () => {
    expect((await totalOf(COLUMNS, FIRST + SECOND)).fine.micro).toMatchObject(counts(3, 3, 3));
  });

  test("may have NumPy's wrappings, and a title above them", async () => {
    const wrapped = `"[np.str_(""O'Hara""), ',', 'Lund']","[np.str_('B-PER'), 'O', np.str_('B-LOC')]"\n`;
    expect((await totalOf(COLUMNS, `My run,\n\n${FIRST}${wrapped}`)).fine.micro).toMatchObject(counts(3, 3, 3));
    const spans = `text,entities\nAda left,"{'start': array([0], dtype=int32), 'end': array([3]), 'label': array(['PER'], dtype=object)}"\n`;
    expect((await totalOf("Ada B-PER\nleft O\n", spans)).fine.micro).toMatchObject(counts(1, 1, 1));
  });

  test.for([
    ["that NumPy shortened", SECOND.replace("'O' ", "... "), "no whole list"],
    ["that are missing", SECOND.replace(/\['B.*/, ""), "no whole list"],
    ["without their quotes", "['a', 'b'],['O', 'O']\n", "4 cells"],
    ["that are cut short", SECOND.slice(0, 12), "none closes it"],
  ])("%s are refused", async ([, row, cause]) => {
    const file = FIRST + FIRST.split("\n")[1].concat("\n") + row;
    expect(await refusal(COLUMNS, file)).toMatchObject({ line: 4, message: expect.stringContaining(cause) });
  });
});

test.for([
  ["in CSV", `sentence,gold,pred\nAda left,O O,B-PER O\n"O'Hara , Lund",O O O,B-PER O O\n`],
  ["in TSV without names", "Ada left\tB-PER O\nO'Hara , Lund\tB-PER O O\n"],
  ["or by commas", jsonLines(["B-PER,O", "B-PER, O, O"].map((labels) => ({ labels })))],
  ["in JSON", jsonLines(["B-PER O", "B-PER O O"].map((output) => ({ output })))],
])("tags may be joined by spaces, %s", async ([, predictions]) => {
  expect((await totalOf(COLUMNS, predictions)).fine.micro).toMatchObject(counts(3, 2, 2));
});

describe("a span on each row", () => {
  const table = (...rows) => ["doc_id label start end text", ...rows].join("\n").replaceAll(" ", "\t");
  const [ADA, LUND, BO] = ["a PER 0 3 Ada", "a LOC 9 13 Lund", "b PER 0 2 Bo"];
  const objects = (...rows) =>
    rows
      .map((row) => row.split(" "))
      .map(([doc_id, label, start, end, text]) => ({ doc_id, label, start: +start, end: +end, text }));
  const parquetOf = (rows) =>
    new Uint8Array(
      parquetWriteBuffer({
        columnData: Object.keys(rows[0]).map((name) => ({ name, data: rows.map((row) => row[name]) })),
      }),
    );
  const TEXTS = jsonLines([
    { id: "a", text: "Ada left Lund", entities: [{ start: 0, end: 3, label: "PER" }] },
    { id: "c", text: "Rain", entities: [] },
    { id: "b", text: "Bo", entities: [{ start: 0, end: 2, label: "PER" }] },
  ]);

  test.for([
    ["rows in any order", table(ADA, LUND, BO), table(LUND, BO, ADA), 2, counts(3, 3, 3)],
    ["a document without predictions", table(ADA, BO), table(BO), 2, counts(2, 1, 1)],
    ["a document without gold", table(ADA, BO), table(BO, "c PER 0 2 Bo", "c PER 0 2 Bo"), 2, counts(2, 2, 1)],
    ["gold with every text", TEXTS, table(BO, LUND), 3, counts(2, 2, 1)],
    ["predictions with every text", table(ADA, LUND), TEXTS, 1, counts(2, 2, 1)],
    ["a quote that is only text", table(ADA, BO), table('a PER 0 4 "Ada', BO), 2, counts(2, 2, 1)],
    ["rows of JSON Lines", jsonLines(objects(ADA, LUND, BO)), table(BO, ADA), 2, counts(3, 2, 2)],
    [
      "rows in a JSON array",
      JSON.stringify(objects(ADA, BO), null, 1),
      JSON.stringify(objects("a PER 0 2 Bo")),
      2,
      counts(2, 1, 0),
    ],
    ["rows of Parquet", TEXTS, parquetOf(objects(BO, LUND)), 3, counts(2, 2, 1)],
    [
      "PubTator without titles",
      TEXTS,
      "b\t0\t2\tBo\tPER\na\t9\t13\tLund\tLOC\tD1\na\tCID\tD1\tD2\n",
      3,
      counts(2, 2, 1),
    ],
    ["strings", TEXTS, "doc_id,entity,type\nb,Bo,PER\na,Lund,LOC\n", 3, counts(2, 2, 1)],
    [
      "strings beside their texts",
      "title,entity,label\nAda left Lund,Ada,PER\nBo left,Bo,PER\n",
      "title,entity,label\nBo left,Bo,PER\n",
      2,
      counts(2, 1, 1),
    ],
    ["TAC's links", TEXTS, "run\tm1\tBo\tb:0-1\tNIL1\tPER\tNAM\t1.0\n", 3, counts(2, 1, 1)],
    ["a row that names an empty document", table(ADA, "c"), table(ADA), 2, counts(1, 1, 1)],
  ])("%s", async ([, gold, predictions, sentences, micro]) => {
    expect(await totalOf(gold, predictions)).toMatchObject({ sentences, fine: { micro } });
  });

  test("strings without labels are scored by their boundaries", async () => {
    const predictions = "row,report_id,body,entities,labels\n1,a,Ada left Lund,Ada,PER\n2,a,Ada left Lund,left,PER\n";
    const gold = "id,sample,entities\na,Ada left Lund,Ada\na,Ada left Lund,Lund\n";
    expect((await totalOf(gold, predictions)).boundaries).toMatchObject(counts(2, 2, 1));
  });

  test("sentences of one document are kept apart", async () => {
    const rows = (sentence) => `doc,sent_id,start,end,type\na,1,0,3,PER\na,${sentence},5,8,PER\n`;
    expect((await totalOf(rows(2), rows(1))).fine.micro).toMatchObject(counts(2, 2, 1));
  });

  test("a table of tokens with offsets is still columns", async () => {
    const file = "sentence_id,token,start,end,tag\n1,Ada,0,3,B-PER\n1,Byron,4,9,I-PER\n1,left,10,14,O\n";
    expect((await totalOf(file, file)).fine.micro).toMatchObject(counts(1, 1, 1));
  });

  test.for([
    ["other names for all documents", table(ADA), table("a.txt PER 0 3 Ada"), "a.txt"],
    ["a document that a whole gold lacks", TEXTS, table(ADA, "d PER 0 2 Bo"), '"d"'],
    ["an id that may number the spans", table(ADA), "id,start,end,label\na,0,3,PER\n", "--keys id=id"],
    [
      "two columns of labels",
      table(ADA),
      "doc,start,end,label,pred_label\na,0,3,PER,LOC\n",
      "--pred-column pred_label",
    ],
  ])("%s is refused", async ([, gold, predictions, cause]) => {
    expect((await refusal(gold, predictions)).message).toContain(cause);
  });
});

describe("Parquet", () => {
  const bytes = parquet([
    { words: ["Ada", "left"], entities: [[0, 1, "PER"]] },
    { words: ["O'Hara", ",", "Lund"], entities: [[2, 3, "LOC"]] },
  ]);

  test("is read among other files, with the names of its tags", async () => {
    const files = (english) => [memoryFile("de.conll", COLUMNS), english];
    const report = await score(files(memoryFile("en.parquet", bytes)), files(memoryFile("en.conll", COLUMNS)));
    expect(report.parts.en.fine.micro).toMatchObject(counts(2, 3, 2));
    expect(report.readAs).toContainEqual(expect.objectContaining({ file: "en.parquet", format: "parquet" }));
  });

  test("that is cut short or too large is refused", async () => {
    expect(await refusal(bytes.subarray(0, -9), COLUMNS)).toMatchObject({ code: "bad-parquet" });
    const large = { ...memoryFile("en.parquet", bytes), size: 2 ** 28 + 1 };
    expect(await refusal(large, COLUMNS)).toMatchObject({ code: "too-large" });
  });
});
