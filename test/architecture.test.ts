import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

/** From the top down. A folder may import from itself and from the rows below it. */
const LAYERS = [
  ["cli", "infra", "web"],
  ["functions"],
  ["shared/service", "shared/index.ts"],
  ["shared/storage", "shared/render"],
  ["shared/evaluation"],
  ["shared/tasks"],
  ["shared/inputs", "shared/statistics"],
  ["shared/kernels", "shared/spans"],
  ["shared/text"],
];

/** All of Node that the scorers may use: nothing that reaches a file, the network or the process. */
const PURE_MODULE = /^node:(buffer|crypto|events|path\/posix|querystring|stream|string_decoder|util|vm|zlib)\b/;

const sources = new Map(
  ["cli", "functions", "infra", "shared", "web"]
    .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => join(top, name)))
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => [path, readFileSync(path, "utf8").replace(/^\s*(\/\/|\/\*|\*).*/gm, "")]),
);
const files = [...sources.keys()];

/** Imports of types, exports from other files and `import()` all count. */
const specifiersIn = (code) => [...code.matchAll(/(?:\bfrom |^import |\bimport\()"([^"\s]+)"/gm)].map(([, to]) => to);

function importsOf(file) {
  const paths = specifiersIn(sources.get(file)).filter((to) => to.startsWith(".") && to.endsWith(".js"));
  return paths.map((to) => join(dirname(file), to).slice(0, -3)).map((stem) => stem + endingOf(stem));
}
const endingOf = (stem) => (sources.has(`${stem}.tsx`) ? ".tsx" : ".ts");

const folderOf = (file) => LAYERS.flat().find((folder) => file === folder || file.startsWith(`${folder}/`));
const depthOf = (file) => LAYERS.findIndex((layer) => layer.includes(folderOf(file)));
const pointsDown = (from, to) => folderOf(from) === folderOf(to) || depthOf(from) < depthOf(to);

function circlesIn(starts, next) {
  const [circles, done] = [[], new Set()];
  function visit(file, path) {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    else if (!done.has(file)) {
      for (const to of new Set(next(file))) visit(to, [...path, file]);
      done.add(file);
    }
  }
  for (const file of starts) visit(file, []);
  return circles;
}

/** A comparison with a task's name, a default of one, or a table with an entry for each. */
const branchesOnTask = (code) =>
  /(?:[=!]==|\?\?|\bcase) "(?:ner|coref|corefud)"/.test(code) ||
  (/\bner[:,] /.test(code) && /\bcoref[:,} ]/.test(code));

test("every file belongs to a layer", () => expect(files.filter((file) => !folderOf(file))).toEqual([]));

test("imports point one way", () => {
  const upward = (from) => importsOf(from).flatMap((to) => (pointsDown(from, to) ? [] : [`${from} → ${to}`]));
  expect(files.flatMap(upward)).toEqual([]);
});

test("no imports go round in a circle", () => expect(circlesIn(files, importsOf)).toEqual([]));

test("inside a task too, folders import in one direction", () => {
  const inTasks = files.filter((file) => /^shared\/tasks\/[^/]+\//.test(file));
  // A file at the top of a task stands for itself.
  const nodeOf = (file) => (/^shared\/tasks\/[^/]+$/.test(dirname(file)) ? file : dirname(file));
  const foldersImportedBy = (folder) =>
    inTasks
      .filter((file) => nodeOf(file) === folder)
      .flatMap(importsOf)
      .filter((to) => inTasks.includes(to) && nodeOf(to) !== folder)
      .map(nodeOf);
  expect(foldersImportedBy("shared/tasks/ner/align")).toContain("shared/tasks/ner/plan");
  expect(circlesIn(inTasks.map(nodeOf), foldersImportedBy)).toEqual([]);
});

test("the scorers know no AWS, file system or process", () => {
  const scorers = files.filter((file) => /^shared\/(?!service\/|storage\/)/.test(file));
  const isImpure = (to) => /^(node:|@aws|@middy|aws-)/.test(to) && !PURE_MODULE.test(to);
  const uses = (code) => [...specifiersIn(code).filter(isImpure), ...(code.match(/\b(process|console)\.\w+/g) ?? [])];
  expect(scorers.flatMap((file) => uses(sources.get(file)).map((use) => `${file}: ${use}`))).toEqual([]);
});

test("at most four files outside shared/tasks branch on a task's name", () => {
  const branching = files.filter((file) => !file.startsWith("shared/tasks/") && branchesOnTask(sources.get(file)));
  expect(branching.length, branching.join(" ")).toBeLessThanOrEqual(4);
});

test("these checks find what they look for", () => {
  const code = 'import type { A } from "./a.js";\nimport "b";\nexport * from "c";\nawait import("d");';
  expect(specifiersIn(code)).toEqual(["./a.js", "b", "c", "d"]);
  expect(importsOf("shared/index.ts")).toContain("shared/evaluation/evaluate.ts");
  expect(pointsDown("shared/tasks/a.ts", "shared/evaluation/b.ts")).toBe(false);
  expect(pointsDown("shared/render/a.ts", "shared/storage/b.ts")).toBe(false);
  expect(circlesIn(["a"], (file) => ({ a: ["b"], b: ["c"], c: ["b"] })[file])).toEqual(["b → c → b"]);
  const branches = ['task !== "ner"', 'case "coref":', "({ ner: 1, coref: 2 })[task]", '{ task: "coref" }'];
  expect(branches.map(branchesOnTask)).toEqual([true, true, true, false]);
});
