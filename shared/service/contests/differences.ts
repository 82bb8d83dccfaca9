import type { Definition, Phase } from "./schema/definition.js";

/** Values by the words that the log has for them. */
type Settings = Record<string, string | number | boolean | undefined>;

function shown(value: Settings[string]): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value === undefined || value === "" ? "none" : JSON.stringify(value);
}

/** Each setting that differs, as in `deadline: "2027-01-30 AoE" to "2027-01-31 AoE"`. */
export function changedSettings(before: Settings, after: Settings): string[] {
  return Object.keys(after)
    .filter((name) => before[name] !== after[name])
    .map((name) => `${name}: ${shown(before[name])} to ${shown(after[name])}`);
}

const generalSettings = ({ title, phases, public: open }: Definition): Settings => ({
  title,
  public: open,
  phases: phases.map(({ name }) => name).join(", "),
});

const PHASE_WORDS: Record<Exclude<keyof Phase, "name" | "limits"> | keyof NonNullable<Phase["limits"]>, string> = {
  dataset: "dataset",
  tracks: "tracks",
  opens: "opening",
  closes: "deadline",
  total: "tries",
  perDay: "tries a day",
  attemptsPerDay: "attempts a day",
  feedback: "feedback",
  leaderboard: "leaderboard",
  counts: "submission that counts",
  metric: "metric",
  classes: "classes",
};

const phaseSettings = ({ name: _, limits, classes, ...rest }: Phase): Settings => {
  const fields: Settings = { ...rest, ...limits, classes: classes?.join(", ") };
  return Object.fromEntries(Object.entries(PHASE_WORDS).map(([field, words]) => [words, fields[field]]));
};

/** What an organiser changed in a definition, for the log. */
export function differences(before: Definition, after: Definition): string[] {
  const inPhases = after.phases.flatMap((phase) => {
    const old = before.phases.find(({ name }) => name === phase.name);
    const changes = old ? changedSettings(phaseSettings(old), phaseSettings(phase)) : [];
    return changes.length > 0 ? [`in ${phase.name}, ${changes.join("; ")}`] : [];
  });
  const description = before.description === after.description ? [] : ["changed the description"];
  return [...changedSettings(generalSettings(before), generalSettings(after)), ...description, ...inPhases];
}
