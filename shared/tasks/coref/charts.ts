import type { Chart, Series } from "../../text/chart.js";
import { type AnyFields, type AnyMetrics, matchingsOf, metricsOf } from "./any-scores.js";

export function corefCharts({ total }: Pick<AnyFields, "total">, suffix = ""): Chart[] {
  if (total === null) return [];
  const byMatching = (scores: (metrics: AnyMetrics) => Series["scores"]): Series[] =>
    matchingsOf(total).all.map(({ title, of }) => ({ name: title, scores: scores(of(total)) }));
  const distances = Object.keys(total.exact.distances).filter((key) => total.exact.distances[key].recallCounts[1] > 0);
  const charts = [
    {
      name: "metrics",
      title: `F1 by metric${suffix}`,
      labels: metricsOf(total).map(([, title]) => title),
      series: byMatching((metrics) => metricsOf(total).map(([metric]) => metrics[metric]?.f1)),
    },
    {
      name: "distances",
      title: `Link recall by distance in tokens${suffix}`,
      labels: distances,
      series: byMatching((metrics) => distances.map((distance) => metrics.distances[distance].recall)),
    },
  ];
  return charts.filter(({ labels }) => labels.length > 0);
}
