import { once } from "node:events";
import type { Command } from "commander";
import { ERROR_FIELDS, type ErrorRow, errorRows } from "../../shared/evaluation/errors/rows.js";
import { csvLine } from "../../shared/render/csv.js";
import { jsonText } from "../../shared/render/index.js";
import type { Collector } from "../../shared/tasks/judged.js";
import { localInputs } from "../local-inputs.js";
import { scoreLocalRun } from "../local-run.js";
import { FILES, type Flags, PREDICTIONS, runIn, scoringCommand } from "./scoring-command.js";

const WRITERS = {
  jsonl: { header: "", line: (row: ErrorRow) => jsonText(row, 0) },
  csv: {
    header: csvLine([...ERROR_FIELDS]),
    line: (row: ErrorRow) => csvLine(ERROR_FIELDS.map((field) => row[field] ?? "")),
  },
};
const CHUNK_CHARACTERS = 2 ** 16;

export function addErrorsCommand(program: Command): void {
  const description = "list every error, with its kind, place, labels and context";
  scoringCommand(program, { name: "errors", description, formats: Object.keys(WRITERS) }, listErrors)
    .argument("<gold>", FILES)
    .argument("[predictions]", PREDICTIONS);
}

/** Nothing is printed until all parts have passed, so that a list is never cut short. */
async function listErrors(args: string[], flags: Flags): Promise<void> {
  const { header, line } = WRITERS[flags.format as keyof typeof WRITERS];
  const byPart = new Map<string, Buffer[]>();
  const newCollector = (): Collector => {
    const chunks: Buffer[] = [];
    let [first, text] = ["", ""];
    return {
      add(unit) {
        first ||= unit.part;
        text += errorRows(unit).map(line).join("");
        if (text.length < CHUNK_CHARACTERS) return;
        chunks.push(Buffer.from(text));
        text = "";
      },
      keep: () => void byPart.set(first, [...chunks, Buffer.from(text)]),
    };
  };
  const run = await runIn(args, flags);
  const inputs = { ...(await localInputs(run.gold, run.options)), skipInterval: true, skipMisses: true };
  const { evidence } = await scoreLocalRun(run, { ...inputs, newCollector });
  if (evidence === null) return;
  for (const chunk of [header, ...[...byPart.keys()].sort().flatMap((part) => byPart.get(part) ?? [])]) {
    // `| head` closes the pipe, which is no fault.
    if (!process.stdout.write(chunk) && !(await once(process.stdout, "drain").catch(() => undefined))) return;
  }
}
