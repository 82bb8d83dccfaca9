import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { counts, totalOf } from "../ner/support.js";

const NAMES = ["Ada", "Lund", "Oslo", "Acme", "Bo", "Rome"];
const rows = (row) => NAMES.map((name, at) => `${row(name, at)}\n`).join("");

test.for([
  ["spans without column names", rows((name, at) => `${at}\t${9 * at} ${9 * at + 4}\tName\t${name}`)],
  ["strings without column names", rows((name, at) => `${at},note-7,${name}`)],
  ["a chain on each line", rows((name, at) => `[${name}] ${"{it} ".repeat(at + 1)}$`)],
  ["an entity's number on each line", rows((_, at) => 300 + at)],
  ["a code for each mention", `words\tlabel\n${rows((name, at) => `${name}\tK${at}.9`)}`],
])("a file in no known format gets one error that says so: %s", async ([, file]) => {
  const { problems } = await score(file, file);
  expect(problems).toMatchObject([{ code: "unread-format", message: expect.stringMatching(/^no format fits/) }]);
});

test.for([
  ["numeric-tags", rows((name, at) => `${name} ${at}`)],
  ["no-prefix", rows((name) => `${name} PER`)],
  ["bad-tag", rows((name) => `${name} B_PER`)],
  ["bad-tag", `Eve "S-PER"\n${rows((name) => `${name} "0"`)}`],
  ["blind-gold", rows((name) => name)],
])("tokens keep their own error: %s", async ([code, file]) => {
  expect((await score(file, file)).problems.map((problem) => problem.code)).toContain(code);
});

test.for([
  ["with offsets", "doc,start,end,label\n", (name, at) => `d${at},0,${name.length},NAME`],
  ["without", "doc,sentence,mention,label\n", (name, at) => `d${at},${name} was there,${name},NAME`],
])("the table that the error proposes is read: %s", async ([, names, row]) => {
  const gold = names + rows(row);
  expect((await totalOf(gold, gold.replace("NAME", "OTHER"))).fine.micro).toMatchObject(counts(6, 6, 5));
});

test.for([
  ["lists", NAMES.map((name, at) => [`${500 + at}`, at % 2, name, `${name}_(page)`])],
  ["objects", NAMES.map((entity, at) => ({ entity, truth: at % 3 ? "PER" : "LOC", guess: at % 2 ? "PER" : "LOC" }))],
])("a gold of strings with no offsets and no text is refused for that: %s", async ([, records]) => {
  const { problems } = await score(JSON.stringify(records), JSON.stringify(records));
  expect(problems[0].message).toMatch(/^the entities have neither offsets nor a text/);
});
