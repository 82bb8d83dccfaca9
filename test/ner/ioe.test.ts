import { expect, test } from "vitest";
import { score } from "../../shared/index.js";

const sentences = (text) => text.split(" | ").map((sentence) => sentence.split(" "));
const GOLD = sentences("B-X I-X B-X O B-Y | B-Y O B-X I-X O");

test.each([
  ["IOE1", "conlleval", "I-X E-X I-X O I-Y | I-Y O I-X I-X O", 5, []],
  ["IOE1", "strict", "I-X E-X I-X O I-Y | I-Y O I-X I-X O", 5, []],
  ["IOE2", "conlleval", "I-X E-X E-X O E-Y | E-Y O I-X E-X O", 5, []],
  ["IOE2", "strict", "I-X E-X E-X O E-Y | E-Y O I-X E-X O", 5, []],
  ["IOE2", "conlleval", "I-X E-X E-X O E-Y | E-Y O I-X I-X O", 5, ["ill-formed-tags"]],
  ["IOE2", "strict", "I-X E-X E-X O E-Y | E-Y O I-X I-X O", 4, ["ill-formed-tags"]],
  ["IOBES", "strict", "I-X E-X E-X O E-Y | S-Y O I-X E-X O", 1, ["ill-formed-tags"]],
])("%s under %s: %s has %i entities", async (scheme, decode, predicted, count, warnings) => {
  const { total, readAs, problems } = await score(GOLD, sentences(predicted), { decode });
  expect(total.fine.micro).toMatchObject({ predicted: count, correct: count });
  expect(readAs[1].scheme).toBe(scheme);
  expect(problems.map(({ code }) => code)).toEqual(warnings);
});
