import { expect, test } from "vitest";
import { mergeDefinitions } from "../../web/contests/organiser/merge.js";

const definition = (...phases) => ({ title: "T", phases });
const [a, b, c] = ["a", "b", "c"].map((name) => ({ name, dataset: name }));
const limited = (limits) => ({ ...a, limits });

test.each([
  ["each sets a limit", [a], [limited({ total: 1 })], [limited({ perDay: 2 })], [limited({ total: 1, perDay: 2 })], []],
  ["both do the same", [a], [a, b], [a, b], [a, b], []],
  ["each adds a phase", [a], [a, b], [a, c], [a, c, b], []],
  [
    "they remove a phase before the one that I change",
    [b, a],
    [b, limited({ total: 1 })],
    [a],
    [limited({ total: 1 })],
    [],
  ],
  ["I remove a phase, and they add one", [a, b], [a], [a, b, c], [a, c], []],
  [
    "I clear a limit that they change",
    [limited({ total: 1 })],
    [limited({})],
    [b, limited({ total: 2 })],
    [b, limited({})],
    [{ path: "phases.1.limits.total", theirs: 2 }],
  ],
  ["I remove a phase that they change", [a, b], [b], [limited({ total: 1 }), b], [b], [{ path: "phases.0" }]],
  ["they remove a phase that I change", [a, b], [limited({}), b], [b], [b, limited({})], [{ path: "phases.1" }]],
])("two organisers: %s", (_, base, mine, theirs, phases, conflicts) => {
  const result = mergeDefinitions({
    base: definition(...base),
    mine: definition(...mine),
    theirs: definition(...theirs),
  });
  expect(result.merged).toEqual(definition(...phases));
  expect(result.conflicts).toMatchObject(conflicts);
});
