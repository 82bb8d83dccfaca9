import { rmSync } from "node:fs";
import { writeSides } from "../inputs.js";
import { floor, score, sideBySide } from "../measure.js";
import { NER_WRITERS } from "../ner-formats.js";
import { memory, type Table, time, times } from "../table.js";

export const formats: Table = {
  columns: ["NER, 100,000 sentences", "Time", "Memory", "Floor", "Times the floor"],
  rows: NER_WRITERS.map(({ name, title, floors, files }) => ({
    name: `format-${name}`,
    title,
    run({ folder, sentences, rounds }) {
      const sides = writeSides(folder(name), files, sentences());
      const [ours, least] = sideBySide(rounds(floors < 8 ? 5 : 3), score(sides), floor(sides));
      rmSync(folder(name), { recursive: true });
      const ratio = ours.seconds / least.seconds;
      return {
        cells: [time(ours.seconds), memory(ours), time(least.seconds), times(ratio)],
        targets: [["times the floor", ratio, "≤", floors]],
      };
    },
  })),
};
