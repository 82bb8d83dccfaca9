import { corefShapes } from "../coref-shapes.js";
import { repeated, type Sides } from "../inputs.js";
import { floor, measure, score, sideBySide } from "../measure.js";
import type { Setting } from "../setting.js";
import { memory, type Row, type Table, type Target, time, times } from "../table.js";

type Work = {
  name: string;
  title: string;
  input: (setting: Setting) => Sides | undefined;
  rounds: number;
  /** The most that it may take: times the floor, times the CPU of the last release, and MB. */
  limits: { floors?: number; ofRelease?: number; megabytes?: number };
  floorOf?: (sides: Sides) => string[];
};

const WORK: Work[] = [
  {
    name: "craft",
    title: "Coreference, the 30 CRAFT articles",
    input: ({ craft }) => craft(),
    rounds: 9,
    limits: { floors: 4, ofRelease: 1, megabytes: 150 },
  },
  {
    name: "corefud",
    title: "CorefUD, 280,000 words",
    input: ({ corefud }) => corefud(),
    rounds: 3,
    limits: { megabytes: 200 },
  },
  {
    name: "tracks",
    title: "NER, 13 tracks in one zip",
    input: ({ tracks }) => tracks(),
    rounds: 1,
    limits: { megabytes: 512 },
  },
  {
    name: "small",
    title: "A small file",
    input: () => ["examples/ner/gold/en_test.conll", "examples/ner/runs/baseline/en.pred.conll"],
    rounds: 11,
    limits: { ofRelease: 1 },
    floorOf: () => [process.execPath, "-e", "0"],
  },
];

const rowOf = ({ name, title, input, rounds, limits, floorOf = floor }: Work): Row => ({
  name,
  title,
  run(setting) {
    const sides = input(setting);
    if (!sides) return undefined;
    const released = limits.ofRelease && setting.release ? [score(sides, setting.release)] : [];
    const [ours, least, ...before] = sideBySide(setting.rounds(rounds), score(sides), floorOf(sides), ...released);
    const floors = ours.seconds / least.seconds;
    const atMost = (what: string, value: number, limit?: number): Target[] =>
      limit ? [[what, value, "≤", limit]] : [];
    return {
      cells: [time(ours.seconds), time(ours.cpu), memory(ours), time(least.seconds), times(floors)],
      targets: [
        ...atMost("times the floor", floors, limits.floors),
        ...before.flatMap(({ cpu }) => atMost("times the release's CPU", ours.cpu / cpu, limits.ofRelease)),
        ...atMost("MB", ours.megabytes, limits.megabytes),
      ],
    };
  },
});

export const scoring: Table = {
  columns: ["Work", "Time", "CPU", "Memory", "Floor", "Times the floor"],
  rows: WORK.map(rowOf),
};

export const shapes: Table = {
  columns: ["Hard coreference shape", "Time", "Memory"],
  rows: corefShapes.map(({ name, key, response }) => ({
    name: "shapes",
    title: name,
    run({ folder }) {
      const usage = measure(score(repeated(folder("shape"), [key, response], 1)));
      return { cells: [time(usage.seconds), memory(usage)] };
    },
  })),
};
