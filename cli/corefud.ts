#!/usr/bin/env node
import { Command, Option } from "commander";
import { evaluate } from "../shared/evaluation/evaluate.js";
import { corefud } from "../shared/tasks/coref/corefud/index.js";
import { MATCHINGS, type Matching } from "../shared/tasks/coref/corefud/match/pairs.js";
import {
  OFFICIAL_METRICS,
  type OfficialMetric,
  officialOutput,
} from "../shared/tasks/coref/corefud/official-output.js";
import { ZERO_MATCHINGS } from "../shared/tasks/coref/corefud/options.js";
import type { CorefudScores } from "../shared/tasks/coref/corefud/schema.js";
import { localFiles } from "./local-files.js";
import { runProgram } from "./program.js";
import { reportProblems } from "./stand-in.js";

type Flags = {
  metrics: (OfficialMetric | "all")[];
  keepSingletons?: boolean;
  match: Matching;
  exactMatch?: boolean;
  zeroMatchMethod: (typeof ZERO_MATCHINGS)[number];
};

const oneOf = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices).default(choices[0]);

function fail(message: string): void {
  process.stderr.write(`error: ${message}\n`);
  process.exitCode = 1;
}

const program: Command = new Command("spantally-corefud")
  .description("Takes the arguments of corefud-scorer.py, and prints its layout.")
  .argument("<key>", "the gold, in CoNLL-U")
  .argument("<response>", "the predictions")
  .addOption(oneOf("-m, --metrics <metric...>", "the metrics to print", ["all", ...OFFICIAL_METRICS]).default(["all"]))
  .option("-s, --keep-singletons", "score the entities of one mention too")
  .addOption(oneOf("-a, --match <matching>", "how mentions are matched", MATCHINGS))
  .option("-x, --exact-match", "match exactly, whatever --match says")
  .addOption(oneOf("-z, --zero-match-method <method>", "match zeros by dependencies or by position", ZERO_MATCHINGS))
  .exitOverride()
  .action(async (key: string, response: string, flags: Flags) => {
    const { keepSingletons = false, zeroMatchMethod: zeros } = flags;
    const inputs = { gold: await localFiles(key), predictions: await localFiles(response) };
    const { report } = await evaluate({
      ...inputs,
      options: { task: corefud.name, keepSingletons, zeros },
      keepDoubts: true,
    });
    if (report.signature !== "" && report.rules !== corefud.rules) {
      return fail("the key is not CoNLL-U. Score it with spantally score or spantally-scorer.");
    }
    reportProblems(report.problems);
    if (report.rules !== corefud.rules || report.total === null) {
      process.exitCode = 1;
      return;
    }
    // This layout has no room for a mean, and pooled counts would be taken for it.
    if (Object.keys(report.parts).length + report.missing.length > 1) {
      return fail("the key holds several datasets. Give one file, or get their table and mean from spantally score.");
    }
    const matching = flags.exactMatch ? "exact" : flags.match;
    const scores = (report.total as CorefudScores)[matching];
    if (!scores)
      return fail("the response is in a format without heads. Give it as CoNLL-U, or use -a partial or -a exact.");
    const chosen = flags.metrics.filter((metric) => metric !== "all");
    const metrics = chosen.length < flags.metrics.length ? OFFICIAL_METRICS : chosen;
    process.stdout.write(officialOutput(scores, { matching, metrics, keepSingletons, zeros }));
  });

void runProgram(program);
