import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { startServer } from "../support/server.js";

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
const pinned = (name) => `${name}@${manifest.devDependencies[name]}`;

function tarball(folder) {
  run(".", "npm", "pack", "--pack-destination", folder);
  return join(folder, `spantally-${manifest.version}.tgz`);
}

/** A repository of the files as they are now, committed or not. */
function gitUrl(folder) {
  const repository = join(folder, "repository");
  cpSync(".", repository, {
    recursive: true,
    filter: (path) => !/^(node_modules|\.(git|cache|spantally))$/.test(path),
  });
  const git = (...args) => run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args);
  git("init");
  git("add", ".");
  git("commit", "--no-gpg-sign", "--message", "All files");
  return `git+${pathToFileURL(repository)}`;
}

const USER_CODE = `
import { App, Stack } from "aws-cdk-lib";
import * as library from "spantally";
import * as cdk from "spantally/cdk";

const report: library.Report = await library.score([["B-X", "B-Y"]], [["B-X", "O"]], { decode: "strict" });
// @ts-expect-error: a report's scores are typed by its task
report.total?.fine;
const f1: number | undefined = report.task === "ner" ? report.total?.fine?.macro.f1 : undefined;

const app = new App({ outdir: "cdk.out" });
new cdk.Spantally(new Stack(app, "own"), "Scores", { workerConcurrency: 2 });
app.synth();
console.log(JSON.stringify([f1, Object.keys(library), Object.keys(cdk)]));
`;

describe.for([
  ["a tarball", tarball],
  ["a git URL", gitUrl],
])("installed from %s in an empty folder", ([, source]) => {
  const folder = mkdtempSync(join(tmpdir(), "spantally-install-"));
  const install = (...specs) => run(folder, "npm", "install", "--no-audit", "--no-fund", ...specs);
  beforeAll(() => {
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    install(source(folder));
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test("it is small, without CDK or the SDK", () => {
    const paths = readdirSync(join(folder, "node_modules"), { recursive: true });
    expect(paths.filter((path) => /^(aws-cdk|@aws)/.test(path))).toEqual([]);
    const sizes = paths
      .map((path) => statSync(join(folder, "node_modules", path)))
      .map((one) => (one.isFile() ? one.size : 0));
    expect(sizes.reduce((total, size) => total + size)).toBeLessThan(36 * 2 ** 20);
  });

  test("the commands score", () => {
    const [gold, predictions] = ["gold", "runs/resolver"].map(
      (path) => `node_modules/spantally/examples/coref/${path}`,
    );
    expect(run(folder, "node_modules/.bin/spantally", "score", gold, predictions)).toContain("CoNLL F1 79.03");
    expect(run(folder, "node_modules/.bin/spantally-scorer", "muc", gold, predictions)).toContain(
      "Coreference: Recall",
    );
    expect(run(folder, "node_modules/.bin/spantally-conlleval", "--help")).toContain("-d <pattern>");
    expect(run(folder, "node_modules/.bin/spantally-corefud", "--help")).toContain("Usage: spantally-corefud");
  });

  test("serve runs the main job, with its page", async () => {
    const server = await startServer({ samples: true, command: join(folder, "node_modules/.bin/spantally") });
    onTestFinished(() => server.stop());
    expect((await server.waitForRun("sample-ner", "with-kb")).headline.value).toBeGreaterThan(0.9);
    for (const path of ["/", "/app.js", "/app.css"]) expect((await server.request(path)).status).toBe(200);
  });

  test("the library has its types, the construct synthesizes, and nothing else is exported", () => {
    install(...["aws-cdk-lib", "constructs", "@types/node"].map(pinned));
    writeFileSync(join(folder, "user.ts"), USER_CODE);
    const flags = ["--strict", "--module", "nodenext", "--target", "es2023", "--types", "node"];
    run(folder, resolve("node_modules/.bin/tsc"), ...flags, "user.ts");
    expect(JSON.parse(run(folder, process.execPath, "user.js"))).toEqual([
      0.5,
      ["agree", "audit", "compare", "correct", "score", "show", "thresholds", "validate"],
      ["Spantally"],
    ]);
    expect(readFileSync(join(folder, "cdk.out/own.template.json"), "utf8").match(/nodejs24\.x/g)).toHaveLength(4);
  });
});
