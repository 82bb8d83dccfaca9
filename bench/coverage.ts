import { generatedSentences, sentencesIn } from "./ner-sentences.js";
import { coverage, type Design, type SeedDesign, verdicts, verdictsOverSeeds } from "./simulation.js";

const DESIGNS: Design[] = [
  ...[50, 200, 871].map((sentences) => ({ tracks: 1, sentences, trials: 1000 })),
  { tracks: 1, sentences: 5000, trials: 400 },
  ...[100, 200].map((sentences) => ({ tracks: 12, sentences, trials: 400 })),
  { tracks: 12, sentences: 871, trials: 200 },
];
const SEEDS: SeedDesign["seeds"] = [
  [1, 3],
  [2, 2],
  [3, 3],
  [5, 5],
];
/** The further share of the entities that the better system gets right. */
const EDGE = 0.05;
const EDGE_OVER_SEEDS = 0.1;

const [folder] = process.argv.slice(2);
const population = folder ? sentencesIn(folder) : generatedSentences(20_000);
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const printRow = (...cells: unknown[]): void => console.log(`| ${cells.join(" | ")} |`);

function printHead(...titles: string[]): void {
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}

printHead("Tracks × sentences", "Trials", "Truth covered", "p < 0.05: false alarms (power)", "0 left out: the same");
for (const design of DESIGNS) {
  const [equal, better] = await verdicts(design, [0, EDGE]);
  const cells = (["test", "interval"] as const).map((key) => `${percent(equal[key])} (${percent(better[key])})`);
  const covered = percent(await coverage(population, design));
  printRow(`${design.tracks} × ${design.sentences}`, design.trials, covered, ...cells);
}

console.log();
printHead("Deviation of the seeds", "Trials", ...SEEDS.map(([a, b]) => `${a} and ${b} seeds`));
for (const spread of [0, 0.02, 0.05]) {
  const design = { sentences: 871, trials: 500, spread, seeds: SEEDS };
  const [equal, better] = await verdictsOverSeeds(design, [0, EDGE_OVER_SEEDS]);
  const cells = equal.map((share, at) => `${percent(share)} (${percent(better[at])})`);
  printRow(`${100 * spread} points`, design.trials, ...cells);
}
