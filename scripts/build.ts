import { chmod, cp, rm, writeFile } from "node:fs/promises";
import { type BuildOptions, build } from "esbuild";
import { FOR_NODE } from "./bundling.js";
import { BINARIES, COMMAND_BUNDLES } from "./command-bundles.js";
import { compileKernels } from "./compile-kernels.js";
import { licencesOf } from "./licences.js";

const FUNCTIONS = ["intake", "score", "dead-letter", "api"];

const bundles: BuildOptions[] = [
  ...COMMAND_BUNDLES,
  {
    ...FOR_NODE,
    entryPoints: { index: "shared/index.ts" },
    outdir: "dist/library",
    splitting: true,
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
await writeFile("dist/cli/package.json", JSON.stringify({ type: "commonjs" }));
for (const name of BINARIES) await chmod(`dist/cli/${name}.js`, 0o755);
