import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { counts, totalOf } from "../ner/support.js";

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
