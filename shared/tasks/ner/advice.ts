import { type Fix, type Problem, Problems } from "../../text/problems.js";
import { flagOf } from "../option.js";
import type { NerSettings } from "./settings.js";

/** So many of a file's refusals have their options tried. */
const MAX_TRIED = 2;

const OF_OFFSETS = ["bad-span", "span-text", "no-text"];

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

/** Pairs that an option already has are kept. */
function whole({ label, options }: Fix, { keys, labelMap }: NerSettings): Fix {
  const given: Record<string, object | undefined> = { keys, labelMap: labelMap && Object.fromEntries(labelMap) };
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

/**
 * Runs `work`, and adds to each refusal the options that it proposes, as far as they help. To find that out, `work` is
 * tried with each on the start of the files.
 */
export async function withAdvice<T>(
  settings: NerSettings,
  problems: Problems,
  work: (settings: NerSettings, problems: Problems, isTrial: boolean) => Promise<T>,
): Promise<T | undefined> {
  const own = new Problems();
  const value = await own.attempt(() => work(settings, own, false));

  async function helping({ code, file, fixes = [] }: Problem): Promise<Fix[]> {
    const found: Fix[] = [];
    for (const fix of fixes.map((each) => whole(each, settings))) {
      const trial = new Problems();
      await trial.attempt(() => work(applied(settings, fix), trial, true));
      const refusals = trial.list().filter(({ severity, doubt }) => severity === "error" || doubt);
      const setsOffsets = "goldOffsets" in fix.options || "predOffsets" in fix.options;
      // The files may have further faults, which no option mends.
      const fails = (other: Problem): boolean =>
        (other.code === code && other.file === file) || (setsOffsets && OF_OFFSETS.includes(other.code));
      if (!refusals.some(fails)) found.push(fix);
    }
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
