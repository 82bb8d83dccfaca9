import { terminalText, terminalWidth } from "../terminal.js";

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 18;

/** Where a chart is drawn, and how it looks there. `paper` is the background's colour, and `id` starts the ids of its patterns. */
export type Surface = { document: Document; width: number; colours: string[]; paper: string; id: string };

/** An element with the room that it takes downwards. */
export type Block = { element: Element; height: number };

export function element(
  document: Document,
  name: string,
  attributes: Record<string, string | number> = {},
  ...children: (Node | string)[]
): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

export function moved(document: Document, x: number, y: number, ...children: Node[]): Element {
  return element(document, "g", { transform: `translate(${x},${y})` }, ...children);
}

/** The blocks, one below another. */
export function stacked(document: Document, blocks: Block[]): Block {
  const group = element(document, "g");
  let height = 0;
  for (const block of blocks) {
    group.append(moved(document, 0, height, block.element));
    height += block.height;
  }
  return { element: group, height };
}

/** An estimate, since a file's reader chooses the font. Capitals are wider. */
export function textWidth(text: string): number {
  return FONT_SIZE * (0.56 * terminalWidth(text) + 0.16 * text.replace(/[^A-Z]/g, "").length);
}

/** A user's text, without what XML cannot hold, and cut to this width. Names differ at their ends, so the middle goes. */
export function fitted(text: string, width: number): string {
  const safe = terminalText(text).replace(/[\p{Surrogate}\ufffe\uffff]/gu, "\ufffd");
  if (textWidth(safe) <= width) return safe;
  const letters = [...safe];
  const cut = (kept: number): string => [...letters.slice(0, kept), "…", ...letters.slice(-kept)].join("");
  let kept = 1;
  while (textWidth(cut(kept + 1)) <= width) kept++;
  return cut(kept);
}

/** Lays items out in rows, as words are. */
export function flowed(widths: number[], room: number): { x: number; row: number }[] {
  let [x, row] = [0, 0];
  return widths.map((width) => {
    if (x > 0 && x + width > room) [x, row] = [0, row + 1];
    x += width;
    return { x: x - width, row };
  });
}
