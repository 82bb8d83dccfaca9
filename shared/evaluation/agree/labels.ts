import { sum } from "../../statistics/ratios.js";
import type { PairScore } from "../../tasks/review/reviewer.js";
import { listed, type Problems, quote } from "../../text/problems.js";
import { meanOf, Pairs } from "./pairs.js";
import type { SharedUnit } from "./shared-units.js";

/** `spans` counts those of all annotators, and `pairs` has each pair's score. */
export type LabelAgreement = { label: string; spans: number; mean: number | null; pairs: (number | null)[] };

/** The pairs' scores on the spans of each label. */
export class LabelScores {
  private readonly labels = new Map<string, { pairs: Pairs; spans: number[] }>();

  constructor(
    private readonly names: string[],
    private readonly score: PairScore,
  ) {}

  add({ marks }: SharedUnit): void {
    const { names, labels } = this;
    const present = new Set<string>();
    for (const own of marks) for (const { label } of own ?? []) present.add(label);
    for (const label of present) {
      const counts = labels.get(label) ?? { pairs: new Pairs(names.length, this.score), spans: names.map(() => 0) };
      labels.set(label, counts);
      const only = present.size === 1 ? marks : marks.map((own) => own?.filter((mark) => mark.label === label));
      counts.pairs.add(only);
      for (let at = 0; at < only.length; at++) counts.spans[at] += only[at]?.length ?? 0;
    }
  }

  rows(problems: Problems): LabelAgreement[] {
    const labels = [...this.labels].sort(([a], [b]) => (a < b ? -1 : 1));
    for (const [at, name] of this.names.entries()) {
      const own = labels.filter(([, { spans }]) => spans[at] === sum(spans)).map(([label]) => quote(label));
      const message = `no other annotator uses ${listed(own, 5)}. Where that is another name for one of their classes, rename it with the labelMap option (--label-map FROM=TO).`;
      if (own.length > 0) problems.warn("lone-label", { file: name }, message);
    }
    return labels.map(([label, { spans, pairs }]) => {
      const scores = pairs.scores();
      return { label, spans: sum(spans), mean: meanOf(scores), pairs: scores };
    });
  }
}
