import type * as z from "zod";
import { en } from "zod/locales";
import { type Problem, quote } from "../../text/problems.js";
import { errorIn } from "../pipeline/files.js";
import { Refusal } from "../refusal.js";

const MAX_FAULTS = 50;

/** What is wrong with one field of a request. `path` is as in `phases.0.limits.total`, so that a form can mark it. */
export const badSetting = (path: string, message: string): Problem => errorIn(path, "bad-setting", message);

export const fieldRefusal = (status: number, path: string, message: string): Refusal =>
  new Refusal(status, message, [badSetting(path, message)]);

export function settingsRefusal(status: number, lead: string, faults: Problem[]): Refusal {
  const listed = faults.slice(0, MAX_FAULTS);
  return new Refusal(status, [lead, ...listed.map(({ file, message }) => `${file}: ${message}`)].join(" "), listed);
}

const TYPES: Record<string, string> = { int: "a whole number", number: "a number", boolean: "true or false" };

const plainWords: z.core.$ZodErrorMap = (issue) => {
  const isNumber = "origin" in issue && issue.origin === "number";
  if (issue.code === "too_small") {
    if (isNumber) return `Give ${issue.minimum} or more`;
    if (issue.minimum === 1) return "It cannot be empty";
    return `Give at least ${issue.minimum} characters`;
  }
  if (issue.code === "too_big") return `Give at most ${issue.maximum}${issue.origin === "string" ? " characters" : ""}`;
  if (issue.code === "invalid_value") return `Give one of ${issue.values.join(", ")}`;
  if (issue.code === "unrecognized_keys") return `There is no setting ${issue.keys.map(quote).join(", ")}`;
  if (issue.code === "invalid_type" && issue.input === undefined) return "It is needed";
  if (issue.code === "invalid_type" && TYPES[issue.expected]) return `Give ${TYPES[issue.expected]}`;
  return en().localeError(issue);
};

/** `whole` is the path of a fault that is in no single field. */
export function parseSettings<T>(schema: z.ZodType<T>, given: unknown, whole: string): { data?: T; faults: Problem[] } {
  const { data, error } = schema.safeParse(given, { error: plainWords });
  const faults = (error?.issues ?? []).map(({ path, message }) => badSetting(path.join(".") || whole, `${message}.`));
  return { data, faults };
}
