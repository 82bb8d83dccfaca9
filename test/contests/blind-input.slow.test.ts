import { expect, test } from "vitest";
import { blindGold, evaluateAsChecked } from "../../shared/evaluation/blind.js";
import { checkBlind, packInput } from "../../shared/service/contests/blind-input.js";
import { datasetInputs } from "../../shared/service/contests/dataset-files.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { unzipped } from "./support.js";

const inMemory = (files) => Object.entries(files).map(([name, text]) => memoryFile(name, text));
const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const settings = (options) => ({ "dataset.json": JSON.stringify(options) });

const COLUMNS =
  "# id a\tcorrupt=True\nAda _ _ B-Secret\n# _ _ O\n\n# id b\tcorrupt=False\nO _ _ O\nRome _ _ B-Secret\n";
const HIPE =
  "TOKEN\tNE-COARSE-LIT\tNE-FINE-LIT\tNEL-LIT\nAda\tB-Secret\tB-Secret.x\tQ7\n#\tO\tO\t_\n\nO\tO\tO\t_\nRome\tO\tO\t_\n";
const entity = (start, end) => [{ start, end, label: "Secret" }];

const RUNS = [
  "B-X\nO\n\nO\nB-X\n",
  "B-X\n\nO\nB-X\n",
  "O\n\nB-X\nO\n\nO\nB-X\n",
  "Ada B-X\n# O\n\nO O\nRome O\n",
  "Eve B-X\n# O\n\nO O\nParis O\n",
  "A B-X\nda I-X\n# O\n\nO O\nRome O\n",
  "1\n0\n\n0\n1\n",
  HIPE,
  lines({ id: "b", tags: ["O", "B-X"] }, { id: "a", tags: ["O", "O"] }),
  lines({ text: "Ada #", entities: entity(0, 2) }, { text: "O Rome", entities: entity(2, 6) }),
  lines({ entities: entity(0, 3) }, { entities: entity(2, 6) }),
  lines({ entities: entity(0, 3) }, { entities: entity(2, 60) }),
  lines({ entities: [{ text: "Ada", label: "X" }] }, { entities: [] }),
  "<X>Ada</X> #\nO <X>Rome</X>\n",
];

test.for([
  ["MultiCoNER's columns", { "en_test.conll": COLUMNS }],
  ["documents", { "en.conll": "-DOCSTART- O\n\nAda B-Secret\n# O\n\nO O\nRome O\n" }],
  ["tags alone", { "en.txt": "B-Secret\nO\n\nO\nO\n" }],
  ["named columns", { "en.tsv": HIPE, ...settings({ tagColumn: "NE-FINE-LIT", linkColumn: "NEL-LIT" }) }],
  ["a numbered column", { "en.conll": "Ada B-Secret O\n# O O\n\nO O O\nRome O O\n", ...settings({ tagColumn: "2" }) }],
  ["a list of tags", { "en.conll": COLUMNS, "extra/tags.txt": "O\nB-X\n", ...settings({ labels: "tags.txt" }) }],
  ["a list of noisy ids", { "en.conll": COLUMNS, "extra/Secret.txt": "a\n", ...settings({ noisy: "Secret.txt" }) }],
  ["a pattern", { "a_dev/gold.conll": COLUMNS, ...settings({ goldFiles: "{part}/gold.conll" }) }],
  [
    "a token with a space",
    {
      "en.jsonl": lines(
        { tokens: ["A da", "#"], tags: ["B-Secret", "O"] },
        { tokens: ["O", "Rome"], tags: ["O", "O"] },
      ),
    },
  ],
  [
    "offsets inside a word",
    {
      "en.jsonl": lines(
        { id: "a", text: "Ada #", entities: entity(0, 2) },
        { id: "b", text: "O Rome", entities: entity(2, 6) },
      ),
    },
  ],
  [
    "keys of its own",
    {
      "en.jsonl": lines({ words: ["Ada", "#"], gold: ["B-Secret", "O"] }, { words: ["O", "Rome"], gold: ["O", "O"] }),
      ...settings({ keys: { tokens: "words", tags: "gold" } }),
    },
  ],
  [
    "characters beside tokens",
    {
      ...settings({ goldOffsets: "characters" }),
      "en.jsonl": lines(
        { text: "Ada #", tokens: ["Ada", "#"], entities: entity(0, 3) },
        { text: "O Rome", tokens: ["O", "Rome"], entities: entity(2, 6) },
      ),
    },
  ],
  [
    "characters with their text",
    {
      "en.jsonl": lines(
        { text: "Ada #", tokens: ["Ada", "#"], entities: [{ ...entity(0, 3)[0], text: "Ada" }] },
        { text: "O Rome", tokens: ["O", "Rome"], entities: [{ ...entity(2, 6)[0], text: "Rome" }] },
      ),
    },
  ],
  ["brat", { "en/a.txt": "Ada #", "en/a.ann": "T1\tSecret 0 3\tAda\n", "en/b.txt": "O Rome", "en/b.ann": "" }],
  ["inline tags", { "en.xml": "<Secret>Ada</Secret> #\nO <Secret>Rome</Secret>\n" }],
])("the blind input of %s tells nothing, and what it takes is scored", async ([, folder]) => {
  const files = inMemory(folder);
  const inputs = await datasetInputs(files);
  const blind = await blindGold(inputs);
  const zip = await packInput(blind, files);
  expect(JSON.stringify(unzipped(zip))).not.toMatch(/Secret|corrupt|Q7|"Ad"/);

  const verdicts = { blind: [], real: [] };
  for (const run of RUNS) {
    const predictions = [memoryFile("run.txt", run)];
    const { valid, parts, problems, reading } = await checkBlind(zip, predictions, {});
    const { report } = await evaluateAsChecked({ ...inputs, predictions }, reading, blind.tidied);
    if (valid) verdicts.blind.push(`${RUNS.indexOf(run)} answers ${parts}`);
    if (valid && report.status === "scored")
      verdicts.real.push(`${RUNS.indexOf(run)} answers ${Object.keys(report.parts)}`);
    if (valid) expect(problems.filter(({ file }) => file !== "run.txt")).toEqual([]);
  }
  expect(verdicts.blind).toEqual(verdicts.real);
  expect(verdicts.real.length % RUNS.length, "some are valid, and some not").toBeGreaterThan(0);
});

test("the check refuses what the service has no room to score", async () => {
  const documents = lines(
    ...["a", "b", "c", "d"].map((doc_key) => ({
      doc_key,
      sentences: [["Ada", "she"]],
      clusters: [
        [
          [0, 0],
          [1, 1],
        ],
      ],
    })),
  );
  const files = inMemory({ "gold.jsonl": documents });
  const zip = await packInput(await blindGold(await datasetInputs(files)), files);
  const predictions = [memoryFile("run.jsonl", documents)];

  expect((await checkBlind(zip, predictions, {})).valid).toBe(true);
  const { valid, problems } = await checkBlind(zip, predictions, {}, { room: 0.01 });
  expect(valid).toBe(false);
  expect(problems.map(({ code }) => code)).toContain("too-many-documents");
});

test.for([
  [undefined, ["unrankable"]],
  ["confidence.averagePrecision", ["unrankable"]],
  ["boundaries.f1", []],
])("bare spans cost no try under the metric %s", async ([metric, codes]) => {
  const files = inMemory({ "gold.jsonl": lines({ text: "Ada left", entities: entity(0, 3) }) });
  const zip = await packInput(await blindGold(await datasetInputs(files)), files);
  const predictions = [memoryFile("run.jsonl", lines({ text: "Ada left", entities: [{ start: 0, end: 3 }] }))];
  expect((await checkBlind(zip, predictions, { metric })).problems.map(({ code }) => code)).toEqual(codes);
});
