import { expect, test } from "vitest";
import { LANGUAGES, seeded } from "./slip-corpus.js";
import { faultsOf, formatsFor, goTogether, SLIPS } from "./slips.js";

const SHORT = { size: 24, late: 6 };
/** What the slips change starts after the sample and after the first batch. */
const LONG = { size: 4300, late: 4200 };

/** `count` runs, in formats that the seed chooses among those that can have the slips. */
function someRuns(slips, count, size, seed) {
  const [below, formats] = [seeded(seed), formatsFor(slips)];
  return Array.from({ length: formats.length === 0 ? 0 : count }, (_, at) => ({
    // The first formats are those that can have the most slips.
    format: formats[below(at === 0 ? formats.length : Math.min(formats.length, 10))],
    language: LANGUAGES[below(3)],
    seed: below(1e6),
    ...size,
  }));
}

test.for(SLIPS)("$name, in every format", async (slip) => {
  const runs = formatsFor([slip]).map((format, at) => ({
    format,
    language: LANGUAGES[(at + SLIPS.indexOf(slip)) % 3],
    seed: at + 100,
    ...SHORT,
  }));
  expect(await faultsOf([slip], runs)).toEqual([]);
});

test.for(SLIPS.slice(1, -1))("$name, with each later slip", async (slip) => {
  const at = SLIPS.indexOf(slip);
  const faults = [];
  for (const other of SLIPS.slice(at + 1).filter((each) => goTogether(slip, each))) {
    const seed = 100 * at + SLIPS.indexOf(other);
    faults.push(...(await faultsOf([slip, other], someRuns([slip, other], 2, SHORT, seed))));
    if (seed % 48 === 0)
      faults.push(...(await faultsOf([slip, other], someRuns([slip, other], 2, LONG, seed).slice(1))));
  }
  expect(faults).toEqual([]);
});

test.for(SLIPS)("$name, late in a long file", async (slip) => {
  expect(await faultsOf([slip], someRuns([slip], 2, LONG, SLIPS.indexOf(slip)).slice(1))).toEqual([]);
});
