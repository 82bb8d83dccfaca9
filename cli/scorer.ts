#!/usr/bin/env node
import { Argument, Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { evaluate, type RunInputs } from "../shared/evaluation/evaluate.js";
import type { Report } from "../shared/evaluation/schema.js";
import { terminalText } from "../shared/render/terminal.js";
import { headerKey } from "../shared/tasks/coref/model/names.js";
import type { CorefFields, CorefScores } from "../shared/tasks/coref/schema.js";
import { SCORER_METRICS, type ScorerMetric, scorerOutput } from "../shared/tasks/coref/scorer-output.js";
import { quote } from "../shared/text/problems.js";
import { localFiles } from "./local-files.js";
import { runProgram } from "./program.js";
import { reportProblems } from "./stand-in.js";

/** What `all` means to the CRAFT scorer, the version that takes the partial flag. */
const CRAFT_METRICS: ScorerMetric[] = ["muc", "bcub", "ceafe", "lea"];

/** scorer.pl takes a document without a response as empty, and scores any words and any last column of CoNLL. */
async function scoreAsItDoes(inputs: Pick<RunInputs, "gold" | "predictions">): Promise<Report> {
  const options = { task: "coref", pad: true } as const;
  const { report } = await evaluate({ ...inputs, options });
  if (report.status !== "invalid" || !report.readAs?.every(({ format }) => format === "conll")) return report;
  return (await evaluate({ ...inputs, options: { ...options, trustOffsets: true }, keepDoubts: true })).report;
}

const program: Command = new Command("spantally-scorer")
  .description("Takes the arguments of scorer.pl, with or without the partial flag, and prints its totals.")
  .usage("METRIC KEY RESPONSE [true|false] [NAME|none]")
  .addArgument(new Argument("<metric>", "the metric").choices([...SCORER_METRICS, "all"]))
  .argument("<key>", "the gold")
  .argument("<response>", "the predictions")
  .argument("[partial]", "true for partial matching, false for exact")
  .argument("[name]", "one document to score; none, the default, scores them all")
  .exitOverride()
  .action(async () => {
    const [metric, key, response, ...rest] = program.args;
    const flag = /^(true|false)$/i.test(rest[0] ?? "") ? rest.shift()?.toLowerCase() : undefined;
    if (rest.length > 1) program.error("error: the argument before the name must be true or false.");

    const inputs = { gold: await localFiles(key), predictions: await localFiles(response) };
    const report = await scoreAsItDoes(inputs);
    if (report.rules === "corefud") {
      console.error(
        "error: the key is CorefUD (CoNLL-U), which has rules of its own. Score it with spantally-corefud.",
      );
      process.exitCode = 1;
      return;
    }
    reportProblems(report.problems);
    // This layout has no room to say that parts are lacking, so a script would take a partial total for the whole.
    if (report.task !== "coref" || report.rules !== undefined || report.status !== "scored") {
      if (report.status === "partial") console.error(terminalText(`No response for ${report.missing.join(", ")}.`));
      process.exitCode = 1;
      return;
    }
    const scores = scoresOf(report, rest[0])[flag === "true" ? "partial" : "exact"];
    const all = flag === undefined ? SCORER_METRICS : CRAFT_METRICS;
    const layout = scorerOutput(scores, metric === "all" ? all : [metric as ScorerMetric]);
    process.stdout.write(`version: ${manifest.version} spantally\n${layout}`);
  });

function scoresOf({ total, documents = [] }: CorefFields, name = "none"): CorefScores {
  if (name === "none") return total as CorefScores;
  const found = documents.find((document) => headerKey(document.name) === headerKey(name.trim()));
  if (found) return found.scores;
  const message = `the key has no document ${quote(name)}. Give a name such as ${quote(documents[0].name)}, or none.`;
  return program.error(`error: ${terminalText(message)}`);
}

void runProgram(program);
