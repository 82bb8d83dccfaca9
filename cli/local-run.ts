import { type Evaluation, evaluate, type RunInputs } from "../shared/evaluation/evaluate.js";
import { renderProblems } from "../shared/render/terminal.js";
import { localFiles } from "./local-files.js";
import { WRONG_CALL } from "./program.js";
import { withProgressBar } from "./progress.js";
import { type LocalRun, Threads } from "./threads.js";

type GoldInputs = Omit<RunInputs, "predictions">;

/** Scores files on disk, and prints the problems. With several runs, `name` says whose they are. */
export const scoreLocalRun = async (run: LocalRun, inputs: GoldInputs, name?: string): Promise<Evaluation> =>
  (await scoreLocalRuns([run], inputs, [name]))[0];

/** The same for runs on one gold. Where there are workers, each starts as soon as the one before needs no further thread. */
export async function scoreLocalRuns(
  runs: LocalRun[],
  inputs: GoldInputs,
  names: (string | undefined)[],
): Promise<Evaluation[]> {
  const threads = new Threads(runs);
  try {
    const evaluations: Evaluation[] = [];
    let printed: Promise<unknown> = Promise.resolve();
    for (const [at, run] of runs.entries()) {
      // Standard input can be read only once.
      const predictions = run.predictions === run.gold ? inputs.gold : await localFiles(run.predictions);
      await new Promise<unknown>((startNext, fail) => {
        const lanes: RunInputs["lanes"] = (plan, own) =>
          withProgressBar(
            plan,
            threads.lanes(at, plan, own, () => startNext(undefined)),
            process.stderr,
          );
        printed = Promise.all([evaluate({ ...inputs, predictions, lanes }), printed]).then(([evaluation]) => {
          printProblems(evaluation, names[at]);
          evaluations.push(evaluation);
        });
        printed.then(startNext, fail);
      });
    }
    await printed;
    return evaluations;
  } finally {
    threads.stop();
  }
}

function printProblems({ report: { problems, status } }: Evaluation, name?: string): void {
  process.stderr.write(
    renderProblems(
      name === undefined ? problems : problems.map((problem) => ({ ...problem, file: `${name}: ${problem.file}` })),
    ),
  );
  if (status !== "scored") process.exitCode = problems.some(({ code }) => code === "unknown-metric") ? WRONG_CALL : 1;
}
