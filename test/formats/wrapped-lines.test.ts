import { expect, test } from "vitest";
import { blindGold } from "../../shared/evaluation/blind.js";
import { score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";

const TAGGED = "<PER>Ada</PER> left the <ORG>Lund\nUniversity</ORG> today\n<PER>Bo</PER> stayed\n";
const SHORTER = TAGGED.replace("Lund\nUniversity</ORG>", "Lund</ORG>\nUniversity");

test.for([
  ["the gold", TAGGED, SHORTER],
  ["the predictions", SHORTER, TAGGED],
])("an entity over the end of a line is refused in %s", async ([, gold, predictions]) => {
  const { problems } = await score(gold, predictions);
  expect(problems[0]).toMatchObject({ severity: "error", code: "wrapped-entity", line: 1 });
});

test.for([
  ["a whole entity of the kind between them", "<PER>Ada left\n<PER>Bo</PER> stayed\nCy</PER> came\n"],
  ["a blank line between them", "<PER>Bo</PER> saw <PER>Ada\n\nCy</PER> came\n"],
  ["lines of their own", "<doc>\n<PER>Bo</PER> stayed\n</doc>\n"],
  ["the name of a paragraph", "<p><PER>Bo</PER> stayed\nat home</p>\n"],
])("two tags with %s are no entity", async ([, text]) => {
  const { status, total } = await score(text, text);
  expect([status, total.fine.micro.recall]).toEqual(["scored", 1]);
});

test("GPT-NER's marks are entities without a label", async () => {
  const { total } = await score("Ada B-PER\nByron I-PER\nleft O\nLund B-LOC\n", "@@Ada Byron## @@left## Lund\n");
  expect(total.boundaries).toMatchObject({ gold: 2, predicted: 2, correct: 1 });
});

test("a mark of GPT-NER without its partner is not handed out in a contest", async () => {
  const blind = (text) => blindGold({ gold: [memoryFile("en.txt", text)] });
  expect((await blind("@@Ada## left @@Lund today\n")).problems).toMatchObject([{ code: "doubtful-word" }]);
  expect(JSON.stringify(await blind("@@Ada## left @@Lund## today\n"))).not.toMatch(/@@|doubtful/);
});
