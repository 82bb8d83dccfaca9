import { en } from "zod/locales";
import * as z from "zod/mini";
import { TASKS } from "../tasks/index.js";
import { ALL_TASKS, TASK_NAMES } from "../tasks/lookup.js";
import { flagOf, option, text } from "../tasks/option.js";
import { READING_OPTIONS } from "../tasks/reading-options.js";
import type { Task } from "../tasks/task.js";
import { type Problems, quote } from "../text/problems.js";
import { metricAdvice } from "./metric-advice.js";
import { isMetric } from "./metrics.js";

const GENERAL_OPTIONS = {
  task: option(z.enum(TASK_NAMES), "the task, where the gold does not show it"),
  parts: option(z.array(text).check(z.minLength(1)), "the parts that count"),
  split: option(text, "among files of several splits, take this one: train, dev or test"),
  goldFiles: option(text, "a pattern that picks the gold files, such as {part}/test.conll"),
  predFiles: option(text, "a pattern that picks the prediction files, such as {part}/0/predictions.tsv"),
  metric: option(text, "the headline: a named metric such as micro-f1, or a path in the scores such as partial.conll"),
  redact: option(z.boolean(), "keep the files' text out of the report and the messages"),
  ...READING_OPTIONS,
};

type Listed = (typeof TASKS)[number];
/** `A | B` as `A & B`. */
type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
const TASK_OPTIONS: AllOf<Listed["options"]> = Object.assign({}, ...TASKS.map(({ options }) => options));

/** The one list of options, for the command, the library, the API and `dataset.json`. */
export const optionsSchema = z.strictObject({ ...GENERAL_OPTIONS, ...TASK_OPTIONS });
export type Options = z.infer<typeof optionsSchema>;
export type OptionName = keyof Options;

/** Options whose value, when it is a string, names a file. The caller finds that file, and passes it in `extras`. */
export type FileOption = Extract<Listed, { fileOptions: unknown }>["fileOptions"][number];
export const FILE_OPTIONS = ALL_TASKS.flatMap(({ fileOptions = [] }) => fileOptions) as FileOption[];

export const isFileOption = (name: string): name is FileOption => FILE_OPTIONS.some((option) => option === name);

/** The options that do something for a task. */
export function optionsOf(task: Task): OptionName[] {
  return Object.keys({ ...GENERAL_OPTIONS, ...task.options }) as OptionName[];
}

/** An option of another task is only a warning, unless the score would then be a wrong one. */
export function checkOptions(task: Task, options: Options, problems: Problems): void {
  const place = { file: "options" };
  const used: string[] = optionsOf(task);
  for (const [name, value] of Object.entries(options)) {
    if (used.includes(name) || value === undefined || value === false) continue;
    if (name === "merged") {
      const message = `for ${task.title}, one file cannot hold both gold and predictions. Give the predictions too.`;
      problems.error("no-predictions", place, message);
    } else {
      problems.warn(
        "unused-option",
        place,
        `the ${name} option (${flagOf(name)}) does nothing for ${task.title}. Leave it out.`,
      );
    }
  }
  if (options.metric !== undefined && !isMetric(task, options.metric)) {
    problems.error(
      "unknown-metric",
      place,
      `there is no metric ${quote(options.metric)}. ${metricAdvice(task, options.metric)}`,
    );
  }
}

export function describeOption(option: OptionName): string {
  return z.globalRegistry.get(optionsSchema.shape[option])?.description ?? "";
}

/** How an option is typed where all is text: on the command line, and in a form. */
export function optionKind(option: OptionName): "flag" | "list" | "number" | "pairs" | "text" {
  const { def } = optionsSchema.shape[option].def.innerType;
  const { type } = def;
  if (type === "number" || (type === "union" && def.options[0].def.type === "number")) return "number";
  return type === "boolean" ? "flag" : type === "array" ? "list" : type === "record" ? "pairs" : "text";
}

/** Turns the text forms `true`, `0.5`, `a,b` and `A=B,C=D` into values. What is not in such a form is left for the schema. */
function fromText(option: OptionName, text: string): unknown {
  const items = text.split(",").map((item) => item.trim());
  const pairs = items.map((item) => item.split("="));
  switch (optionKind(option)) {
    case "flag":
      return /^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : text;
    case "list":
      return items;
    case "number":
      return /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text.replace(",", ".")) : text;
    case "pairs":
      return pairs.every((pair) => pair.length === 2) ? Object.fromEntries(pairs) : text;
    case "text":
      return text;
  }
}

/** Checks options, which may be in their text forms. `message` names each one that is wrong. */
export function parseOptions(given: Record<string, unknown>): { options: Options } | { message: string } {
  const values = Object.entries(given).map(([key, value]) => [
    key,
    typeof value === "string" && Object.hasOwn(optionsSchema.shape, key) ? fromText(key as OptionName, value) : value,
  ]);
  const result = optionsSchema.safeParse(Object.fromEntries(values), { error: en().localeError });
  if (result.success) return { options: result.data };
  const reasons = result.error.issues.map((issue) =>
    issue.code === "unrecognized_keys"
      ? `unknown option ${issue.keys.join(", ")} (the options are ${Object.keys(optionsSchema.shape).join(", ")})`
      : `option ${issue.path.join(".")}: ${issue.message}`,
  );
  return { message: reasons.join("; ") };
}
