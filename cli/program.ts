import { type Command, CommanderError, type Option } from "commander";
import { terminalText } from "../shared/render/terminal.js";

export const WRONG_CALL = 2;
const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EACCES: "it may not be read",
  ELOOP: "its links go round in a circle",
  ENAMETOOLONG: "the name is too long",
};

const REPEATABLE = new WeakSet<Option>();

/** Marks a flag whose parser keeps each of its values. */
export function repeatable(option: Option): Option {
  REPEATABLE.add(option);
  return option;
}

/** Commander keeps the last value of a flag, and would drop the earlier ones without a word. */
function refuseRepeats(command: Command): void {
  for (const option of command.options) {
    if (!(option.required || option.optional) || option.variadic || REPEATABLE.has(option)) continue;
    const hasGates = option.long === "--metric" && command.options.some(({ long }) => long === "--fail-under");
    const advice = hasGates ? " To check several metrics, repeat --fail-under METRIC=PERCENT." : "";
    let times = 0;
    command.on(`option:${option.name()}`, () => {
      if (++times > 1)
        command.error(`error: ${option.long ?? option.short} takes one value, and is given twice.${advice}`);
    });
  }
  for (const subcommand of command.commands) refuseRepeats(subcommand);
}

/** Runs a command that has `exitOverride` set. A wrong call or a path that cannot be read exits with 2. */
export async function runProgram(program: Command, argv = process.argv): Promise<void> {
  // `| head` closes the pipe once it has enough.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") throw error;
    });
  }
  refuseRepeats(program);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
      return;
    }
    const { code = "", path } = error as NodeJS.ErrnoException;
    if (!(code in REASONS) || path === undefined) throw error;
    process.stderr.write(`error: ${terminalText(path)}: ${REASONS[code]}\n`);
    process.exitCode = WRONG_CALL;
  }
}
