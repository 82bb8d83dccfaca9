import type { PartEvidence } from "../statistics/evidence.js";
import { sum } from "../statistics/ratios.js";
import type { Example } from "../statistics/schema.js";
import type { JudgedUnit } from "../tasks/judged.js";
import { collectUnits } from "./errors/collect.js";
import { exampleOf } from "./errors/excerpt.js";
import type { Comparison } from "./schema.js";
import type { ScoredRun } from "./systems.js";

const MAX_EXAMPLES = 20;
/** Fewer than this are worth reading a file again for. */
const ENOUGH_EXAMPLES = 5;

/** Whether all of `won` have a gold item right, and none of `lost`. */
export const isOnlyRight =
  (won: PartEvidence[], lost: PartEvidence[]) =>
  (item: number): boolean =>
    won.every(({ right }) => right[item] === 1) && lost.every(({ right }) => right[item] === 0);

/** The gold items that all of `winners` have right, and none of `losers`. The parts take turns to give examples. */
export async function onlyRight(
  winners: ScoredRun[],
  losers: ScoredRun[],
  parts: string[],
): Promise<Comparison["onlyA"]> {
  const byPart = parts.map((part) => {
    const [won, lost] = [winners, losers].map((runs) =>
      runs.map(({ evidence }) => evidence.parts.get(part) as PartEvidence),
    );
    const isWon = isOnlyRight(won, lost);
    let count = 0;
    for (let item = 0; item < won[0].right.length; item++) if (isWon(item)) count++;
    return {
      part,
      isWon,
      count,
      examples: lost[0].misses.filter(({ item }) => isWon(item)).map(({ example }) => example),
    };
  });
  const count = sum(byPart.map((part) => part.count));

  // The evidence has only some of a run's misses, and the runs may differ in none of those.
  if (byPart.flatMap(({ examples }) => examples).length < Math.min(count, ENOUGH_EXAMPLES)) {
    const richest = byPart.reduce((best, part) =>
      part.count - part.examples.length > best.count - best.examples.length ? part : best,
    );
    richest.examples = (await examplesFromFiles(losers[0], richest.part, richest.isWon)) ?? richest.examples;
  }
  const inTurns = byPart.flatMap(({ examples }) => examples.map((example, turn) => ({ example, turn })));
  return {
    count,
    examples: inTurns
      .sort((x, y) => x.turn - y.turn)
      .slice(0, MAX_EXAMPLES)
      .map(({ example }) => example),
  };
}

async function examplesFromFiles(
  run: ScoredRun,
  part: string,
  isWanted: (item: number) => boolean,
): Promise<Example[] | undefined> {
  const inputs = await run.reopen?.();
  const newSink = (): { examples: Example[]; add: (unit: JudgedUnit) => void } => {
    const examples: Example[] = [];
    const add = (unit: JudgedUnit): void => {
      for (const error of unit.part === part ? unit.errors : []) {
        if (examples.length < MAX_EXAMPLES && error.item !== undefined && isWanted(error.item))
          examples.push(exampleOf(unit, error));
      }
    };
    return { examples, add };
  };
  return inputs && (await collectUnits(inputs, newSink, part))?.[0]?.examples;
}
