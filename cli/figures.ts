import { Option } from "commander";
import type { Format } from "../shared/render/index.js";
import type { Chart } from "../shared/text/chart.js";
import { quote } from "../shared/text/problems.js";
import type { Flags } from "./commands/scoring-command.js";
import { UsageError } from "./local-inputs.js";

export const SVG = "svg";

/** The flags of a command that can draw its result. */
export type FigureFlags<Own = unknown> = Flags<Own & { chart?: string }, Format | typeof SVG>;

export const chartOption = (): Option =>
  new Option("--chart <name>", "draw only this chart, as SVG").implies({ format: SVG });

/** The charts as one SVG file, or only the one of this name. */
export async function figureText(charts: Chart[], signature: string, name?: string): Promise<string> {
  if (charts.length === 0) throw new UsageError("these scores have no chart. Ask for another format.");
  const chosen = charts.filter((chart) => name === undefined || chart.name === name);
  if (chosen.length === 0) {
    throw new UsageError(
      `there is no chart ${quote(name ?? "")}. Give ${charts.map((chart) => chart.name).join(", ")}.`,
    );
  }
  // Plot is larger than all of the scorer, so it has a bundle of its own.
  return (await import("./svg-file.js")).svgFile(chosen, signature);
}
