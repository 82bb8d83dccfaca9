import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { columns, counts, jsonLines, tags, totalOf } from "../ner/support.js";

const GOLD = columns(tags("B-PER I-PER O B-LOC / O B-WORK_OF_ART B-LOC B-LOC"));
const FOUND = tags("B_PER I_PER O O / O B_WORK_OF_ART B_LOC B_LOC");
const lines = (write) => FOUND.map((own) => `${write(own)}\n`).join("");

test.for([
  ["columns", columns(FOUND)],
  ["the first column", columns(FOUND, (tag, at) => `${tag} w${at}`)],
  ["lines of tags", lines((own) => own.join(" "))],
  ["inline tags", lines((own) => own.map((tag, at) => `w${at}/${tag}`).join(" "))],
  ["lists", jsonLines(FOUND)],
  ["a string under any key", jsonLines(FOUND.map((own) => ({ found: own.join(",") })))],
  ["CoNLL-U", columns(FOUND, (tag, at) => `${at + 1}\tw${at}${"\t_".repeat(7)}\tNER=${tag}`)],
])("B_PER is B-PER in %s", async ([, file]) => {
  expect((await totalOf(GOLD, file)).fine.micro).toMatchObject(counts(5, 4, 4));
});

test.for(["B_PER E_PER O O", "B_PER I-PER O O", "B-PER I_PER O O"])("%s is refused", async (own) => {
  const { problems } = await score([tags("B-PER I-PER O O")[0]], columns(tags(own)));
  expect(problems[0]).toMatchObject({ code: "bad-tag", message: expect.stringContaining("hyphen") });
});
