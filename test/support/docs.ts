import { execFile } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import manifest from "../../package.json" with { type: "json" };
import { scratchFolder } from "./command.js";

/** The manual of the package in this folder. */
export const pagesOf = (folder) =>
  ["README.md", ...readdirSync(join(folder, "docs")).map((name) => `docs/${name}`)]
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

/** The contents of the code blocks that open with these words. */
export const blocksOf = (pages, kind) =>
  pages
    .flatMap((page) => [...readFileSync(page, "utf8").matchAll(new RegExp(`^\`{3}${kind}\n(.*?)^\`{3}`, "gms"))])
    .map(([, text]) => text);

/** Each command of the `console` blocks, with the lines that it is shown to print. */
export const consoleExamplesOf = (pages) =>
  blocksOf(pages, "console").flatMap((block) => block.split(/^\$ /m).slice(1));

/** Runs a program with this build's commands on the PATH, and gives what it prints. It throws if the program fails. */
export async function runExample(program, args, env = {}, cwd = undefined) {
  const bin = scratchFolder();
  for (const [name, path] of Object.entries(manifest.bin)) symlinkSync(resolve(path), join(bin, name));
  const options = { cwd, env: { ...process.env, ...env, PATH: bin + delimiter + process.env.PATH } };
  return (await promisify(execFile)(program, args, options)).stdout;
}
