import { expect, test } from "vitest";
import { finalRuns } from "../../shared/service/queries/seeds.js";

/** Each run is written as seed@step. */
const finalsOf = (runs) =>
  finalRuns(
    runs.split(" ").map((name) => {
      const [seed, step] = name.split("@");
      return { name, tags: { ...(seed && { seed }), ...(step !== undefined && { step }) } };
    }),
  )
    .map(({ name }) => name)
    .join(" ");

test.for([
  ["the last step of each seed", "1@900 1@1000 2@900", "1@1000 2@900"],
  ["a final run without a step", "1@500 1 2@500", "1 2@500"],
  ["a final run whose step is a word", "1@final 1@500", "1@final"],
  ["a final run whose step is empty", "1@ 1@500", "1@"],
  ["runs without seeds that are equally far", "@500 @1000 @1000", "@1000 @1000"],
])("a system's seeds are %s", ([, runs, finals]) => expect(finalsOf(runs)).toBe(finals));

test.for(["1@final 1@best 1@500", "1@500 1@500", "1 1"])("%s has no one last run, and is refused", (runs) => {
  expect(() => finalsOf(runs)).toThrow("no step says which is the last");
});
