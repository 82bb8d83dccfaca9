import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { sum } from "../../shared/statistics/ratios.js";
import { SCORER_METRICS } from "../../shared/tasks/coref/scorer-output.js";
import type { Sides } from "../inputs.js";
import { headlineOf, measure, score, sideBySide, type Usage } from "../measure.js";
import type { Setting } from "../setting.js";
import { memory, type Result, type Row, type Table, type Target, time, times } from "../table.js";

/** The caller's, or else one from conda-forge, if micromamba is there to install it. */
function pythonWithSeqeval({ python, seqeval }: Setting): string | undefined {
  if (!seqeval) return undefined;
  const prefix = resolve(".cache/seqeval");
  const own = join(prefix, "bin", "python");
  if (python || existsSync(own)) return python ?? own;
  const install = ["create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  return spawnSync("micromamba", [...install, "seqeval=1.2.2"]).status === 0 ? own : undefined;
}

/** A peer that gives another score has done other work. `printed` is its score as a fraction, to four places. */
function checkAgreement(printed: number, sides: Sides): void {
  const ours = headlineOf(sides);
  if (!(Math.abs(printed - ours) < 1e-4)) throw new Error(`The peer's score is ${printed}, and ours is ${ours}.`);
}

function beside(peer: Usage, sides: Sides, { rounds }: Setting, least: number): Result {
  const [ours] = sideBySide(rounds(5), score(sides));
  const speedUp = peer.seconds / ours.seconds;
  return {
    cells: [time(peer.seconds), memory(peer), time(ours.seconds), times(speedUp)],
    targets: [["times faster", speedUp, "≥", least]],
  };
}

function seqeval(setting: Setting): Result | undefined {
  const python = pythonWithSeqeval(setting);
  if (!python) return undefined;
  const sides = setting.large();
  const peer = measure([python, "-B", "bench/seqeval_report.py", ...sides]);
  checkAgreement(Number(/macro avg +\S+ +\S+ +(\S+)/.exec(peer.output)?.[1]), sides);
  return beside(peer, sides, setting, 35);
}

/** Under exact matching, and run as its platform runs it: once for each article and metric. */
function perlScorer(setting: Setting): Result | undefined {
  const script = setting.perlScorer;
  if (!script) return undefined;
  const [gold, predictions] = setting.craft();
  const runs = readdirSync(gold).flatMap((name) =>
    SCORER_METRICS.map((metric) =>
      measure(["perl", script, metric, join(gold, name), join(predictions, name), "false", "none"]),
    ),
  );
  const all = (key: keyof Usage): number[] => runs.map((run) => run[key]);
  const peer = { seconds: sum(all("seconds")), cpu: sum(all("cpu")), megabytes: Math.max(...all("megabytes")) };
  return beside(peer, [gold, predictions], setting, 500);
}

function corefudScorer(setting: Setting): Result | undefined {
  const script = setting.corefudScorer;
  const sides = script && setting.corefud();
  if (!sides) return undefined;
  const peer = measure(["python3", "-B", script, ...sides]);
  checkAgreement(Number(/CoNLL score: (\S+)/.exec(peer.output)?.[1]) / 100, sides);
  return beside(peer, sides, setting, 40);
}

export const peers: Table = {
  columns: ["Peer", "Its time", "Its memory", "spantally", "Times faster"],
  rows: [
    { name: "peer-seqeval", title: "seqeval, 100,000 sentences", run: seqeval },
    { name: "peer-craft", title: "The CRAFT scorer, 30 articles", run: perlScorer },
    { name: "peer-corefud", title: "The CorefUD scorer, 280,000 words", run: corefudScorer },
  ],
};

/** Unpacks this checkout's wheel into a folder, so that nothing has to be installed. */
function unpackWheel(python: string, folder: string): string {
  const wheel = measure(["npm", "run", "--silent", "pack:python"]).output.trim();
  measure([python, "-m", "zipfile", "--extract", wheel, folder]);
  return folder;
}

type Calls = Record<"dumps" | "f1_score" | "score" | "seqeval", number>;

function timeCalls(setting: Setting, sides: Sides): Calls | undefined {
  const python = pythonWithSeqeval(setting);
  if (!python) return undefined;
  const path = `PYTHONPATH=${unpackWheel(python, setting.folder("wheel"))}`;
  const script = ["bench/python_calls.py", String(setting.rounds(5))];
  return JSON.parse(measure(["env", path, python, "-B", ...script, ...sides]).output);
}

const fromPython = (sentences: string, input: "development" | "large"): Row => ({
  name: `python-${input}`,
  title: `${sentences} sentences`,
  run(setting) {
    const calls = timeCalls(setting, setting[input]());
    if (!calls) return undefined;
    const { seqeval, dumps, f1_score: f1, score } = calls;
    const besideDumps: Target[] = [
      ["times json.dumps for f1_score", f1 / dumps, "≤", 1.2],
      ["times json.dumps for score", score / dumps, "≤", 2.5],
    ];
    return {
      cells: [seqeval, dumps, f1, score].map(time),
      targets: [["times faster than seqeval", seqeval / f1, "≥", 1], ...(input === "large" ? besideDumps : [])],
    };
  },
});

export const python: Table = {
  columns: ["From Python", "seqeval's `f1_score`", "`json.dumps` of the lists", "`f1_score`", "`score`"],
  rows: [fromPython("871", "development"), fromPython("100,000", "large")],
};
