// What a command loads before it reads a byte is most of its time on a small file. So those that score are each one
// CommonJS file, which spares them Node's loader of ES modules, and leave out the packages that few runs need.
import { readFile } from "node:fs/promises";
import type { BuildOptions, Plugin } from "esbuild";
import { FOR_NODE } from "./bundling.js";

export const BINARIES = ["spantally", "conlleval", "corefud", "scorer"];
const NOT_BUNDLED = ["dynalite", "level", "piscina"];

/** Each has a file of its own. Only modules that are loaded by `import()` may use them. */
const IMPORTED_LATE = [
  "hyparquet",
  "hyparquet/src/assemble.js",
  "hyparquet/src/column.js",
  "hyparquet/src/convert.js",
  "hyparquet/src/datapage.js",
  "hyparquet/src/encoding.js",
  "hyparquet/src/schema.js",
  "hyparquet-compressors",
  "saxes",
  "yauzl",
];
/** The same for any module: such a package is loaded when a property of its default export is first read. */
const LOADED_ON_USE = ["jstat", "papaparse"];

const fileOf = (name: string): string => `packages/${name.replace(/\W/g, "-")}`;

const latePackages: Plugin = {
  name: "late-packages",
  setup(build) {
    build.onResolve({ filter: /^\w/ }, ({ path, namespace }) => {
      if (LOADED_ON_USE.includes(path) && namespace !== "on-use") return { path, namespace: "on-use" };
      const isLate = [...IMPORTED_LATE, ...LOADED_ON_USE].includes(path);
      return isLate ? { path: `./${fileOf(path)}.js`, external: true } : undefined;
    });
    build.onLoad({ filter: /./, namespace: "on-use" }, ({ path }) => ({
      contents: `let loaded; export default new Proxy({}, { get: (_, key) => (loaded ??= require("${path}"))[key] });`,
    }));
  },
};

/** In one file, `import()` would wrap each of a scorer's modules in a function, and V8 would parse them all twice. */
const scorersAtOnce: Plugin = {
  name: "scorers-at-once",
  setup(build) {
    build.onLoad({ filter: /shared[\\/]tasks[\\/].*index\.ts$/ }, async ({ path }) => {
      const [before, after] = (await readFile(path, "utf8")).split('import("./scorer.js")');
      const contents = `import * as ownScorer from "./scorer.js";${before}Promise.resolve(ownScorer)${after}`;
      return after === undefined ? undefined : { contents, loader: "ts" };
    });
  },
};

const besideModules: Plugin = {
  name: "beside-modules",
  setup(build) {
    build.onResolve({ filter: /^\.\/(all-commands|svg-file)\.js$/ }, ({ path }) => ({
      path: path.replace(/js$/, "mjs"),
      external: true,
    }));
  },
};

const IN_CLI: BuildOptions = { ...FOR_NODE, outdir: "dist/cli", minify: true, external: NOT_BUNDLED };
const AS_COMMONJS: BuildOptions = { ...IN_CLI, format: "cjs", banner: {} };

/** `dist/cli/package.json` must make the files that end in .js CommonJS. */
export const COMMAND_BUNDLES: BuildOptions[] = [
  {
    ...AS_COMMONJS,
    entryPoints: [...BINARIES, "common-commands", "part-worker", "audit-worker"].map((name) => `cli/${name}.ts`),
    external: [...NOT_BUNDLED, "./common-commands.js"],
    plugins: [latePackages, scorersAtOnce, besideModules],
    define: { "import.meta.url": "ownUrl" },
    banner: { js: '"use strict";const ownUrl=require("node:url").pathToFileURL(__filename);' },
  },
  {
    ...AS_COMMONJS,
    entryPoints: Object.fromEntries([...IMPORTED_LATE, ...LOADED_ON_USE].map((name) => [fileOf(name), name])),
  },
  {
    ...IN_CLI,
    entryPoints: {
      "all-commands": "cli/all-commands.ts",
      "svg-file": "cli/svg-file.ts",
      "job-worker": "cli/embedded/job-worker.ts",
    },
    // Each command loads only its own chunks, so that few load the SDK.
    splitting: true,
    outExtension: { ".js": ".mjs" },
  },
];
