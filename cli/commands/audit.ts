import { existsSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Command, Option } from "commander";
import { type AuditInputs, audit, type Choice } from "../../shared/evaluation/audit/audit.js";
import { correctGold } from "../../shared/evaluation/audit/correct.js";
import { effectsOf } from "../../shared/evaluation/audit/effects.js";
import type { Audit } from "../../shared/evaluation/audit/schema.js";
import { SUSPECT_ID } from "../../shared/evaluation/audit/suspects.js";
import { AUDIT_LISTS, type AuditList, renderAudit } from "../../shared/render/audit.js";
import { renderCorrections } from "../../shared/render/corrections.js";
import { FORMATS, renderProblems, terminalText } from "../../shared/render/index.js";
import { placeCell } from "../../shared/render/review-cells.js";
import { localFiles } from "../local-files.js";
import { localInputs, UsageError } from "../local-inputs.js";
import { nameRuns } from "../run-names.js";
import { bytesOf, type LocalRun, startPool, workersFor } from "../threads.js";
import { writeCorrected } from "./corrected-gold.js";
import { limitIn, noteCut, parseCount, topOption } from "./long-lists.js";
import { FILES, type Flags, optionsIn, scoringCommand } from "./scoring-command.js";

type AuditFlags = Flags<{ minVotes?: number; top?: number; list?: AuditList; accept?: string; output?: string }>;

/** A worker is sent its next run before it is done, since this thread may then be too busy to send it. */
const RUNS_AT_A_WORKER = 2;
/** Each takes some 80 MB. */
const MAX_WORKERS = 2;
const NOT_FOUND = "no run has it against this gold. Give the gold, runs and options that it was listed with.";

export function addAuditCommand(program: Command): void {
  const description = "list what the runs agree on against the gold, and correct it";
  scoringCommand(program, { name: "audit", description, formats: FORMATS }, auditGold)
    .argument("<gold>", FILES)
    .argument("[runs...]", "their predictions; kb-seed1 and kb-seed2 vote once, and so do team=PATH1 and team=PATH2")
    .option("--min-votes <n>", "leave out the suspects with fewer votes", parseCount)
    .addOption(topOption())
    .addOption(new Option("--list <list>", "the one that csv holds (default: suspects)").choices(AUDIT_LISTS))
    .option("--accept <file>", "show what would change if the suspects whose ids stand in this file were corrected")
    .option(
      "--output <path>",
      "with --accept: write the corrected gold to this new file or, for several files, folder",
    );
}

async function auditGold([gold, ...args]: string[], flags: AuditFlags): Promise<void> {
  const { format, minVotes, list = "suspects", accept, output } = flags;
  if (output !== undefined && accept === undefined)
    throw new UsageError("--output needs --accept, to say what to correct.");
  if (output !== undefined && existsSync(output))
    throw new UsageError(`${output} is there already. Give --output a new name.`);
  const options = await optionsIn(flags, gold);
  if (list === "training" && options.train === undefined) throw new UsageError("--list training needs --train.");
  const named = args.length > 0 ? await nameRuns(args) : [];
  const inputs: AuditInputs = { ...(await localInputs(gold, options)), runs: [] };
  for (const { name, group, path } of named)
    inputs.runs.push({ name, voter: group, predictions: await localFiles(path) });
  const ids = accept === undefined ? undefined : await idsIn(accept);
  const local = named.map(({ path }) => ({ gold, predictions: path, options }));
  const found = await auditInThreads(inputs, local, { minVotes, ids, limit: limitIn(flags) });
  process.stderr.write(renderProblems(found.problems));
  process.exitCode = found.status === "invalid" ? 1 : 0;
  if (found.status === "invalid") return;
  if (ids !== undefined) return correct(inputs, found, ids, gold, flags);
  process.stdout.write(renderAudit(found, format, list));
  const { suspects, total, inconsistencies, inTraining } = found;
  noteCut({ suspects: { rows: suspects, total }, inconsistencies, training: inTraining }[list], flags);
}

async function auditInThreads(inputs: AuditInputs, runs: LocalRun[], choice: Choice): Promise<Audit> {
  const workers = Math.min(workersFor(runs, runs.length * bytesOf(inputs.gold), runs.length), MAX_WORKERS);
  if (workers === 0) return audit(inputs, choice);
  const pool = await startPool("audit-worker", runs, workers, RUNS_AT_A_WORKER);
  try {
    return await audit(
      { ...inputs, lanes: Array(workers * RUNS_AT_A_WORKER).fill((run: number) => pool.run(run)) },
      choice,
    );
  } finally {
    void pool.destroy();
  }
}

/** The file may be any of the command's outputs with rows taken out, or a list of ids. */
async function idsIn(path: string): Promise<string[]> {
  const [file] = await localFiles(path);
  // A spreadsheet's UTF-16 has a zero beside each of these signs.
  const text = file ? (await buffer(file.open())).toString("latin1").replaceAll("\0", "") : "";
  const ids = [...new Set(text.match(SUSPECT_ID))];
  if (ids.length === 0)
    throw new UsageError(`${path} has no id of a suspect. Give it those to accept, as text or CSV.`);
  return ids;
}

async function correct(
  inputs: AuditInputs,
  { suspects, parts }: Audit,
  ids: string[],
  gold: string,
  { format, output }: AuditFlags,
): Promise<void> {
  const corrected = await correctGold(inputs, suspects);
  process.stderr.write(renderProblems(corrected.problems.filter(({ severity }) => severity === "error")));
  process.exitCode = 1;
  if (!corrected.valid) return;
  const byId = new Map(suspects.map((suspect) => [suspect.id, suspect]));
  const skipped = [...ids.filter((id) => !byId.has(id)).map((id) => ({ id, reason: NOT_FOUND })), ...corrected.skipped];
  for (const { id, reason } of skipped) {
    const suspect = byId.get(id);
    console.error(
      terminalText(`${id} is skipped: ${reason}${suspect ? ` (${placeCell(parts)(suspect)}: ${suspect.action})` : ""}`),
    );
  }
  process.stdout.write(
    renderCorrections({ ...corrected, skipped }, await effectsOf(inputs, corrected, inputs.runs), format),
  );
  if (output !== undefined) await writeCorrected(corrected, inputs.options, gold, output);
  if (skipped.length === 0) process.exitCode = 0;
}
