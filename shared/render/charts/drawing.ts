import type { PlotOptions } from "@observablehq/plot";

/** A line of the legend. Its swatch is 22 wide, and is centred on y = 0. */
export type Key = { name: string; swatch: Element };

/** What a kind of chart gives to `drawChart`. */
export type Drawing = { options: PlotOptions & { height: number }; keys: Key[]; patterns?: Element[] };
