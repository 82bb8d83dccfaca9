import { type Evaluation, evaluate, type RunInputs } from "../shared/evaluation/evaluate.js";
import type { Evidence } from "../shared/evaluation/evidence.js";
import { Resampler, type Test } from "../shared/evaluation/statistics.js";
import { valuesFile } from "../shared/inputs/values.js";
import { generatedSentences, randomStream, type TaggedSentence } from "./ner-sentences.js";

function inputsOf(tracks: TaggedSentence[][]): RunInputs {
  const [gold, predictions] = (["gold", "predicted"] as const).map((side) =>
    tracks.map((sentences, at) =>
      valuesFile(
        `track${at}`,
        sentences.map((sentence) => sentence[side]),
      ),
    ),
  );
  return { gold, predictions };
}

export const evaluateSentences = (...tracks: TaggedSentence[][]): Promise<Evaluation> => evaluate(inputsOf(tracks));

const evidenceOf = async (...tracks: TaggedSentence[][]): Promise<Evidence> =>
  (await evaluate({ ...inputsOf(tracks), skipInterval: true })).evidence as Evidence;

export type Design = { tracks: number; sentences: number; trials: number };

/** Draws test sets from a population, and gives the share whose interval holds the population's own macro-F1. */
export async function coverage(population: TaggedSentence[], { tracks, sentences, trials }: Design): Promise<number> {
  const truth = Number((await evaluateSentences(population)).report.headline?.value);
  const random = randomStream(-sentences);
  const draw = (): TaggedSentence[] =>
    Array.from({ length: sentences }, () => population[Math.floor(random() * population.length)]);
  let hits = 0;
  for (let trial = 0; trial < trials; trial++) {
    const [low, high] =
      (await evaluateSentences(...Array.from({ length: tracks }, draw))).report.headline?.interval ?? [];
    if (Number(low) <= truth && truth <= Number(high)) hits++;
  }
  return hits / trials;
}

/** The shares of test sets on which a comparison gives p < 0.05, and an interval that leaves out 0. */
export type Verdicts = { test: number; interval: number };

function sharesOf(tests: Test[]): Verdicts {
  const share = (isDifferent: (test: Test) => boolean): number => tests.filter(isDifferent).length / tests.length;
  return {
    test: share(({ p }) => p !== undefined && p.counted < 0.05),
    interval: share(({ interval }) => interval !== undefined && (interval[0] > 0 || interval[1] < 0)),
  };
}

/**
 * Compares a system with others that get a further share of the entities right, one for each of `edges`. An edge of 0
 * gives the false alarms, and any other the power.
 */
export async function verdicts({ tracks, sentences, trials }: Design, edges: number[]): Promise<Verdicts[]> {
  const resampler = new Resampler();
  const tests = edges.map((): Test[] => []);
  for (let trial = 0; trial < trials; trial++) {
    const run = (system: number, edge: number): Promise<Evidence> =>
      evidenceOf(
        ...Array.from({ length: tracks }, (_, at) => generatedSentences(sentences, trial * tracks + at, system, edge)),
      );
    const base = await run(0, 0);
    for (const [at, edge] of edges.entries()) tests[at].push(...resampler.tests([base], [await run(1, edge)], [{}]));
  }
  return tests.map(sharesOf);
}

export type SeedDesign = {
  sentences: number;
  trials: number;
  /** The deviation of the seeds' true scores. */
  spread: number;
  /** The numbers of seeds of the two systems, for each comparison. */
  seeds: [a: number, b: number][];
};

/** The same over seeds: for each edge and each pair of numbers of seeds, the share of test sets with p < 0.05. */
export async function verdictsOverSeeds(
  { sentences, trials, spread, seeds }: SeedDesign,
  edges: number[],
): Promise<number[][]> {
  const resampler = new Resampler();
  const random = randomStream(-1);
  // Box and Muller's transform.
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const most = Math.max(...seeds.flat());
  const tests = edges.map(() => seeds.map((): Test[] => []));
  for (let trial = 0; trial < trials; trial++) {
    const system = async (first: number, edge: number): Promise<Evidence[]> => {
      const runs: Evidence[] = [];
      for (let run = first; run < first + most; run++) {
        runs.push(await evidenceOf(generatedSentences(sentences, trial, run, edge + spread * normal())));
      }
      return runs;
    };
    const base = await system(0, 0);
    for (const [at, edge] of edges.entries()) {
      const other = await system(most, edge);
      for (const [pair, [a, b]] of seeds.entries()) {
        tests[at][pair].push(...resampler.tests(base.slice(0, a), other.slice(0, b), [{}]));
      }
    }
  }
  return tests.map((ofEdge) => ofEdge.map((ofPair) => sharesOf(ofPair).test));
}
