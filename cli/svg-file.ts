import { DOMParser } from "linkedom";
import { figureOf } from "../shared/render/charts/figure.js";
import type { Chart } from "../shared/text/chart.js";

export function svgFile(charts: Chart[], signature: string): string {
  const document = new DOMParser().parseFromString("<svg/>", "image/svg+xml") as unknown as Document;
  const figure = figureOf(charts, document, signature);
  figure.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  return `<?xml version="1.0" encoding="UTF-8"?>\n${figure.outerHTML}\n`;
}
