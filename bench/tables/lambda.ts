import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { settingsSchema } from "../../infra/settings.js";
import { TIMEOUT_SECONDS } from "../../infra/timeouts.js";
import { memo } from "../../shared/statistics/sums.js";
import { measure, median, score } from "../measure.js";
import { type Row, type Table, time } from "../table.js";

/** Lambda's price on arm64 in us-east-1. */
const DOLLARS_PER_GB_SECOND = 0.0000133334;
const { workerMemoryMb } = settingsSchema.parse({});

const pathOf = (bundle: string): string => resolve("dist/functions", bundle, "index.mjs");

const imports = new Map<string, number>();

const importSeconds = (bundle: string): number => memo(imports, bundle, () => timeImport(bundle));

function timeImport(bundle: string): number {
  const url = JSON.stringify(pathToFileURL(pathOf(bundle)));
  const script = `const from = performance.now(); await import(${url}); console.log(String(performance.now() - from))`;
  const run = (): number => Number(measure([process.execPath, "--input-type=module", "-e", script]).output);
  return median(Array.from({ length: 5 }, run)) / 1000;
}

export const bundles: Table = {
  columns: ["Bundle", "Size", "Import"],
  rows: Object.keys(TIMEOUT_SECONDS).map((bundle) => ({
    name: "bundles",
    title: bundle,
    run: () => ({ cells: [`${Math.round(statSync(pathOf(bundle)).size / 1024)} KB`, time(importSeconds(bundle))] }),
  })),
};

const costOf = (title: string, input: "large" | "craft" | "tracks"): Row => ({
  name: "costs",
  title,
  run(setting) {
    const seconds = measure(score(setting[input]())).cpu + importSeconds("score");
    const dollars = 1000 * seconds * (workerMemoryMb / 1024) * DOLLARS_PER_GB_SECOND;
    return { cells: [time(seconds), `$${dollars.toFixed(2)}`] };
  },
});

export const costs: Table = {
  columns: ["Run", "CPU and import", `1,000 runs on a worker of ${workerMemoryMb} MB`],
  rows: [costOf("NER, 100,000 sentences", "large"), costOf("Coreference", "craft"), costOf("NER, 13 tracks", "tracks")],
};
