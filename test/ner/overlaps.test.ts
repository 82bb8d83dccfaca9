import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLines, totalOf } from "./support.js";

// The scores of nested and discontinuous entities, against a plain reckoning with sets of tokens.

const LENGTH = 8;
const run = fc
  .tuple(fc.nat(LENGTH - 3), fc.nat(2))
  .map(([start, more]) => [0, 1, 2].slice(0, more + 1).map((at) => start + at));
const entity = fc.record({
  tokens: fc.array(run, { minLength: 1, maxLength: 2 }).map((runs) => [...new Set(runs.flat())].sort()),
  label: fc.constantFrom("B", "A", "C"),
});
const entities = fc.array(entity, { maxLength: 5 });

const WORDS = Array.from({ length: LENGTH }, (_, at) => `w${at}`);

/** Half of the runs count characters, so that both kinds of ground are held to the same sets. */
function scoresOf(...sides) {
  const inCharacters = sides[0].length % 2 === 0;
  const write = (side) => {
    const piece = (at) => (inCharacters ? [3 * at, 3 * at + 2] : [at, at + 1]);
    const entities = side.map(({ tokens, label }) => ({ spans: tokens.map(piece), label }));
    return jsonLines([inCharacters ? { text: WORDS.join(" "), entities } : { tokens: WORDS, entities }]);
  };
  const unit = inCharacters ? "characters" : "tokens";
  return totalOf(write(sides[0]), write(sides[1]), { goldOffsets: unit, predOffsets: unit });
}

const keyOf = ({ tokens, label }) => `${tokens} ${label}`;
const distinct = (side) => [...new Map(side.map((one) => [keyOf(one), one])).values()];
const holds = (outer, inner) => inner.tokens.every((at) => outer.tokens.includes(at));
const hasGap = ({ tokens }) => tokens.at(-1) - tokens[0] >= tokens.length;
const shapeOf = (one, side) =>
  hasGap(one)
    ? "discontinuous"
    : side.some((other) => other !== one && (holds(other, one) || holds(one, other)))
      ? "nested"
      : "flat";

test("entities are sets of tokens, each with one shape and one outcome", async () => {
  const agrees = async (givenGold, givenPredicted, shared) => {
    const sides = [givenGold, givenPredicted].map((side) => [...side, ...shared]);
    const { fine, entities, errors } = await scoresOf(...sides);
    const [gold, predicted] = sides.map(distinct);
    const isIn = (side) => (one) => side.some((other) => keyOf(other) === keyOf(one));
    const correct = gold.filter(isIn(predicted));
    expect(fine.micro).toMatchObject({ gold: gold.length, predicted: predicted.length, correct: correct.length });
    const paired = correct.length + errors.label + errors.boundary + errors.both;
    expect([paired + errors.missed, paired + errors.spurious]).toEqual([gold.length, predicted.length]);

    const shown = gold.some((one) => shapeOf(one, gold) !== "flat");
    for (const shape of ["flat", "nested", "discontinuous"]) {
      const count = (ones, side) => (shown ? ones.filter((one) => shapeOf(one, side) === shape).length : 0);
      const extra = predicted.filter((one) => !isIn(gold)(one));
      expect(entities[`shape=${shape}`] ?? { gold: 0, predicted: 0, correct: 0 }).toMatchObject({
        gold: count(gold, gold),
        predicted: count(correct, gold) + count(extra, predicted),
        correct: count(correct, gold),
      });
    }
  };
  await fc.assert(fc.asyncProperty(entities, entities, fc.array(entity, { maxLength: 2 }), agrees), {
    seed: 5,
    numRuns: 150,
  });
});

/** By start and end; then one piece before several, pieces by their edges, and labels by name. */
const placeOf = (one) => {
  const edges = one.tokens
    .flatMap((at) => [at, at + 1])
    .filter((at, _, all) => all.indexOf(at) === all.lastIndexOf(at));
  return `${edges[0]}${edges.at(-1)}${Number(hasGap(one))}${edges.join("")} ${one.label}`;
};

/** Each step lets every free prediction, in text order, take the first free entity that suits it. */
function pairUp(gold, predicted, steps) {
  const [freeGold, pairs] = [[...gold], new Map()];
  for (const suits of steps) {
    for (const one of predicted.filter((each) => !pairs.has(each))) {
      const at = freeGold.findIndex((other) => suits(other, one));
      if (at >= 0) pairs.set(one, freeGold.splice(at, 1)[0]);
    }
  }
  return [...pairs];
}
const equal = (a, b) => `${a.tokens}` === `${b.tokens}`;
const overlapping = (a, b) => a.tokens.some((token) => b.tokens.includes(token));
const withLabel = (test) => (a, b) => test(a, b) && a.label === b.label;

test("the relaxed scores pair equal boundaries first, then prefer the same label, and are never below the strict ones", async () => {
  const agrees = async (...sides) => {
    const [gold, predicted] = sides.map((side) => distinct(side).sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1)));
    const byLabel = pairUp(gold, predicted, [withLabel(equal), equal, withLabel(overlapping), overlapping]);
    const overlaps = Math.max(byLabel.length, pairUp(gold, predicted, [equal, overlapping]).length);
    const credit = {
      type: byLabel.filter(([a, b]) => a.label === b.label).length,
      partial: (overlaps + byLabel.filter(([a, b]) => equal(a, b)).length) / 2,
    };
    const { relaxed, fine, boundaries } = await scoresOf(...sides);
    for (const rule of ["type", "partial"]) {
      expect(relaxed[rule].precision).toBe(credit[rule] / predicted.length || 0);
      expect(relaxed[rule].recall).toBe(credit[rule] / gold.length || 0);
    }
    expect([relaxed.type.f1 >= fine.micro.f1, relaxed.partial.f1 >= boundaries.f1]).toEqual([true, true]);
  };
  await fc.assert(fc.asyncProperty(entities, entities, agrees), { seed: 6, numRuns: 150 });
});
