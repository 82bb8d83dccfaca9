#!/usr/bin/env node
import { Command, InvalidArgumentError } from "commander";
import { unpack } from "../shared/inputs/gzip.js";
import { renderProblems } from "../shared/render/terminal.js";
import { countMerged } from "../shared/tasks/ner/stand-ins/conlleval.js";
import { Problems } from "../shared/text/problems.js";
import { conllevalLayout } from "./conlleval-layout.js";
import { localFiles } from "./local-files.js";
import { runProgram } from "./program.js";

function parseDelimiter(pattern: string): RegExp {
  try {
    // As a pattern, a lone bar would split every character from the next.
    return new RegExp(pattern === "|" ? "\\|" : pattern);
  } catch {
    throw new InvalidArgumentError("It must be a regular expression.");
  }
}

const program = new Command("spantally-conlleval")
  .description("Reads `word gold prediction` rows from standard input, and prints what conlleval.pl prints.")
  .option("-d <pattern>", "the delimiter between fields (default: spaces and tabs)", parseDelimiter)
  .option("-o <tag>", "the tag outside entities", "O")
  .option("-r", "tags have no prefixes, and each is an entity of one token")
  .option("-l", "print the rows of a LaTeX table")
  .exitOverride()
  .action(async ({ d, o, r = false, l = false }: { d?: RegExp; o: string; r?: boolean; l?: boolean }) => {
    const problems = new Problems();
    const [input] = await localFiles("-");
    const counts = await problems.step((own) => countMerged(unpack(input), { delimiter: d, outside: o, raw: r }, own));
    process.stderr.write(renderProblems(problems.list()));
    if (counts === undefined) process.exitCode = 1;
    else process.stdout.write(conllevalLayout(counts, l));
  });
void runProgram(program);
