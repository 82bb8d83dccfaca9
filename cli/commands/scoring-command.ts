import { readFileSync } from "node:fs";
import { type Command, Option } from "commander";
import {
  describeOption,
  isFileOption,
  type OptionName,
  type Options,
  optionKind,
  optionsSchema,
} from "../../shared/evaluation/options.js";
import { ComparisonError } from "../../shared/evaluation/systems.js";
import { type Format, type Page, terminalText } from "../../shared/render/index.js";
import { flagOf } from "../../shared/tasks/option.js";
import { checkedOptions, UsageError, withDatasetOptions } from "../local-inputs.js";
import { repeatable } from "../program.js";
import type { LocalRun } from "../threads.js";

/** The flags of a command: its own, the format, and the options under their names. */
export type Flags<Own = unknown, Formats = Format> = Own & { format: Formats } & Record<string, unknown>;

const OPTION_NAMES = Object.keys(optionsSchema.shape) as OptionName[];
const PLACEHOLDERS = { flag: "", list: " <a,b>", number: " <number>", pairs: " <a=b,c=d>", text: " <name>" };
export const PREDICTIONS = "the same; without it, the last two columns of tags are the gold and the predictions";
export const FILES = "a file, a folder or a zip; - is standard input";

/** Adds a command that takes every option and `--format`. A `UsageError` in its action is a wrong call. */
export function scoringCommand<Own, Formats>(
  program: Command,
  { name, description, formats }: { name: string; description: string; formats: readonly string[] },
  action: (args: string[], flags: Flags<Own, Formats>) => Promise<void>,
): Command {
  const command = program.command(name).description(description);
  command.addOption(new Option("--format <format>", "what to print").choices(formats).default(formats[0]));
  for (const option of OPTION_NAMES) command.addOption(toFlag(option));
  return command.action(async () => {
    try {
      const flags = command.opts<Flags<Own, Formats>>();
      if ([...command.args, ...Object.values(flags)].filter((arg) => arg === "-").length > 1) {
        throw new UsageError("only one file can come from standard input");
      }
      await action(command.args, flags);
    } catch (error) {
      if (!(error instanceof UsageError || error instanceof ComparisonError)) throw error;
      command.error(`error: ${terminalText(error.message)}`);
    }
  });
}

function placeholderOf(option: OptionName): string {
  if (isFileOption(option)) return optionKind(option) === "number" ? " <number|file>" : " <file>";
  return option.endsWith("Files") ? " <pattern>" : PLACEHOLDERS[optionKind(option)];
}

function toFlag(option: OptionName): Option {
  const flag = new Option(flagOf(option) + placeholderOf(option), describeOption(option)).helpGroup(
    "How to read and score:",
  );
  const grows = ["list", "pairs"].includes(optionKind(option));
  return grows ? listFlag(flag) : flag;
}

/** A flag that takes a list with commas. Each repeat adds to the list. */
export const listFlag = (flag: Option): Option =>
  repeatable(flag.argParser((value, earlier?: string) => (earlier ? `${earlier},${value}` : value)));

/** The options among the flags, over the defaults of the gold's `dataset.json`. */
export function optionsIn(flags: Record<string, unknown>, gold?: string): Promise<Options> {
  const given = OPTION_NAMES.filter((name) => name in flags).map((name) => [name, flags[name]]);
  return withDatasetOptions(gold, checkedOptions(Object.fromEntries(given)));
}

/** Without predictions, the one file holds both sides. */
export async function runIn([gold, predictions]: string[], flags: Record<string, unknown>): Promise<LocalRun> {
  const options = { ...(await optionsIn(flags, gold)), ...(predictions === undefined && { merged: true }) };
  return { gold, predictions: predictions ?? gold, options };
}

export function pageFor(format: string): Page | undefined {
  const read = (name: string): string => readFileSync(new URL(`../web/${name}`, import.meta.url), "utf8");
  return format === "html" ? { script: read("app.js"), style: read("app.css") } : undefined;
}
