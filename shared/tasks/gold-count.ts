/** Where the tasks' scores keep a number of gold items: with a class or a kind, an average, a slice and a matching. */
const GOLD_COUNTS = ["gold", "micro.gold", "fine.micro.gold", "mentions.recallCounts.1"];

/** Elsewhere, a recall counts links or chains. */
const RECALLS_MENTIONS = /\.(shapes|distances)\.[^.]+$/;

/** The places at which to look for the number of gold items that a score rests on, the nearest to the score first. */
export function goldCountPaths(scorePath: string): string[] {
  const steps = scorePath.split(".");
  const outwards = steps.map((_, at) => steps.slice(0, steps.length - 1 - at));
  return outwards.flatMap((parent) =>
    (RECALLS_MENTIONS.test(parent.join(".")) ? ["recallCounts.1"] : GOLD_COUNTS).map((count) =>
      [...parent, count].join("."),
    ),
  );
}
