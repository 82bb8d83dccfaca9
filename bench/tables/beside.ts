import { writeSides } from "../inputs.js";
import { command, score, sideBySide } from "../measure.js";
import { inParts } from "../ner-formats.js";
import type { Setting } from "../setting.js";
import { memory, type Row, type Table, time, times } from "../table.js";

const rowOf = (name: string, title: string, limit: number, work: (setting: Setting) => string[]): Row => ({
  name,
  title,
  run(setting) {
    const [ours, one] = sideBySide(setting.rounds(5), work(setting), score(setting.large()));
    const ratio = ours.seconds / one.seconds;
    return {
      cells: [time(ours.seconds), memory(ours), time(one.seconds), times(ratio)],
      targets: [["times one score", ratio, "≤", limit]],
    };
  },
});

function eightRuns({ large, systems }: Setting): string[] {
  return command("table", ...large(), ...systems(7));
}

export const beside: Table = {
  columns: ["The same 100,000 sentences", "Time", "Memory", "One `score`", "Times that"],
  rows: [
    rowOf("parts", "In 200 parts", 2.5, ({ folder, sentences }) =>
      score(writeSides(folder("parts"), inParts(200), sentences())),
    ),
    rowOf("table", "`table` of 8 runs", 4, eightRuns),
    rowOf("list", "`errors`", 2, ({ large }) => command("errors", ...large())),
  ],
};
