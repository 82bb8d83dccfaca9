// A program that scores two files with the library.
import { readFileSync } from "node:fs";
import { score } from "../dist/library/index.js";

const report = await score(...process.argv.slice(2).map((path) => readFileSync(path)));
if (report.status !== "scored") process.exit(1);
