import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROUTES } from "../functions/api/route-list.js";
import { optionsSchema } from "../shared/evaluation/options.js";
import { score } from "../shared/index.js";
import { blocksOf, consoleExamplesOf, pagesOf, runExample as run } from "./support/docs.js";

const PAGES = pagesOf(".");
const textOf = (page) => readFileSync(page, "utf8");
const blocks = (kind) => blocksOf(PAGES, kind);

// In the output that a page shows, … stands for any text.
test.for(consoleExamplesOf(PAGES))("$ %s", async (example) => {
  const [command, ...lines] = example.trimEnd().split("\n");
  const pattern = lines
    .join("\n")
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\n?…\n?/g, ".*");
  expect(await run("sh", ["-c", command])).toMatch(new RegExp(`^${pattern}\n?$`, "s"));
});

test.for([
  ["ner", 5],
  ["coref", 2],
])("the formats of %s all say the same", async ([task, count]) => {
  const formats = blocks(`text ${task}`);
  expect(formats).toHaveLength(count);
  for (const format of formats)
    expect(await score(formats[0], format)).toMatchObject({ headline: { value: 1 }, problems: [] });
});

test.for(["js", "js checking"])("the library's example (%s) prints what its comments say", async (kind) => {
  const [code] = blocks(kind);
  const printed = await run(process.execPath, ["--input-type=module", "-e", code], {
    NO_COLOR: "1",
    FORCE_COLOR: undefined,
  });
  expect(printed.trim().split("\n")).toEqual(code.match(/(?<=\/\/ ).*/g));
});

test("every option and route is described", () => {
  const text = PAGES.map(textOf).join("");
  expect(Object.keys(optionsSchema.shape).filter((option) => !text.includes(`\`${option}\``))).toEqual([]);
  const ends = ROUTES.map(({ path }) => path.slice(path.lastIndexOf("/"))).filter((end) => !end.startsWith("/app."));
  expect(ends.filter((end) => !["api", "contests"].some((page) => textOf(`docs/${page}.md`).includes(end)))).toEqual(
    [],
  );
});

test.for(PAGES)("the links of %s lead somewhere", (page) => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .trim()
      .replaceAll(" ", "-");
  const broken = [...textOf(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)].filter(([, path, heading]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (heading && !textOf(target).match(/^#.*/gm).map(anchor).includes(heading));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
