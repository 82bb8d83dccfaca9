import type { Statistic } from "../../../statistics/evidence.js";
import type { RankingSummary } from "../../../statistics/schema.js";
import { capitalised } from "../../../text/table.js";
import { MEASURE_TITLES } from "../../prf-columns.js";
import { CountIndex, countName, WHOLE } from "../counts/names.js";
import { HIT, MISS, VERDICTS } from "../outcomes.js";
import { withFBeta } from "./beta.js";
import { Each, type Figures, figureAt, valuesOf } from "./figures.js";
import { MEASURES } from "./index.js";
import type { CountNames, Measure } from "./measure.js";

type Types<Name extends keyof typeof MEASURES> = NonNullable<(typeof MEASURES)[Name]["types"]>;
type Always = {
  [Name in keyof typeof MEASURES]: Types<Name>["optional"] extends undefined ? Name : never;
}[keyof typeof MEASURES];

export type SliceScores = { [Name in Always]: Types<Name>["values"] } & {
  [Name in Exclude<keyof typeof MEASURES, Always | "confidence">]?: Types<Name>["values"];
};
export type NerScores = SliceScores & { confidence?: RankingSummary; slices?: Record<string, SliceScores> };

export const allMeasures = (): [name: string, measure: Measure][] => Object.entries(MEASURES);

/** The measures that these scores have, each with its values. */
export function measuresIn(scores: SliceScores): { name: string; measure: Measure; values: unknown }[] {
  const fields: Record<string, unknown> = scores;
  return allMeasures().flatMap(([name, measure]) =>
    fields[name] === undefined ? [] : [{ name, measure, values: fields[name] }],
  );
}

const NO_TOTALS = new Map<string, number>();

/** One slice's figures, by the name of their measure. */
export function figuresOf(
  slice: string,
  index: CountIndex,
  totals: ReadonlyMap<string, number> = NO_TOTALS,
  shows: Shown["measure"] = () => true,
): Record<string, Figures> {
  const [beta] = index.items(WHOLE, "beta").map(Number);
  const namesOf = (own: string): CountNames => ({
    of: (item, measure = own) => VERDICTS.map((_, verdict) => countName(slice, measure, item, verdict)),
    items: (measure = own) => index.items(slice, measure),
    has: (item, measure = own) => totals.has(countName(WHOLE, measure, item, HIT)),
    isCounted: (name) => totals.has(name),
    isInGold: (item) => [HIT, MISS].some((verdict) => totals.has(countName(WHOLE, own, item, verdict))),
    shows,
    beta,
  });
  const measures = allMeasures().filter(([name, { isSliced = true }]) => shows(name) && (isSliced || slice === WHOLE));
  // A report of many slices and classes is not to pay for an F-beta that it lacks.
  const isPlain = beta === undefined && totals !== NO_TOTALS;
  return Object.fromEntries(
    measures.map(([name, measure]) => {
      const figures = (): Figures => measure.figures(namesOf(name));
      return [name, isPlain ? figures : withFBeta(figures, beta)];
    }),
  );
}

export type Shown = { measure: (name: string) => boolean; slice: (name: string) => boolean };

/** Every score, from summed counts. Where every predicted span has a confidence, their summary joins them. */
export function nerScores(totals: ReadonlyMap<string, number>, shown: Shown, confidence?: RankingSummary): NerScores {
  const index = new CountIndex(totals.keys());
  const scoresOf = (slice: string): SliceScores =>
    valuesOf(figuresOf(slice, index, totals, shown.measure), totals) as SliceScores;
  const slices = index
    .sliceNames()
    .filter(shown.slice)
    .sort((a, b) => Number(a.includes("=")) - Number(b.includes("=")));
  return {
    ...scoresOf(WHOLE),
    ...(confidence && shown.measure("confidence") && { confidence }),
    ...(slices.length > 0 && { slices: Object.fromEntries(slices.map((name) => [name, scoresOf(name)])) }),
  };
}

/** A comparison asks for many figures of the same counts. */
const indexes = new WeakMap<Iterable<string>, CountIndex>();

function find(metric: string, names: Iterable<string>): ReturnType<typeof figureAt> {
  const index = indexes.get(names) ?? new CountIndex(names);
  indexes.set(names, index);
  const slices = new Each(
    () => [],
    (slice) => figuresOf(slice, index),
  );
  return figureAt({ ...figuresOf(WHOLE, index), slices }, metric.split("."));
}

/** The score at a path of `NerScores`, as a function of counts. `names` are the counts that there are. */
export const nerStatistic = (metric: string, names: Iterable<string>): Statistic | undefined =>
  find(metric, names)?.figure;

export function nerMetricTitle(metric: string): string | undefined {
  const keys = find(metric, [])?.keys;
  if (keys === undefined) return undefined;
  const [, slice] = keys[0] === "slices" ? keys.splice(0, 2) : [];
  const [name, ...group] = keys;
  const last = group.pop() ?? "";
  const figure = MEASURE_TITLES[last] ?? last;
  const { title } = new Map(allMeasures()).get(name) as Measure;
  const own = title?.(group, figure) ?? [name, ...group, figure].join(" ").trim();
  if (slice === "clean" || slice === "noisy") return `${capitalised(slice)} ${own}`;
  return capitalised(own) + (slice === undefined ? "" : ` on ${slice}`);
}

/** A measure's values as rows: each object that has an `f1`, and each number outside those. */
export function rowsOf(
  values: unknown,
  keys: string[] = [],
): { path: string; values: Record<string, number> | number }[] {
  if (Array.isArray(values)) return [];
  const fields = values as Record<string, number>;
  if (typeof values === "number" || typeof fields.f1 === "number") return [{ path: keys.join("."), values: fields }];
  return Object.entries(fields).flatMap(([key, inner]) => rowsOf(inner, [...keys, key]));
}
