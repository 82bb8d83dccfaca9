import { ratio } from "../../../statistics/ratios.js";
import { Each, Figure, type Figures, Optional } from "./figures.js";
import { measure } from "./measure.js";

/** The option is kept as the name of a count, so that the counts alone give every figure. */
export const beta = measure({
  description:
    "The option `beta`. With it, each score has `fBeta`, in which recall counts beta times as much as precision.",
  optional: "some",
  isSliced: false,
  counter({ aligned, settings, tally, counter }) {
    const own = counter(String(settings.beta));
    const applies = (): boolean => settings.beta !== undefined;
    return { count: () => void (applies() && aligned.size > 0 && tally.add(own, 0)), applies };
  },
  figures: ({ beta }) => new Figure([], () => beta ?? 1, "setting"),
  table: false,
});

/** van Rijsbergen (1979). */
export function fBeta(precision: number, recall: number, beta = 1): number {
  return ratio((1 + beta ** 2) * precision * recall, beta ** 2 * precision + recall);
}

/** The same figures, with `fBeta` beside each F1 that has none of its own. */
export function withFBeta(figures: Figures, beta: number | undefined): Figures {
  if (figures instanceof Figure) return figures;
  if (typeof figures === "function") return () => withFBeta(figures(), beta);
  if (figures instanceof Each) return new Each(figures.keys, (key) => withFBeta(figures.item(key), beta));
  if (figures instanceof Optional) return new Optional(figures.isShown, withFBeta(figures.figures, beta));
  const { precision, recall, f1, ...counts } = figures;
  if (!(precision instanceof Figure && recall instanceof Figure) || "fBeta" in figures) {
    return Object.fromEntries(Object.entries(figures).map(([key, inner]) => [key, withFBeta(inner, beta)]));
  }
  const usual = new Figure(precision.columns, (sums) => fBeta(precision.value(sums), recall.value(sums), beta));
  return { precision, recall, f1, fBeta: new Optional(() => beta !== undefined, usual), ...counts };
}
