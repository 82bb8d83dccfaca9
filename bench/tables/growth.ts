import { articles, corefudCopies, jsonArticles, type Sides } from "../inputs.js";
import { measure, score, type Usage } from "../measure.js";
import type { Setting } from "../setting.js";
import { memory, type Row, type Table, type Target, time, times } from "../table.js";

type Input = (folder: string, copies: number, setting: Setting) => Sides | undefined;

const limitsOf = ({ seconds, megabytes }: Usage): Target[] => [
  ["s", seconds, "≤", 2.7],
  ["MB", megabytes, "≤", 325],
];

const rowOf = (name: string, title: string, input: Input, isLimited = false): Row => ({
  name: `growth-${name}`,
  title,
  run(setting) {
    const [small, large] = [1, 10].map((copies) => input(setting.folder(`${name}-${copies}`), copies, setting));
    if (!small || !large) return undefined;
    const [once, tenfold] = [small, large].map((sides) => measure(score(sides)));
    const ratio = tenfold.seconds / once.seconds;
    return {
      cells: [time(once.seconds), time(tenfold.seconds), times(ratio), memory(tenfold)],
      targets: [["times the time", ratio, "≤", 11], ...(isLimited ? limitsOf(tenfold) : [])],
    };
  },
});

export const growth: Table = {
  columns: ["Format", "Once", "Ten times", "Ratio", "Memory at ten times"],
  rows: [
    rowOf("conll", "Coreference, CoNLL", (folder, copies, { conformance }) => articles(folder, copies, conformance)),
    rowOf("clusters", "Coreference, JSON Lines", jsonArticles, true),
    rowOf("corefud", "CorefUD", (folder, copies, { conformance }) =>
      conformance ? corefudCopies(folder, copies, conformance) : undefined,
    ),
  ],
};
