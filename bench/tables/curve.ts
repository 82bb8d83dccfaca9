import { writeSides } from "../inputs.js";
import { measure, score, sideBySide } from "../measure.js";
import { inOffsets } from "../ner-formats.js";
import { randomStream, wordedSentences } from "../ner-sentences.js";
import type { Setting } from "../setting.js";
import { memory, type Result, type Table, time } from "../table.js";

const SENTENCES = 250_000;
const MAX_ADDED_SECONDS = 0.5;

function withAndWithout({ folder, rounds }: Setting): Result {
  const sentences = wordedSentences(SENTENCES);
  const random = randomStream(-2);
  const withScores = inOffsets(() => ({ score: random() }));
  const plain = score(writeSides(folder("curve/plain"), inOffsets(), sentences));
  const confident = score(writeSides(folder("curve/confident"), withScores, sentences));
  if (!measure([...confident, "--format", "json"]).output.includes('"curve"')) throw new Error("There is no curve.");
  const [without, ours] = sideBySide(rounds(7), plain, confident);
  const added = ours.seconds - without.seconds;
  return {
    cells: [time(without.seconds), time(ours.seconds), time(added), memory(ours)],
    targets: [["s added", added, "≤", MAX_ADDED_SECONDS]],
  };
}

export const curve: Table = {
  columns: ["NER, 250,000 sentences", "Without confidences", "With them, and their curve", "Added", "Memory"],
  rows: [{ name: "curve", title: "JSON spans in characters", run: withAndWithout }],
};
