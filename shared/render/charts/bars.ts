import * as Plot from "@observablehq/plot";
import type { BarChart } from "../../text/chart.js";
import { percent } from "../../text/table.js";
import type { Drawing } from "./drawing.js";
import { element, fitted, type Surface, textWidth } from "./svg.js";

/** Series differ in their hatching too, so that print in grey tells them apart. Each is a path on a tile of 6 by 6. */
const RISING = "M-1,1L1,-1M0,6L6,0M5,7L7,5";
const FALLING = "M-1,5L1,7M0,0L6,6M5,-1L7,1";
const HOLLOW = "M0,0h6v6h-6z";
const HATCHINGS = ["", RISING, HOLLOW, "M3,0v6", RISING + FALLING, "M2,3h2", FALLING];
const [BAR, ROW_GAP] = [13, 9];

function fillOf({ document, colours, paper, id }: Surface, at: number): { fill: string; pattern: Element } {
  const tile = { width: 6, height: 6 };
  const pattern = element(
    document,
    "pattern",
    { id: `${id}-${at}`, ...tile, patternUnits: "userSpaceOnUse" },
    element(document, "rect", { ...tile, fill: colours[at % colours.length] }),
    element(document, "path", { d: HATCHINGS[at % HATCHINGS.length], fill: paper, stroke: paper, "stroke-width": 1.5 }),
  );
  return { fill: at === 0 ? colours[0] : `url(#${id}-${at})`, pattern };
}

/** Bars lie on their side, so that long names and narrow screens both work. */
export function barDrawing({ labels, series }: BarChart, surface: Surface): Drawing {
  const { document, width, colours, paper } = surface;
  const texts = labels.map((label) => fitted(label, 0.42 * width));
  const rowHeight = BAR * series.length + ROW_GAP;
  const middleOf = (row: number): number => (row + 0.5) * rowHeight;
  const styles = series.map((_, at) => ({ ...fillOf(surface, at), stroke: colours[at % colours.length] }));
  const marks = series.flatMap(({ scores, ranges }, at) => {
    const bars = scores.flatMap((score, row) => {
      if (score === undefined) return [];
      const [low, high] = ranges?.[row] ?? [score, score];
      const y = middleOf(row) + BAR * (at - (series.length - 1) / 2);
      return [{ score, y, low: Math.max(low, 0), high: Math.min(high, 1), text: percent(score) }];
    });
    const { fill, stroke } = styles[at];
    const [y1, y2] = [-1, 1].map((side) => bars.map(({ y }) => y + side * (BAR / 2 - 1)));
    const whiskers = bars.filter(({ low, high }) => low < high);
    return [
      Plot.rect(bars, { x1: 0, x2: "score", y1, y2, fill, stroke }),
      ...[{ stroke: paper, strokeWidth: 4 }, { strokeWidth: 1.5 }].map((look) =>
        Plot.ruleY(whiskers, { y: "y", x1: "low", x2: "high", ...look }),
      ),
      Plot.text(bars, { x: "high", y: "y", text: "text", textAnchor: "start", dx: 4, fontSize: 10 }),
    ];
  });
  const ticks = [0, 0.25, 0.5, 0.75, 1];
  const margins = {
    marginTop: 2,
    marginBottom: 24,
    marginRight: 42,
    marginLeft: Math.max(...texts.map(textWidth)) + 8,
  };
  return {
    options: {
      ...margins,
      height: labels.length * rowHeight + margins.marginTop + margins.marginBottom,
      x: {
        domain: [0, 1],
        ticks,
        tickFormat: (tick: number) => String(100 * tick),
        tickSize: 0,
        grid: true,
        label: null,
      },
      y: { domain: [labels.length * rowHeight, 0], axis: null },
      marks: [
        Plot.text(texts, { y: (_, row) => middleOf(row), frameAnchor: "left", textAnchor: "end", dx: -6 }),
        ...marks,
      ],
    },
    patterns: styles.slice(1).map(({ pattern }) => pattern),
    keys: series.map(({ name }, at) => {
      const { fill, stroke } = styles[at];
      return { name, swatch: element(document, "rect", { x: 1, y: -5.5, width: 20, height: 11, fill, stroke }) };
    }),
  };
}
