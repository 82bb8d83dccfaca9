import type { Example, Mark } from "../../statistics/schema.js";
import { boundsOf, inTextOrder, startOf } from "../../tasks/review/marks.js";
import { exampleOf } from "../errors/excerpt.js";
import type { UnitView } from "../unit-view.js";
import type { SharedUnit } from "./annotators.js";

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
  choices: Map<number, string | Mark | null>;
};

/** What an annotator calls the spans in one place. */
export const labelsOf = (marks: Mark[], hasChains: boolean): string =>
  hasChains && marks.length > 0 ? MENTION : [...new Set(marks.map(({ label }) => label))].sort().join(" + ");

export function disputesIn(unit: SharedUnit): Dispute[] {
  const { hasChains } = unit.corpus;
  const annotators = [...unit.marks.keys()].filter((at) => unit.marks[at] !== undefined);
  const spans = new Map<string, { mark: Mark; marks: Mark[][] }>();
  for (const at of annotators) {
    for (const mark of unit.marks[at] ?? []) {
      const span = spans.get(boundsOf(mark)) ?? { mark, marks: unit.marks.map((): Mark[] => []) };
      span.marks[at].push(mark);
      spans.set(boundsOf(mark), span);
    }
  }
  /** For each annotator and chain, its last mention so far among those that all have. */
  const latest = unit.marks.map(() => new Map<string, Mark>());
  return [...spans.values()]
    .sort((a, b) => inTextOrder(a.mark, b.mark))
    .flatMap(({ mark, marks }): Dispute[] => {
      const isInAll = annotators.every((at) => marks[at].length > 0);
      const isLink = hasChains && isInAll;
      const choices = new Map(
        annotators.map((at) => [
          at,
          (isLink ? latest[at].get(marks[at][0].label) : labelsOf(marks[at], hasChains)) || null,
        ]),
      );
      for (const at of isLink ? annotators : []) latest[at].set(marks[at][0].label, mark);
      return new Set(choices.values()).size > 1
        ? [{ kind: isLink ? "link" : isInAll ? "label" : "span", unit, mark, choices }]
        : [];
    });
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
    choices: [...choices].map(([at, choice]) => ({
      annotator: names[at],
      choice:
        typeof choice === "string" || choice === null ? choice : `after "${words(choice)}" (line ${lineOf(choice)})`,
    })),
    example,
  };
}
