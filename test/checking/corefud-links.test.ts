import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { goldOf } from "../../shared/evaluation/audit/correct.js";
import { audit, correct } from "../../shared/index.js";

/** Each row is its attributes, or `_`. Its word is its number. */
const conllu = (rows) =>
  `# newdoc id = d\n# global.Entity = eid\n# sent_id = 1\n${rows.map((misc, at) => `${at + 1}\tw${at + 1}${"\t_".repeat(7)}\t${misc}\n`).join("")}\n`;

const A = "Entity=(e1)";
const B = "Entity=(e2)";
const C = "Entity=(e3)";
const BOTH = "Entity=(e4)|SplitAnte=e1<e4,e2<e4";
const PART = "Bridge=e2<e3:part|Entity=(e3)";

test.each([
  [
    "to an entity that joins another name that one",
    [A, A, B, PART],
    [A, A, A, C],
    [A, A, A, "Bridge=e1<e3:part|Entity=(e3)"],
  ],
  ["to an entity that is removed go", [A, A, B, PART], [A, A, "_", C], [A, A, "_", C]],
  ["of a mention that is removed go", [A, A, B, PART], [A, A, B, "_"], [A, A, B, "_"]],
  ["of a mention that joins their entity go", [A, B, B, PART], [A, B, B, B], [A, B, B, B]],
  [
    "of a mention that joins another entity name that one",
    [A, A, B, PART],
    [A, A, B, A],
    [A, A, B, "Bridge=e2<e1:part|Entity=(e1)"],
  ],
  [
    "move with their mention's start",
    [B, "_", "Bridge=e2<e3:part|Entity=(e3", "Entity=e3)"],
    [B, "Entity=(e3", "_", "Entity=e3)"],
    [B, "Bridge=e2<e3:part|Entity=(e3", "_", "Entity=e3)"],
  ],
  ["to two antecedents that become one go", [A, A, B, BOTH], [A, A, A, "Entity=(e4)"], [A, A, A, "Entity=(e4)"]],
  ["that no correction touches stay", [A, B, BOTH, PART, "_"], [A, B, "Entity=(e4)", C, A], [A, B, BOTH, PART, A]],
])("links %s", async (_, gold, run, expected) => {
  const options = { keepSingletons: true };
  const { suspects } = await audit(conllu(gold), [conllu(run)], options);
  const [file] = goldOf(await correct(conllu(gold), suspects, options));
  expect(String(await buffer(file.open()))).toBe(conllu(expected));
});
