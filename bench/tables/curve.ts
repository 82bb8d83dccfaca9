import { join } from "node:path";
import { write } from "../inputs.js";
import { measure, score, sideBySide } from "../measure.js";
import { phrasesOf, randomStream, wordedSentences } from "../ner-sentences.js";
import type { Setting } from "../setting.js";
import { memory, type Result, type Table, time } from "../table.js";

const SENTENCES = 250_000;
const MAX_ADDED_SECONDS = 0.5;

function withAndWithout({ folder, rounds }: Setting): Result {
  const sentences = wordedSentences(SENTENCES);
  const fileOf = (name: string, side: "gold" | "predicted", extra: () => object = () => ({})): string => {
    const records = sentences.map(({ words, [side]: tags }) => {
      const entities = phrasesOf({ words, tags }).map((phrase) => ({ ...phrase, ...extra() }));
      return `${JSON.stringify({ text: words.join(" "), entities })}\n`;
    });
    return write(join(folder("curve"), `${name}.jsonl`), records.join(""));
  };
  const random = randomStream(-2);
  const gold = fileOf("gold", "gold");
  const plain = score([gold, fileOf("plain", "predicted")]);
  const confident = score([gold, fileOf("confident", "predicted", () => ({ score: random() }))]);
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
