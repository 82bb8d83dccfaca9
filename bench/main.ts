import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { type Flags, settingOf } from "./setting.js";
import { isMet, line, withRow } from "./table.js";
import { audit } from "./tables/audit.js";
import { beside } from "./tables/beside.js";
import { curve } from "./tables/curve.js";
import { formats } from "./tables/formats.js";
import { growth } from "./tables/growth.js";
import { interfaces } from "./tables/interfaces.js";
import { bundles, costs } from "./tables/lambda.js";
import { peers, python } from "./tables/peers.js";
import { refusals } from "./tables/refusals.js";
import { scoring, shapes } from "./tables/scoring.js";
import { service } from "./tables/service.js";

const PAGE = "docs/performance.md";
const TABLES = [
  formats,
  curve,
  scoring,
  beside,
  interfaces,
  peers,
  python,
  growth,
  audit,
  shapes,
  refusals,
  service,
  bundles,
  costs,
];

// `growth` stands for growth-conll, growth-clusters and the rest.
const names = TABLES.flatMap(({ rows }) => rows.flatMap(({ name }) => [name.split("-")[0], name]));
const program = new Command("npm run bench --")
  .description(`Measures the tables of ${PAGE}.`)
  .addArgument(new Argument("[rows...]", "the rows to run, or else all").choices([...new Set(names)]))
  .option("--write", `put the figures into ${PAGE}`)
  .option("--quick", "measure once, in place of taking a median")
  .option("--conformance <folder>", "the real files", process.env.CONFORMANCE_DIR ?? "../shared/conformance")
  .option("--release <folder>", "a build of the last release, as .ci/install-release makes it", ".cache/release")
  .option("--python <path>", "a Python with seqeval (default: one from conda-forge, in .cache)")
  .option("--no-seqeval", "leave seqeval out")
  .option("--perl-scorer <path>", "CRAFT's scorer.pl")
  .option("--corefud-scorer <path>", "corefud-scorer.py, which python3 on the PATH must be able to run")
  .parse();
const flags = program.opts<Flags & { write?: boolean; conformance: string }>();
const isChosen = (name: string): boolean =>
  program.args.length === 0 || program.args.includes(name) || program.args.includes(name.split("-")[0]);

const scratch = mkdtempSync(join(tmpdir(), "spantally-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true })).on("SIGINT", () => process.exit(130));
const conformance = existsSync(flags.conformance) ? flags.conformance : undefined;
const release = existsSync(`${flags.release}/dist`) ? flags.release : undefined;
const setting = settingOf({ ...flags, conformance, release }, scratch);

function editPage(edit: (page: string) => string): void {
  if (flags.write) writeFileSync(PAGE, edit(readFileSync(PAGE, "utf8")));
}

const inputs = conformance ? "the conformance files" : "generated inputs";
const machine = `Measured with Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0].model}, with ${inputs}.`;
console.log(machine);
editPage((page) => page.replace(/^Measured with .*/m, machine));

const verdicts: string[] = [];
for (const { columns, rows } of TABLES) {
  const chosen = rows.filter(({ name }) => isChosen(name));
  if (chosen.length > 0) console.log(`\n${line(columns)}\n${line(columns.map(() => "---"))}`);
  for (const { name, title, run } of chosen) {
    const result = await run(setting);
    console.log(line([title, ...(result?.cells ?? ["not measured"])]));
    if (result) editPage((page) => withRow(page, columns, [title, ...result.cells]));
    for (const target of result?.targets ?? []) {
      const [what, value, bound, limit] = target;
      verdicts.push(`${isMet(target) ? "met   " : "MISSED"} ${name}: ${value.toFixed(2)} ${what} (${bound} ${limit})`);
    }
  }
}
if (verdicts.length > 0) console.log(`\nTargets:\n${verdicts.join("\n")}`);
