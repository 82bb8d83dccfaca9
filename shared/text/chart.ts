import type { Interval } from "./table.js";

/**
 * What the page and an SVG file draw. All its strings are plain text. `name` picks it out among a result's charts, and
 * a series or a line with a name is in the legend.
 */
export type Chart = BarChart | LineChart;

type Titled = { name: string; title: string; note?: string };

/** Scores are fractions of 1, one for each label. A range is drawn as a whisker. */
export type Series = { name: string; scores: (number | undefined)[]; ranges?: (Interval | undefined)[] };
export type BarChart = Titled & { labels: string[]; series: Series[] };

/** A `share` is a fraction of 1, written as a percentage. Without a `domain`, the axis fits the points. */
export type Axis = { title: string; share?: boolean; domain?: Interval };
export type Point = [x: number, y: number];
/** Lines of one `family` share a colour. */
export type Line = { name: string; family?: string; points: Point[]; dotted?: boolean };
/** `guide` is a thin line for the eye, and `marked` a point with a ring. */
export type LineChart = Titled & { x: Axis; y: Axis; lines: Line[]; guide?: Point[]; marked?: Point };

export const MOST_BARS = 100;

export const shareAxis = (title: string): Axis => ({ title, share: true, domain: [0, 1] });

/** A row of bars for each item, with a bar for each score. */
export function barsOf<Item>(
  items: [label: string, item: Item][],
  scores: Record<string, (item: Item) => number | undefined>,
): Pick<BarChart, "labels" | "series"> {
  return {
    labels: items.map(([label]) => label),
    series: Object.entries(scores).map(([name, of]) => ({ name, scores: items.map(([, item]) => of(item)) })),
  };
}
