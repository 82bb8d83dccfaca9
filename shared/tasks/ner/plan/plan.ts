import type { OffsetUnit } from "../../../spans/offsets.js";
import type { Decision } from "../../format.js";
import type { Side } from "../../scorer.js";
import type { NerSettings } from "../settings.js";

/** How a file is to be read, as far as its sample shows. It is plain data, to which a format adds what its reader needs. */
export type Plan = {
  /** The column or key that holds each thing. */
  fields?: Record<string, string>;
  /** What the offsets count by the tool's habit, or for certain. */
  offsets?: { unit: OffsetUnit; isCertain?: boolean };
  /** Anything else that the file settles, for "Read as". */
  notes?: string[];
  /** The names of the file's columns or lists. */
  names?: string[];
  /** The fields in which some span has a value. */
  spanFields?: string[];
  /** Whether the file has what the option `tagColumn` names, and which of several layers it lacks. */
  hasChosen?: boolean;
  lacking?: string[];
  /** Without names: the columns of the tokens and of all tags, from 0. */
  columns?: { token: number; tags: number[] };
  /** What `predColumn` would be for the column or key that is read, and for another that could hold predictions. */
  read?: string;
  unread?: string;
  /** The same for a span's own fields. */
  rivals?: Rival[];
  /** Whether only the other files of its folder show its format. */
  isLikeFolder?: boolean;
  /** Where the file has words but no tags: the line that shows it. */
  blindLine?: number;
};

/** `option` chooses between the two, if `keys` does not. */
export type Rival = { role: "label" | "link"; read: string; unread: string; option?: "linkColumn" };

export type PlanContext = {
  side: Side;
  /** Its `tagColumn` is this side's. */
  settings: NerSettings;
  /** For predictions: how their gold is read. */
  gold?: Plan;
  /** The rules that have decided so far. */
  decisions: Decision[];
};

/** `apply` gives `undefined` where the rule leaves the question open. */
export type Rule<Input, Value> = { name: string; reason: string; apply: (input: Input) => Value | undefined };

/** The first rule that gives a value decides. */
export function decide<Input, Value>(
  decides: string,
  rules: readonly Rule<Input, Value>[],
  input: Input,
  decisions: Decision[],
): Value | undefined {
  for (const { name, reason, apply } of rules) {
    const value = apply(input);
    if (value === undefined) continue;
    decisions.push({ decides, rule: name, reason });
    return value;
  }
  return undefined;
}
