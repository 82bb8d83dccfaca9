import * as Plot from "@observablehq/plot";
import type { Axis, LineChart, Point } from "../../text/chart.js";
import { percent } from "../../text/table.js";
import type { Drawing } from "./drawing.js";
import { element, fitted, type Surface } from "./svg.js";

/** Lines differ in their dashes too, so that print in grey tells them apart. */
const DASHES = ["none", "7,4", "1,4", "9,4,1,4", "3,5"];

function scaleOf({ title, share, domain }: Axis, room: number): Plot.ScaleOptions {
  return {
    domain,
    nice: domain === undefined,
    label: fitted(share ? `${title} (%)` : title, room),
    labelAnchor: "center",
    labelArrow: "none",
    tickFormat: (tick: number) => String(Number((share ? 100 * tick : tick).toPrecision(10))),
    ticks: 5,
    tickSize: 0,
    grid: true,
  };
}

export function lineDrawing({ x, y, lines, guide = [], marked }: LineChart, surface: Surface): Drawing {
  const { document, width, colours } = surface;
  const families = [...new Set(lines.map(({ name, family = name }) => family))];
  const styles = lines.map((line) => {
    const siblings = lines.filter(({ family }) => family === line.family);
    const stroke = colours[families.indexOf(line.family ?? line.name) % colours.length];
    return { stroke, dashes: DASHES[siblings.indexOf(line) % DASHES.length] };
  });
  const valuesOf = (point: Point): string =>
    [x, y].map(({ title, share }, at) => `${title} ${share ? percent(point[at]) : point[at]}`).join(", ");
  const marks = lines.flatMap(({ name, points, dotted }, at) => {
    const { stroke, dashes } = styles[at];
    const title = (point: Point): string => fitted([name, valuesOf(point)].filter(Boolean).join(": "), 1000);
    return [
      Plot.line(points, { stroke, strokeWidth: 2, strokeDasharray: dashes }),
      Plot.dot(dotted ? points : [], { fill: stroke, r: 3.5, title }),
    ];
  });
  const height = Math.round(Math.min(0.75 * width, 360));
  return {
    options: {
      height,
      marginTop: 10,
      marginRight: 20,
      marginBottom: 40,
      marginLeft: 48,
      x: scaleOf(x, width),
      y: scaleOf(y, height),
      marks: [
        Plot.line(guide, { strokeWidth: 1, strokeOpacity: 0.5 }),
        ...marks,
        Plot.dot(marked ? [marked] : [], { r: 6, strokeWidth: 1.5 }),
      ],
    },
    keys: lines.map(({ name }, at) => {
      const { stroke, dashes } = styles[at];
      const look = { stroke, "stroke-width": 2, "stroke-dasharray": dashes, "stroke-linecap": "round" };
      return { name, swatch: element(document, "path", { d: "M1,0h20", ...look }) };
    }),
  };
}
