import { expect, onTestFinished, test, vi } from "vitest";
import { withoutOptions } from "../../shared/service/contests/team-advice.js";
import { ner } from "../../shared/tasks/ner/index.js";
import { i2b2, spanTable } from "../formats/writers.js";
import { jsonLines } from "../ner/support.js";
import { found } from "../service/harness.js";
import { C, P, startContest } from "./support.js";

const SCORED = { feedback: "headline", metric: "fine.micro.f1" };
const TEXT = "we met Ada Byron today";
const WORDS = TEXT.split(" ");
const spans = (start, end) => jsonLines([{ entities: [{ start, end, label: "PER" }] }]);
const ONE = { words: ["we", "met", "Ada"], gaps: ["", " ", " "], entities: [[2, 3, "PER"]] };
const INSTEAD = "A submission cannot set options, so change the file itself.";
const many = (sentence) => sentence.repeat(600);

test.for([
  ["OpenNLP's tags", "we met <START:PER> Ada Byron <END> today\n", spans(7, 16)],
  ["GLiNER's", jsonLines([{ tokenized_text: WORDS, ner: [[2, 3, "PER"]] }]), spans(2, 4)],
  [
    "a text and token offsets",
    jsonLines([{ text: TEXT, entities: [{ start_token: 2, end_token: 4, label: "PER" }] }]),
    spans(7, 16),
  ],
  ["a text and tags", jsonLines([{ text: TEXT, tags: ["O", "O", "B-PER", "I-PER", "O"] }]), spans(7, 16)],
])("gold as %s leaves no trace in the input, and offsets into that get 100", async ([, gold, run]) => {
  const { team } = await startContest(SCORED, { gold: { "en.txt": gold } });
  const ada = await team("Ada");
  const { "dataset.json": _, ...input } = await ada.input();
  expect([jsonLines([{ text: TEXT }]).trim(), WORDS.map((word) => `${word} _ _ _`).join("\n")]).toContain(
    Object.values(input).join("").trim(),
  );
  expect(await ada.submit({ "en.jsonl": run })).toMatchObject({ status: "accepted", headline: { value: 1 } });
});

test.for([
  ["a tag that spans a line end", "<LOC>Lund</LOC> is far\nwe met <PER>Ada\nByron</PER> today\n"],
  ["a second layer on late rows", `${many("we O\nLund B-LOC\n\n")}Lund B-ORG B-LOC\n`],
  ["only a column of brackets", "#begin document (d)\n(1)\n-\n(1)\n#end document\n"],
  ["spaces only around tags", "我在 <START:LOC> 北京 <END> 工作\n"],
  ["a space inside a tag alone", "we met <PER> Ada </PER>, today\n"],
  ["PubTator's entity on the abstract's line", "1|t|We\n1|a|met Ada1\t7\t10\tAda\tPER\n"],
  ["an element in i2b2's text", '<r><TEXT>we met <PER>Ada</PER></TEXT><TAGS><X start="0" end="2"/></TAGS></r>'],
  ["characters without their text", '<r><TAGS><PER start="7" end="10"/></TAGS></r>'],
  ["more tags than words", jsonLines([{ text: "we met Ada.", tags: ["O", "O", "B-PER", "O"] }])],
  [
    "token offsets past the words",
    jsonLines([{ text: "we, Ada.", entities: [{ start_token: 2, end_token: 3, label: "PER" }] }]),
  ],
])("gold with %s gives no input, and staff are told why", async ([, gold]) => {
  const { admin, team, setGold, define } = await startContest();
  const ada = await team("Ada");
  await setGold({ "en.conll": gold });
  expect((await ada.send("GET", `${P}/input`)).status).toBe(409);
  expect((await ada.get(C)).phases[0]).not.toHaveProperty("problems");
  // A reader may refuse the file outright, which the dataset then shows.
  if ((await admin.get("/v1/datasets/d")).status === "invalid") return;
  expect((await admin.get(C)).phases[0].problems).toMatchObject([{ code: "doubtful-word", file: "en.conll" }]);
  expect((await define()).body.problems).toMatchObject([{ file: "phases.0.dataset" }]);
});

test("words that only look like annotation are handed out", async () => {
  const words = ["E-MAIL", "I-95", "B-movie", "O", "<url>", "and/or", "1)"];
  const gold = `Ada B-PER\n${words.map((word) => `${word} O\n`).join("")}`;
  const ada = await (await startContest({}, { gold: { "en.conll": gold } })).team("Ada");
  for (const word of words) expect(Object.values(await ada.input())[0]).toContain(word);
});

test("a doubt that rests on the labels is for staff alone, and publishing lists it", async () => {
  const { admin, team } = await startContest({ ...SCORED, feedback: "full" });
  const ada = await team("Ada");
  const doubt = { severity: "warning", code: "other-end", file: "en.conll", message: "it is off by one.", doubt: true };
  const { setUp } = await ner.load();
  const doubting = async (setup) => {
    const scorer = await setUp(setup);
    const count = (job, log) => {
      if (!setup.allowBlind) log.problems.doubt(doubt.code, { file: doubt.file }, doubt.message);
      return scorer.count(job, log);
    };
    return { ...scorer, count };
  };
  onTestFinished(vi.spyOn(ner, "load").mockResolvedValue({ setUp: doubting }).mockRestore);
  const own = await ada.submit(found(4));
  expect([own.status, own.headline.value, JSON.stringify(own).includes("off by one")]).toEqual(["accepted", 1, false]);
  expect((await admin.get(`${P}/submissions`)).items[0].doubts).toEqual([doubt]);
  expect((await admin.post(`${P}/publish`)).body.problems[1]).toMatchObject({ code: "doubt", file: own.id });
  expect((await admin.post(`${P}/publish`, { force: true })).body.boards[0].items).toMatchObject([{ value: 1 }]);
});

test("tokens that do not spell their sentence's text, as in a treebank, can be predicted as they are", async () => {
  const gold = "# text = Vino del Perú\nVino O\nde O\nel O\nPerú B-LOC\n";
  const ada = await (await startContest(SCORED, { gold: { "en.conll": gold } })).team("Ada");
  for (const run of [gold, gold.replace(/^#.*\n/, ""), "O\nO\nO\nB-LOC\n"])
    expect(await ada.submit(run)).toMatchObject({ problems: [], headline: { value: 1 } });
});

const ROWS = "Ada _ _ B-PER\nin _ _ O\nRome _ _ B-LOC\n";
const TOKENS = ["Ada", "in", "Rome"];
const verdictOf = ({ status, headline }) => headline?.value ?? status;

async function verdicts(gold, runs) {
  const ada = await (await startContest(SCORED, { gold })).team("Ada");
  const all = [];
  for (const run of runs) all.push(await ada.submit(run));
  return all;
}

test.for([
  ["2", "Ada B-PER O\nin O O\nRome B-LOC B-X\n"],
  ["3", "Ada NNP B-PER O\nin IN O O\nRome NNP B-LOC B-X\n"],
  ["2,3", "Ada B-PER O\nin O O\nRome O B-LOC\n"],
])("the gold's column %s plays no part in reading a submission", async ([tagColumn, gold]) => {
  const runs = [
    ROWS,
    jsonLines([{ tokens: TOKENS, tags: ["B-PER", "O", "B-LOC"] }]),
    "Ada _ _ O B-PER\nin _ _ O O\nRome _ _ O B-LOC\n",
  ];
  const all = await verdicts({ "en.conll": gold, "dataset.json": JSON.stringify({ tagColumn }) }, runs);
  expect(all.map(verdictOf)).toEqual([1, 1, "invalid"]);
});

test("a changed word is scored alike, whether the gold beside its tokens has tags or strings", async () => {
  const entities = [
    { text: "Ada", label: "PER" },
    { text: "Rome", label: "LOC" },
  ];
  for (const labels of [{ tags: ["B-PER", "O", "B-LOC"] }, { entities }]) {
    const gold = { "en.jsonl": jsonLines([{ tokens: TOKENS, ...labels }]) };
    const all = await verdicts(gold, [ROWS.replace("in", "[UNK]"), ROWS.replace("Ada", "ada")]);
    expect(all.map(verdictOf)).toEqual([1, 1]);
  }
});

test("in a folder of inline tags, a file without entities gives the same input as one with them", async () => {
  const inputs = [];
  for (const second of ["we  met Bob today\n", "we  met <PER>Bob</PER> today\n"]) {
    const gold = { "a.txt": "<PER>Ada</PER> left\n", "b.txt": second };
    const ada = await (await startContest(SCORED, { gold })).team("Ada");
    inputs.push(await ada.input());
    expect(verdictOf(await ada.submit(gold))).toBe(1);
  }
  expect(inputs[0]).toEqual(inputs[1]);
});

test.for([
  ["i2b2", { "en.xml": i2b2(ONE) }, { "en.xml": i2b2(ONE) }],
  [
    "a table of spans",
    { "en.txt": "0|t|we met Ada\n0\t7\t10\tAda\tPER\n1|t|Nobody\n" },
    { "en.tsv": spanTable([ONE]) },
  ],
])("right predictions as %s get 100, and the input has no label", async ([, gold, run]) => {
  const ada = await (await startContest(SCORED, { gold })).team("Ada");
  expect(JSON.stringify(await ada.input())).not.toContain("PER");
  expect(verdictOf(await ada.submit(run))).toBe(1);
});

test("a team is not advised to give an option, which it cannot", async () => {
  const [{ problems }] = await verdicts({ "en.conll": many(`${ROWS}\n`) }, [many("Ada B-PER\nin O\n\n")]);
  const told = JSON.stringify(problems);
  expect([told.includes("Predict with a larger one."), /--pad|fixes/.test(told)], told).toEqual([true, false]);
});

test.for([
  ["it is open. Say what they count: --pred-offsets a, or --pred-offsets b.", `it is open. ${INSTEAD}`],
  ["it has none. Give one, or name it with the keys option (--keys a=b).", "it has none. Give one."],
  [
    "it lacks what the minScore option (--min-score) needs. Add it.",
    "it lacks what the minScore option needs. Add it.",
  ],
  ['"a. B --pad" is cut. Pad "it", with the pad option (--pad). See "\\"".', '"a. B --pad" is cut. See "\\"".'],
  ['"--pad" is no tag.', '"--pad" is no tag.'],
])("for a team: %s", ([message, worded]) => expect(withoutOptions({ message }).message).toBe(worded));
