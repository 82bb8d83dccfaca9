import { plot } from "@observablehq/plot";
import type { Chart } from "../../text/chart.js";
import { barDrawing } from "./bars.js";
import type { Key } from "./drawing.js";
import { lineDrawing } from "./lines.js";
import {
  type Block,
  element,
  FONT_SIZE,
  fitted,
  flowed,
  LINE_HEIGHT,
  moved,
  type Surface,
  stacked,
  textWidth,
} from "./svg.js";

const [SWATCH, KEY_GAP] = [28, 14];

/** Plot's own legends are HTML, which an SVG file cannot hold. */
function legend(keys: Key[], { document, width }: Surface): Block {
  const named = keys.filter(({ name }) => name !== "");
  const names = named.map(({ name }) => fitted(name, width - SWATCH));
  const places = flowed(
    names.map((name) => SWATCH + textWidth(name) + KEY_GAP),
    width + KEY_GAP,
  );
  const items = places.map(({ x, row }, at) => {
    const text = element(document, "text", { x: SWATCH, y: FONT_SIZE / 3 }, names[at]);
    return moved(document, Math.round(x), (row + 0.5) * LINE_HEIGHT, named[at].swatch, text);
  });
  const rows = (places.at(-1)?.row ?? -1) + 1;
  return { element: element(document, "g", { "aria-label": "legend" }, ...items), height: rows * LINE_HEIGHT + 4 };
}

/** The legend and the plot, without the title and the note. Text and axes have the colour `currentColor`. */
export function drawChart(chart: Chart, surface: Surface): Block {
  const { document, width } = surface;
  const { options, keys, patterns = [] } = "series" in chart ? barDrawing(chart, surface) : lineDrawing(chart, surface);
  // The page's content security policy forbids Plot's style sheet, so only the marks are taken.
  const marks = [...plot({ ...options, width, document }).children].filter(({ localName }) => localName !== "style");
  const body = element(
    document,
    "g",
    { "text-anchor": "middle" },
    element(document, "defs", {}, ...patterns),
    ...marks,
  );
  return stacked(document, [legend(keys, surface), { element: body, height: options.height + 4 }]);
}

export function svgOf({ element: content, height }: Block, width: number, document: Document): Element {
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  return element(document, "svg", { ...size, fill: "currentColor", "font-size": FONT_SIZE }, content);
}
