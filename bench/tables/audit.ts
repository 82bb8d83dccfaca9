import { writeFileSync } from "node:fs";
import { randomBelow } from "../../shared/statistics/random.js";
import { nerSample, type Sides } from "../inputs.js";
import { measure, score, sideBySide } from "../measure.js";
import { memory, type Table, time, times } from "../table.js";

const RUNS = 20;
const SENTENCES = 250_000;

const sentencesOf = (text: string): string[] =>
  text
    .trimEnd()
    .split(/\n\n+/)
    .map((sentence) => `${sentence}\n\n`);

/**
 * Runs that share some errors and have others of their own. Each has six sentences in ten as the sample's system tags
 * them, two as the gold does, and two with a label that the run gives every entity there.
 */
function differentRuns(folder: string, sample: Sides, count: number): { gold: string; runs: string[] } {
  const [gold, predicted] = sample.map(sentencesOf);
  // The sample's system may write only the tags.
  const right = sample[1].includes(" _ _ ") ? gold : gold.map((sentence) => sentence.replace(/^\S+ _ _ /gm, ""));
  const labels = [...new Set(sample[0].match(/(?<= B-)\S+/g))];
  const write = (name: string, sentence: (at: number, own: number) => string): string => {
    const path = `${folder}-${name}.conll`;
    writeFileSync(path, Array.from({ length: SENTENCES }, (_, at) => sentence(at, at % gold.length)).join(""));
    return path;
  };
  const runs = Array.from({ length: count }, (_, run) =>
    write(`run${run}`, (at, own) => {
      const draw = randomBelow(10, run, at);
      if (draw < 8) return draw < 6 ? predicted[own] : right[own];
      return predicted[own].replace(/(?<=\b[BI]-)\S+$/gm, labels[(run + at) % labels.length]);
    }),
  );
  return { gold: write("gold", (_, own) => gold[own]), runs };
}

export const audit: Table = {
  columns: ["Audit", "Time", "One `score`", "Ratio", "Memory", "Suspects"],
  rows: [
    {
      name: "audit",
      title: "20 different runs of 250,000 sentences",
      run(setting) {
        const { gold, runs } = differentRuns(setting.folder("audit"), nerSample(setting.conformance), RUNS);
        const scoring = score([gold, runs[0]]);
        const auditing = [...scoring.slice(0, 2), "audit", gold, ...runs, "--format", "json"];
        const [all, one] = sideBySide(setting.rounds(3), auditing, scoring);
        const { total } = JSON.parse(measure(auditing).output);
        const ratio = all.seconds / one.seconds;
        return {
          cells: [time(all.seconds), time(one.seconds), times(ratio), memory(all), total.toLocaleString("en")],
          targets: [
            ["times one score", ratio, "≤", 10],
            ["MB", all.megabytes, "≤", 500],
          ],
        };
      },
    },
    {
      name: "agree",
      title: "`agree` on 3 files of 250,000 sentences",
      run(setting) {
        const { gold, runs } = differentRuns(setting.folder("agree"), nerSample(setting.conformance), 2);
        const scoring = score([gold, runs[0]]);
        const [all, one] = sideBySide(setting.rounds(3), [...scoring.slice(0, 2), "agree", gold, ...runs], scoring);
        const ratio = all.seconds / one.seconds;
        return {
          cells: [time(all.seconds), time(one.seconds), times(ratio), memory(all), "–"],
          targets: [["times one score for each pair", ratio / 3, "≤", 5]],
        };
      },
    },
  ],
};
