import { hashKey } from "@tanstack/preact-query";
import type { DefinitionInput } from "../../../shared/service/contests/schema/definition.js";

/** One thing before the edit, after it, and as another organiser has saved it meanwhile. */
export type Versions<Value> = { base: Value; mine: Value; theirs: Value };

/** A field that both have changed, each in their own way. `path` is in the merged definition, which has mine. */
export type Conflict = { path: string; theirs: unknown };

type Fields = Record<string, unknown>;

const isSame = (a: unknown, b: unknown): boolean => hashKey([a]) === hashKey([b]);
const hasFields = (value: unknown): value is Fields => typeof value === "object" && !Array.isArray(value);

function mergeValue({ base, mine, theirs }: Versions<unknown>, path: string[], conflicts: Conflict[]): unknown {
  if (isSame(mine, base) || isSame(mine, theirs)) return theirs;
  if (isSame(theirs, base)) return mine;
  if (!hasFields(mine) || !hasFields(theirs)) {
    conflicts.push({ path: path.join("."), theirs });
    return mine;
  }
  const field = (name: string): unknown =>
    mergeValue({ base: Object(base)[name], mine: mine[name], theirs: theirs[name] }, [...path, name], conflicts);
  return Object.fromEntries(Object.keys({ ...mine, ...theirs }).map((name) => [name, field(name)]));
}

/** Lays the fields that I have changed over their definition. Phases pair by name. */
export function mergeDefinitions({ base, mine, theirs }: Versions<DefinitionInput>): {
  merged: DefinitionInput;
  conflicts: Conflict[];
} {
  const conflicts: Conflict[] = [];
  const merge = <Value>(part: (definition: DefinitionInput) => Value, path: string[]): Value =>
    mergeValue({ base: part(base), mine: part(mine), theirs: part(theirs) }, path, conflicts) as Value;
  const about = merge(({ phases: _, ...rest }) => rest, []);
  const phases: DefinitionInput["phases"] = [];
  for (const name of new Set([...theirs.phases, ...mine.phases].map((phase) => phase.name))) {
    const phase = merge((each) => each.phases.find((one) => one.name === name), ["phases", String(phases.length)]);
    if (phase) phases.push(phase);
  }
  return { merged: { ...about, phases }, conflicts };
}
