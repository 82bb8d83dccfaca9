import type { Chart } from "../../text/chart.js";
import { drawChart, svgOf } from "./draw.js";
import { type Block, element, FONT_SIZE, fitted, flowed, LINE_HEIGHT, moved, stacked, textWidth } from "./svg.js";

/** Scaled to a column of a two-column paper, about 7.7 cm, this width gives type of 7 points. */
const WIDTH = 380;
const MARGIN = 10;
const PAPER = "#fff";
/** Dark and light take turns, so that neighbours differ in grey. */
const COLOURS = ["#1f4e9c", "#e8922e", "#147a6a", "#b98ad6", "#a32643", "#9db040", "#5e4430", "#8b95a7"];

function paragraph(document: Document, text: string, look: Record<string, string> = {}): Block {
  const words = text.split(" ").flatMap((word) => (word ? [fitted(word, WIDTH)] : []));
  const places = flowed(
    words.map((word) => textWidth(`${word} `)),
    WIDTH,
  );
  const rows = [...new Set(places.map(({ row }) => row))].map((row) => {
    const line = words.filter((_, at) => places[at].row === row).join(" ");
    return { element: element(document, "text", { y: FONT_SIZE, ...look }, line), height: LINE_HEIGHT };
  });
  return stacked(document, rows);
}

/** Charts with their titles and notes, two abreast, in black on white. `description` is kept in it, and is not shown. */
export function figureOf(charts: Chart[], document: Document, description = ""): Element {
  const panels = charts.map((chart, at) =>
    stacked(document, [
      paragraph(document, chart.title, { "font-weight": "bold" }),
      drawChart(chart, { document, width: WIDTH, colours: COLOURS, paper: PAPER, id: `chart-${at}` }),
      paragraph(document, chart.note ?? "", { fill: "#444" }),
    ]),
  );
  const ends = panels.slice(0, 2).map(() => 0);
  const placed = panels.map((panel) => {
    const column = ends.indexOf(Math.min(...ends));
    const top = ends[column];
    ends[column] += panel.height + 2 * MARGIN;
    return moved(document, MARGIN + column * (WIDTH + 2 * MARGIN), top + MARGIN, panel.element);
  });
  const [width, height] = [ends.length * (WIDTH + 2 * MARGIN), Math.max(...ends)];
  const content = element(
    document,
    "g",
    { color: "#000", fill: "#000", "font-family": "Helvetica, Arial, sans-serif" },
    element(document, "desc", {}, fitted(description, Number.POSITIVE_INFINITY)),
    element(document, "rect", { width, height, fill: PAPER }),
    ...placed,
  );
  return svgOf({ element: content, height }, width, document);
}
