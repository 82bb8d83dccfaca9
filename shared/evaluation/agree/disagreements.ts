import type { Example, Mark } from "../../statistics/schema.js";
import { haveSameBounds, inTextOrder, startOf } from "../../tasks/review/marks.js";
import { exampleOf } from "../errors/excerpt.js";
import type { UnitView } from "../unit-view.js";
import type { SharedUnit } from "./shared-units.js";

const MENTION = "mention";

/** One span that the annotators of a unit treat differently. */
export type Disagreement = {
  /** `span`: some lack it. `label`: all have it, with other labels. `link`: they link a mention to different ones. */
  kind: "span" | "label" | "link";
  part: string;
  where: string;
  line: number;
  text: string;
  /** For each annotator who has the unit: the label, or the earlier mention in the chain. */
  choices: { annotator: string; choice: string | null }[];
  /** The span in its sentence, as the one mark of `gold`. */
  example: Example;
};

/** For each annotator who has the unit, a choice is a label, an earlier mention, or nothing. */
export type Dispute = {
  kind: Disagreement["kind"];
  unit: SharedUnit;
  mark: Mark;
  choices: { at: number; choice: string | Mark | null }[];
};

/** What an annotator calls the spans in one place. */
export function labelsOf(marks: Mark[], hasChains: boolean): string {
  if (marks.length === 0) return "";
  if (hasChains) return MENTION;
  return marks.length === 1 ? marks[0].label : [...new Set(marks.map(({ label }) => label))].sort().join(" + ");
}

/** The marks of all annotators that have the same boundaries, in text order. */
function spansIn({ marks }: SharedUnit): { mark: Mark; marks: Mark[][] }[] {
  const all: { mark: Mark; at: number }[] = [];
  for (let at = 0; at < marks.length; at++) for (const mark of marks[at] ?? []) all.push({ mark, at });
  const spans: { mark: Mark; marks: Mark[][] }[] = [];
  for (const { mark, at } of all.sort((a, b) => inTextOrder(a.mark, b.mark))) {
    if (spans.length === 0 || !haveSameBounds(spans[spans.length - 1].mark, mark))
      spans.push({ mark, marks: marks.map(() => []) });
    spans[spans.length - 1].marks[at].push(mark);
  }
  return spans;
}

export function disputesIn(unit: SharedUnit): Dispute[] {
  const { hasChains } = unit.corpus;
  const annotators = [...unit.marks.keys()].filter((at) => unit.marks[at] !== undefined);
  /** For each annotator and chain, its last mention so far among those that all have. */
  const latest = hasChains ? unit.marks.map(() => new Map<string, Mark>()) : [];
  const disputes: Dispute[] = [];
  for (const { mark, marks } of spansIn(unit)) {
    const isInAll = annotators.every((at) => marks[at].length > 0);
    const isLink = hasChains && isInAll;
    const choices = annotators.map((at) => ({
      at,
      choice: (isLink ? latest[at].get(marks[at][0].label) : labelsOf(marks[at], hasChains)) || null,
    }));
    if (isLink) for (const at of annotators) latest[at].set(marks[at][0].label, mark);
    if (choices.some(({ choice }) => choice !== choices[0].choice))
      disputes.push({ kind: isLink ? "link" : isInAll ? "label" : "span", unit, mark, choices });
  }
  return disputes;
}

export function disagreementOf({ kind, unit, mark, choices }: Dispute, view: UnitView, names: string[]): Disagreement {
  const { part, corpus } = unit;
  const { shown, onTokens } = view.show([mark]);
  const lineOf = (each: Mark): number => corpus.lineAt(unit.unit, startOf(each));
  const words = (each: Mark): string => view.wordsOf(each);
  const example = exampleOf({ ...shown, gold: [onTokens(mark)] }, { kind, shape: "", gold: [0], predicted: [] });
  return {
    kind,
    part,
    where: shown.where,
    line: lineOf(mark),
    text: words(mark),
    choices: choices.map(({ at, choice }) => ({
      annotator: names[at],
      choice:
        typeof choice === "string" || choice === null ? choice : `after "${words(choice)}" (line ${lineOf(choice)})`,
    })),
    example,
  };
}
