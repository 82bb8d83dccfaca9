import { Spans } from "../../spans/spans.js";
import { isJsonObject } from "../../text/json-value.js";
import { InputError, type Place } from "../../text/problems.js";
import { type Labels, LEFT_OUT } from "./labels.js";

/** The least confidence that a predicted span must have. */
export type MinScore = {
  threshold: number;
  /** For the classes that have their own. */
  classes: ReadonlyMap<string, number>;
  /** The hash of the gold that they were chosen on. */
  gold?: string;
};

/** `json` is the file that `spantally thresholds` writes. A class whose threshold is null keeps no span. */
export function minScoreOf(json: unknown, file: string): MinScore {
  const { threshold, classes = {}, gold } = isJsonObject(json) ? json : { threshold: json, gold: undefined };
  const refusal = new InputError(
    "bad-thresholds",
    { file },
    "the minScore option (--min-score) takes a number, or the JSON file that `spantally thresholds` writes.",
  );
  const numberOf = (given: unknown): number => {
    const value = isJsonObject(given) ? given.threshold : given;
    if (typeof value !== "number" && value !== null) throw refusal;
    return value ?? Number.POSITIVE_INFINITY;
  };
  if (!isJsonObject(classes)) throw refusal;
  return {
    threshold: numberOf(threshold),
    classes: new Map(Object.entries(classes).map(([label, own]) => [label, numberOf(own)])),
    gold: typeof gold === "string" ? gold : undefined,
  };
}

/** Takes spans out as they are read, so that all else goes as if the file did not have them. */
export class ConfidenceFilter {
  private readonly kept = new Spans();

  constructor(
    private readonly minScore: MinScore,
    private readonly labels: Labels,
  ) {}

  /** Filters the spans from `first` on. Throws `InputError` for one without a confidence. */
  apply(spans: Spans, first: number, place: Place): void {
    const { kept, minScore } = this;
    kept.truncate(0);
    for (let span = first; span < spans.length; span++) {
      const [label, confidence] = [spans.label[span], spans.extras.confidence?.[span]];
      if (confidence === undefined && label !== LEFT_OUT) {
        const message = `a predicted span has no confidence, which the minScore option (--min-score) needs. Give each span its "score", or leave the option out.`;
        throw new InputError("no-confidence", { ...place, line: spans.extras.line?.[span] ?? place.line }, message);
      }
      const least = minScore.classes.get(this.labels.names[label]) ?? minScore.threshold;
      if (confidence === undefined || confidence >= least) kept.addFrom(spans, span);
    }
    spans.truncate(first);
    for (let span = 0; span < kept.length; span++) spans.addFrom(kept, span);
  }
}
