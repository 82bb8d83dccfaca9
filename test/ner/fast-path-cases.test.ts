import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { withoutKernels } from "./differential.js";

const lines = (count, recordAt) =>
  Array.from({ length: count }, (_, at) => `${JSON.stringify(recordAt(at))}\n`).join("");
const tokens = ["ada", "lund", "left"];
const tags = ["B-X", "I-X", "O"];
const tagged = lines(700, () => ({ tokens, tags }));
const rows = (row, odd) => `${`${row}\n\n`.repeat(40)}${odd.join("\n")}\n`;

// In each case, a line looks like one that the fast path knows, but the general path makes more of it.
test.for([
  [
    "each rejected record is left out",
    lines(700, (at) => ({ tokens, tags, answer: at % 10 === 9 ? "reject" : "accept" })),
    tagged,
    {},
    [],
  ],
  [
    "each record with another key for the predictions is refused",
    tagged,
    lines(700, (at) => (at < 600 ? { tokens, tags } : { tokens, predictions: tags })),
    {},
    ["mixed-keys"],
  ],
  [
    "each record whose predictions are no list is refused",
    tagged,
    lines(700, () => ({ tokens, tags, predictions: 0 })),
    {},
    ["no-tags", "more-problems"],
  ],
  [
    "a text that is also the id is compared",
    "ada B-X\nlund I-X\nleft O\n\n".repeat(700),
    lines(700, (at) => ({ text: at === 600 ? "bo lund left" : "ada lund left", tags })),
    { keys: { id: "text" } },
    ["token-text"],
  ],
  [
    "a few records with offsets among those with tags are refused",
    tagged,
    lines(700, (at) => (at < 680 ? { tokens, tags } : { tokens, entities: [{ start: 0, end: 1, label: "X" }] })),
    {},
    ["mixed-keys"],
  ],
  [
    "a key that comes twice does not stand for another",
    `${tagged}{"tags":["B-X"],"tags":["I-X"]}\n`,
    `${tagged}{"tags":["B-X"]}\n`,
    {},
    ["ill-formed-tags"],
  ],
  [
    "a line that the kernel has half decoded and given up is not tried again",
    `${tagged}${String.raw`{"tokens":["\/\\\b"],"tags":["O"]}`}\n`,
    tagged + lines(1, () => ({ tokens: ["/\\\b"], tags: ["O"] })),
    {},
    [],
  ],
  [
    "the ending of an indented row says nothing of one that is not",
    rows("a\tNN\tB-X", ["\tb c\t\tB-X", "d c\t\tB-X"]),
    rows("a\tNN\tB-X", ["b\tNN\tB-X", "d c\tNN\tB-X"]),
    {},
    [],
  ],
  [
    "an empty cell needs tabs before the token too",
    `id token pos tag\n${rows("1 a NN B-X", ["1\tb\t\tB-X", "2 c\t\tB-X"])}`,
    rows("B-X", ["B-X", "B-X"]),
    {},
    ["row-width"],
  ],
])("%s", async ([, gold, predictions, options, codes]) => {
  const work = () => score(gold, predictions, options);
  const general = await withoutKernels(work);
  expect([...new Set(general.problems.map(({ code }) => code))]).toEqual(codes);
  expect(await work()).toEqual(general);
});
