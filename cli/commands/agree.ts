import { type Command, Option } from "commander";
import { agree } from "../../shared/evaluation/agree/agree.js";
import type { Annotator } from "../../shared/evaluation/agree/annotators.js";
import { AGREEMENT_LISTS, type AgreementList, renderAgreement } from "../../shared/render/agreement.js";
import { FORMATS, renderProblems } from "../../shared/render/index.js";
import { quote } from "../../shared/text/problems.js";
import { localFiles } from "../local-files.js";
import { localExtras, UsageError } from "../local-inputs.js";
import { nameRuns } from "../run-names.js";
import { limitIn, noteCut, topOption } from "./long-lists.js";
import { FILES, type Flags, optionsIn, scoringCommand } from "./scoring-command.js";

export function addAgreeCommand(program: Command): void {
  const description = "measure how far annotators agree, and list where they do not";
  scoringCommand(program, { name: "agree", description, formats: FORMATS }, measure)
    .argument("<first>", `one annotator's work: ${FILES}`)
    .argument("<others...>", "the others', in any formats; NAME=PATH gives a name")
    .addOption(topOption())
    .addOption(new Option("--list <list>", "the one that csv holds (default: disagreements)").choices(AGREEMENT_LISTS));
}

async function measure(args: string[], flags: Flags<{ top?: number; list?: AgreementList }>): Promise<void> {
  const { format, list = "disagreements" } = flags;
  const named = await nameRuns(args);
  const options = await optionsIn(flags, named[0].path);
  const annotators: Annotator[] = [];
  for (const { name: own, label: name = own, path } of named) {
    if (annotators.some((other) => other.name === name))
      throw new UsageError(`two annotators have the name ${quote(name)}. Give each one file or folder, as NAME=PATH.`);
    annotators.push({ name, files: await localFiles(path) });
  }
  const found = await agree({ annotators, options, extras: await localExtras(options) }, { limit: limitIn(flags) });
  process.stderr.write(renderProblems(found.problems));
  process.exitCode = found.status === "invalid" ? 1 : 0;
  if (found.status === "invalid") return;
  process.stdout.write(renderAgreement(found, format, list));
  noteCut(list === "units" ? found.byUnit : list === "disagreements" ? found.disagreements : undefined, flags);
}
