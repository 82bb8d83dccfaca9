import { chmod, cp, rm, writeFile } from "node:fs/promises";
import { type BuildOptions, build } from "esbuild";
import { FOR_NODE } from "./bundling.js";
import { compileKernels } from "./compile-kernels.js";
import { licencesOf } from "./licences.js";

const FUNCTIONS = ["intake", "score", "dead-letter", "api"];
const OTHER_COMMANDS = ["conlleval", "corefud", "scorer"];
const NOT_BUNDLED = ["dynalite", "level", "piscina"];

/** Each command loads only its own chunks, so that scoring never loads the SDK. */
const FOR_COMMANDS: BuildOptions = {
  ...FOR_NODE,
  outdir: "dist/cli",
  splitting: true,
  minify: true,
  external: NOT_BUNDLED,
};

const bundles: BuildOptions[] = [
  {
    ...FOR_NODE,
    entryPoints: ["cli/spantally.ts"],
    outdir: "dist/cli",
    external: ["./all-commands.js", "./score-alone.js"],
    banner: {},
  },
  {
    ...FOR_COMMANDS,
    entryPoints: ["cli/score-alone.ts"],
    chunkNames: "score-[hash]",
    external: [...NOT_BUNDLED, "./svg-file.js"],
  },
  {
    ...FOR_COMMANDS,
    entryPoints: {
      ...Object.fromEntries(
        [...OTHER_COMMANDS, "all-commands", "part-worker", "svg-file"].map((name) => [name, `cli/${name}.ts`]),
      ),
      "job-worker": "cli/embedded/job-worker.ts",
    },
  },
  {
    ...FOR_NODE,
    entryPoints: { index: "shared/index.ts" },
    outdir: "dist/library",
    splitting: true,
    external: ["zod"],
  },
  {
    ...FOR_NODE,
    entryPoints: { index: "infra/index.ts", app: "infra/app.ts" },
    outdir: "dist/infra",
    packages: "external",
  },
  {
    ...FOR_NODE,
    entryPoints: Object.fromEntries(FUNCTIONS.map((name) => [`${name}/index`, `functions/${name}.ts`])),
    outdir: "dist/functions",
    outExtension: { ".js": ".mjs" },
    minify: true,
    keepNames: true,
  },
  {
    entryPoints: ["web/app.ts", "web/app.css"],
    outdir: "dist/web",
    bundle: true,
    minify: true,
    target: "es2022",
    // The page takes each task's words and tables, and never loads its scorer.
    external: ["*/scorer.js"],
    logLevel: "warning",
  },
];

compileKernels();
for (const { outdir } of bundles) await rm(String(outdir), { recursive: true, force: true });
const results = await Promise.all(bundles.map((options) => build({ ...options, metafile: true })));
await writeFile("dist/LICENSES.txt", licencesOf(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
await cp("web/index.html", "dist/web/index.html");
await cp("dist/web", "dist/functions/api/web", { recursive: true });
for (const name of ["spantally", ...OTHER_COMMANDS]) await chmod(`dist/cli/${name}.js`, 0o755);
