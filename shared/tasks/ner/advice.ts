import { type Fix, type Problem, Problems } from "../../text/problems.js";
import { flagOf } from "../option.js";
import type { Trial } from "./align/walk.js";
import type { NerSettings } from "./settings.js";

/** So many of a file's refusals have their options tried. */
const MAX_TRIED = 2;

const OF_OFFSETS = ["bad-span", "span-text", "no-text"];

/** Options that help only if they leave none of these refusals. */
const MUST_MEND: Record<string, string[]> = {
  goldOffsets: OF_OFFSETS,
  predOffsets: OF_OFFSETS,
  pairBy: ["sentence-count", "token-count", "other-text"],
};

function describe({ label, options }: Fix): string {
  const each = Object.entries(options).map(([name, value]) => {
    const text =
      typeof value === "object"
        ? Object.entries(value)
            .map((pair) => pair.join("="))
            .join(",")
        : String(value);
    const shown = value === true ? "" : ` ${/^[\w,.=/+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`}`;
    return `the ${name} option (${flagOf(name)}${shown})`;
  });
  return `${label}, with ${each.join(" and ")}.`;
}

/** Pairs that an option already has are kept. A label is renamed only once, so those of `labelMap` follow the new ones. */
function whole({ label, options }: Fix, { keys, labelMap = new Map() }: NerSettings): Fix {
  const further = new Map(Object.entries(options.labelMap ?? {}));
  const renamed = [...labelMap].map(([from, to]) => [from, further.get(to) ?? to]);
  const given: Record<string, object | undefined> = { keys, labelMap: Object.fromEntries(renamed) };
  const entries = Object.entries(options).map(([name, value]) => [
    name,
    typeof value === "object" ? { ...given[name], ...value } : value,
  ]);
  return { label, options: Object.fromEntries(entries) };
}

function applied(settings: NerSettings, { options }: Fix): NerSettings {
  const { labelMap } = options;
  return {
    ...settings,
    ...options,
    ...(typeof labelMap === "object" && { labelMap: new Map(Object.entries(labelMap)) }),
  };
}

const optionsOf = (fixes: Fix[] = []): string[] => fixes.flatMap(({ options }) => Object.keys(options));

/** Whether a trial's refusals show that `problem` is still there. The files may have further faults. */
function remains({ code, file, fixes }: Problem, refusals: Problem[]): boolean {
  const [own, next] = [optionsOf(fixes), optionsOf(refusals[0]?.fixes)];
  // A refusal that other options mend is a further fault, as when both sides of one file include the end.
  if (next.length > 0 && !next.some((name) => own.includes(name))) return false;
  // The option keys serves both sides, and must not spoil the other.
  if (own.includes("keys") && refusals.some((other) => other.file !== file && other.code === "bad-span")) return true;
  const codes = [code, ...own.flatMap((name) => MUST_MEND[name] ?? [])];
  return refusals.some((other) => other.file === file && codes.includes(other.code));
}

/**
 * Runs `work`, and adds to each refusal the options that it proposes, as far as they help. To find that out, `work` is
 * tried with each: on the start of the files, or on all of them where the fault lies further on.
 */
export async function withAdvice<T>(
  settings: NerSettings,
  problems: Problems,
  work: (settings: NerSettings, problems: Problems, trial?: Trial) => Promise<T>,
): Promise<T | undefined> {
  const own = new Problems();
  const value = await own.attempt(() => work(settings, own));

  async function refusalsWith(tried: NerSettings, trial: Trial): Promise<Problem[]> {
    const found = new Problems();
    await found.attempt(() => work(tried, found, trial));
    return found.list().filter(({ severity, doubt }) => severity === "error" || doubt);
  }

  async function helping(problem: Problem): Promise<Fix[]> {
    const fixes = (problem.fixes ?? []).map((each) => whole(each, settings));
    const trial = fixes.length > 0 && remains(problem, await refusalsWith(settings, "start")) ? "start" : "whole";
    const found: Fix[] = [];
    for (const fix of fixes) if (!remains(problem, await refusalsWith(applied(settings, fix), trial))) found.push(fix);
    return found;
  }

  for (const [at, problem] of own
    .list()
    .filter(({ fixes }) => fixes !== undefined)
    .entries()) {
    const fixes = at < MAX_TRIED ? await helping(problem) : [];
    problem.message = [problem.message, ...fixes.map(describe)].join(" ");
    if (fixes.length > 0) problem.fixes = fixes;
    else delete problem.fixes;
  }
  problems.merge(own.log);
  return own.errorCount > 0 ? undefined : value;
}
