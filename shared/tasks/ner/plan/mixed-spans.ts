import { InputError, type Place, quote } from "../../../text/problems.js";
import type { Side } from "../../scorer.js";
import { most } from "./thresholds.js";

// One list may hold the spans of both sides, of several runs or of several texts, with a field that says whose each is.

/** What marks a span that a side does not have. A gold span may well have begun as a prediction. */
const NOT_OF: Record<Side, RegExp> = {
  gold: /^(fp|false.?positive|spurious)$/i,
  predictions: /^(fn|false.?negative|miss(ed|ing)|gold|ground.?truth)$/i,
};
const OTHER_VERDICTS = /^(tp|true.?positive|(in)?correct|partial|pred|predicted|prediction|system|model)$/i;

export const holdsVerdicts = (values: unknown[]): boolean =>
  most(values, (value) =>
    [NOT_OF.gold, NOT_OF.predictions, OTHER_VERDICTS].some((words) => typeof value === "string" && words.test(value)),
  );

/** A field that says `gold` throughout mixes no sides. It is an annotator's file, or a linker was given the mentions. */
export const isAllGold = (values: unknown[]): boolean =>
  values.every((value) => typeof value === "string" && /^(gold|ground.?truth)$/i.test(value));

export function refuseOtherSide(field: string, verdict: unknown, side: Side, place: Place): void {
  if (typeof verdict !== "string" || !NOT_OF[side].test(verdict)) return;
  const message = `a span has ${quote(verdict)} under ${quote(field)}, so it is not one of the ${side === "gold" ? "gold's" : "predictions"}. Give each side a file with all of its own entities, and no others.`;
  throw new InputError("bad-span", place, message);
}

/** For the option `keys`, where spans that differ only in another field are the same. */
export const NO_SECTION = "none";

/** The gold alone says what the units are. */
export function sameButFor(field: string, side: Side, place: Place): InputError {
  const apart = {
    label: "If it names the text that their offsets count in, keep them apart",
    options: { keys: { section: field } },
  };
  const fixes = [
    ...(side === "gold" ? [apart] : []),
    { label: "Count them as one", options: { keys: { section: NO_SECTION } } },
  ];
  const remedy = side === "gold" ? "" : ` Keep only the rows of one ${quote(field)}.`;
  return new InputError("bad-span", place, `some entities are the same but for their ${quote(field)}.${remedy}`, {
    fixes,
  });
}
