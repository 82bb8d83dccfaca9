import { barsOf, type Chart, MOST_BARS, type Point, shareAxis } from "../../text/chart.js";
import { percent } from "../../text/table.js";
import { curveChart } from "../curve-chart.js";
import type { NerFields } from "./schema.js";
import { type Focus, pooledSuffix } from "./tables.js";

export function trackCharts({ parts }: NerFields): Chart[] {
  const tracks = Object.entries(parts).slice(0, MOST_BARS);
  const noisy = tracks.filter(([, { slices }]) => slices?.clean?.fine && slices.noisy);
  const byTrack = tracks.some(([, { fine }]) => fine)
    ? barsOf(tracks, { Macro: ({ fine }) => fine?.macro.f1, Micro: ({ fine }) => fine?.micro.f1 })
    : barsOf(tracks, { Boundaries: ({ boundaries }) => boundaries.f1 });
  const byNoise = barsOf(noisy, {
    Clean: ({ slices }) => slices?.clean.fine?.macro.f1,
    Noisy: ({ slices }) => slices?.noisy.fine?.macro.f1,
  });
  return [
    ...(tracks.length > 1 ? [{ name: "tracks", title: "F1 by track", ...byTrack }] : []),
    ...(noisy.length > 0 ? [{ name: "noise", title: "Clean against noisy, macro-F1", ...byNoise }] : []),
  ];
}

export function classCharts({ scores, suffix }: Focus): Chart[] {
  const ranked = Object.entries(scores.fine?.classes ?? {}).sort(([, a], [, b]) => b.f1 - a.f1);
  const note = ranked.length > MOST_BARS ? `The ${MOST_BARS} lowest of ${ranked.length} classes.` : undefined;
  const bars = barsOf(ranked.slice(-MOST_BARS), { "": ({ f1 }) => f1 });
  return ranked.length > 0 ? [{ name: "classes", title: `F1 by class${suffix}`, note, ...bars }] : [];
}

export function confidenceCharts({ scores: { confidence }, suffix }: Focus): Chart[] {
  if (confidence === undefined) return [];
  const curve = {
    ...curveChart(confidence.curve, suffix),
    note: `Average precision ${percent(confidence.averagePrecision)}.`,
  };
  const points = confidence.calibration.map((band): Point => [band.confidence, band.accuracy]);
  const calibration: Chart = {
    name: "calibration",
    title: `Calibration${suffix}`,
    note: "Below the diagonal, spans are right less often than their confidence says.",
    x: { title: "Confidence", domain: [0, 1] },
    y: shareAxis("Right"),
    lines: [{ name: "", points, dotted: true }],
    guide: [0, 1].map((end) => [end, end]),
  };
  return points.length > 0 ? [curve, calibration] : [curve];
}

export function nerCharts(report: NerFields): Chart[] {
  const focus = report.total && { scores: report.total, suffix: pooledSuffix(report) };
  return focus ? [...trackCharts(report), ...classCharts(focus), ...confidenceCharts(focus)] : [];
}
