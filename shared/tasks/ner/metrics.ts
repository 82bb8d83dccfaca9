import type { Breakdowns, NamedMetric, Task } from "../task.js";
import { countName } from "./counts/names.js";
import { measuresIn, type NerScores, rowsOf } from "./measures/scores.js";
import { HIT } from "./outcomes.js";

const MACRO_F1 = "fine.macro.f1";
const NOISE_SLICES = ["clean", "noisy"];

/** Clean and noisy are means over the same tracks, those that have both, so that their difference means something. */
const requires = {
  paths: NOISE_SLICES.map((slice) => `slices.${slice}.${MACRO_F1}`),
  columns: NOISE_SLICES.map((slice) => countName(slice, "sentences", "", HIT)),
};
const remedy =
  "It takes gold with both clean and noisy sentences. Where no header has corrupt=True, list the ids of the noisy ones in a file, and give it as the noisy option (--noisy).";

export const NAMED_METRICS: Record<string, NamedMetric> = {
  "macro-f1": { title: "Macro-F1", path: MACRO_F1, mean: true },
  "micro-f1": { title: "Micro-F1", path: "fine.micro.f1" },
  "clean-macro-f1": { title: "Clean macro-F1", path: `slices.clean.${MACRO_F1}`, mean: true, requires, remedy },
  "noisy-macro-f1": { title: "Noisy macro-F1", path: `slices.noisy.${MACRO_F1}`, mean: true, requires, remedy },
};

/** The later ones are for spans without labels. */
export const HEADLINES = ["macro-f1", "links.inKb.f1", "boundaries.f1"];

export const USUAL_METRICS: Task["usualMetrics"] = [
  ["fine.macro.precision", "Macro-P"],
  ["fine.macro.recall", "Macro-R"],
  ["macro-f1", "Macro-F1"],
  ["fine.micro.f1", "Micro-F1"],
  ["boundaries.f1", "Boundary F1"],
];

/** The MULTI track repeats the sentences of the others, so it counts only when it is alone. */
export function pooledParts(parts: string[]): string[] {
  return parts.length > 1 ? parts.filter((part) => part !== "multi") : parts;
}

export function predictionsLack(path: string, { fine, confidence, boundaries }: NerScores): string | undefined {
  if (!fine && /(^|\.)(fine|coarse|classification|relaxed\.type)\./.test(path)) return "labels";
  return !confidence && boundaries.predicted > 0 && path.startsWith("confidence.") ? "confidences" : undefined;
}

export function isMacro(path: string): boolean {
  return /(^|\.)(fine|coarse)\.macro\.\w+$/.test(path);
}

/** `path` has no key with a dot in it. */
const isIn = (scores: unknown, path: string): boolean =>
  path.split(".").reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], scores) !== undefined;

/** A metric has a row if all of the runs have it, and a class or a slice if any has. */
export function breakdowns(runs: NerScores[]): Breakdowns {
  const keys = (of: (scores: NerScores) => object | undefined): string[] => [
    ...new Set(runs.flatMap((scores) => Object.keys(of(scores) ?? {}))),
  ];
  const isShared = (path: string): boolean => runs.every((scores) => isIn(scores, path));
  const headline = [MACRO_F1, ...HEADLINES.slice(1)].find(isShared);
  // Without labels, an entity of some kind is right by its boundaries alone.
  const countAlike = isShared("fine") || !runs.some(({ fine }) => fine);
  const metrics = measuresIn(runs[0]).flatMap(({ name, measure, values }) => {
    const scores = rowsOf(values).filter((row) => typeof row.values !== "number");
    return (measure.compared ?? scores.map(({ path }) => (path === "" ? "f1" : `${path}.f1`))).map(
      (path) => `${name}.${path}`,
    );
  });
  return {
    metrics: metrics
      .flatMap((metric) => (metric.endsWith(".f1") ? [metric, metric.replace(/f1$/, "fBeta")] : metric))
      .filter(isShared)
      .map((metric) => [metric, metric]),
    classes: keys(({ fine }) => (countAlike ? fine?.classes : undefined))
      .sort()
      .map((label) => [label, `fine.classes.${label}.f1`]),
    slices: keys(({ slices }) => slices).map((slice) => [slice, `slices.${slice}.${headline}`]),
    kinds: keys(({ entities }) => (countAlike ? entities : undefined)).map((kind) => [kind, `entities.${kind}.f1`]),
  };
}
