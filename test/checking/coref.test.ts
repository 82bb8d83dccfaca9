import { describe, expect, test } from "vitest";
import { localFiles } from "../../cli/local-files.js";
import { goldOf } from "../../shared/evaluation/audit/correct.js";
import { agree, audit, correct, score } from "../../shared/index.js";
import { dice } from "./planted.js";

const LENGTH = 60;

/** Mentions are `[first, last, chain]`. Each fifth token may start one, and each chain has three or more. */
function documents(count, roll) {
  return Array.from({ length: count }, (_, number) => ({
    name: `d${number}`,
    words: Array.from({ length: LENGTH }, (_, at) => `é${number}w${at}`),
    mentions: Array.from({ length: LENGTH / 5 }, (_, at) => [
      5 * at,
      5 * at + roll(3),
      10 * number + (at < 9 ? at % 3 : roll(3)),
    ]),
  }));
}

const FLAWS = {
  missing: (mentions, at) => mentions.toSpliced(at, 1),
  added: (mentions, at) => [...mentions, [5 * at + 4, 5 * at + 4, mentions[at][2]]],
  longer: (mentions, at) => mentions.with(at, [mentions[at][0], mentions[at][1] + 1, mentions[at][2]]),
  moved: (mentions, at) =>
    mentions.with(at, [mentions[at][0], mentions[at][1], mentions.find(([, , chain]) => chain !== mentions[at][2])[2]]),
  merged: (mentions) =>
    mentions.map(([first, last, chain]) => [first, last, chain === mentions[1][2] ? mentions[0][2] : chain]),
  split: (mentions) =>
    mentions.map(([first, last, chain], at) => [first, last, chain === mentions[0][2] && at > 3 ? chain + 5 : chain]),
  lost: (mentions) => mentions.filter(([, , chain]) => chain !== mentions[0][2]),
};
const flawed = (all, roll) =>
  all.map((one, at) => ({ ...one, mentions: Object.values(FLAWS)[at % 7](one.mentions, roll(12)) }));

const cellsOf = ({ words, mentions }, open, close) =>
  words.map((_, at) =>
    mentions.flatMap((each) =>
      each[0] === at ? [`(${open(each)}${each[1] === at ? ")" : ""}`] : each[1] === at ? [`${close(each)})`] : [],
    ),
  );
const clustersOf = ({ mentions }, write) =>
  [...new Set(mentions.map(([, , chain]) => chain))].map((chain) =>
    mentions.filter((each) => each[2] === chain).map(write),
  );
const jsonLines = (all, write) =>
  all.map((one) => `${JSON.stringify({ doc_key: one.name, ...write(one) })}\n`).join("");

const WRITERS = {
  conll: (all) =>
    all
      .map((one) => {
        const rows = cellsOf(
          one,
          (each) => each[2],
          (each) => each[2],
        ).map((cell, at) => `${one.name} 0 ${at}  ${one.words[at]} NN ${cell.join("|") || "-"}\n`);
        return `#begin document (${one.name}); part 000\n${rows.join("")}\n#end document\n`;
      })
      .join(""),
  tokens: (all) =>
    jsonLines(all, (one) => ({ sentences: [one.words], clusters: clustersOf(one, ([first, last]) => [first, last]) })),
  characters: (all) =>
    jsonLines(all, (one) => ({
      text: one.words.join(" "),
      clusters: clustersOf(one, ([first, last]) => [
        one.words.slice(0, first).join(" ").length + (first && 1),
        one.words.slice(0, last + 1).join(" ").length,
      ]),
      clusters_strings: clustersOf(one, ([first, last]) => one.words.slice(first, last + 1).join(" ")),
    })),
  conllu: (all) =>
    all
      .map((one) => {
        const cells = cellsOf(
          one,
          ([first, last, chain]) => `e${chain}-x-${last - first + 1}`,
          ([, , chain]) => `e${chain}`,
        );
        const rows = cells.map(
          (cell, at) =>
            `${at + 1}\t${one.words[at]}${"\t_".repeat(7)}\t${cell.length ? `Entity=${cell.join("")}|` : ""}Gloss=x\n`,
        );
        return `# newdoc id = ${one.name}\n# global.Entity = eid-etype-head\n# sent_id = ${one.name}\n${rows.join("")}\n`;
      })
      .join(""),
};

const roll = dice(11);
const truth = documents(28, roll);
const gold = flawed(truth, roll);
const textOf = ({ files }) => Buffer.from(files[0].bytes).toString();

describe.for(Object.keys(WRITERS))("errors that are planted in a gold of %s", (format) => {
  const options = format === "conllu" ? { keepSingletons: true } : {};
  const runs =
    format === "conllu"
      ? [WRITERS.conllu(truth)]
      : [WRITERS.conll, WRITERS.tokens, WRITERS.characters].map((write) => write(truth));

  test("get the vote of every run in any format, and correcting them gives the truth", async () => {
    const found = await audit(WRITERS[format](gold), runs, options);
    expect(found.problems).toEqual([]);
    expect(found.byVotes).toEqual([{ votes: runs.length, count: found.total }]);
    expect(new Set(found.suspects.map(({ where }) => where)).size).toBe(truth.length);
    expect(new Set(found.suspects.map(({ kind }) => kind))).toEqual(
      new Set(["missed", "spurious", "near-miss", "missed-link", "wrong-link"]),
    );
    const corrected = await correct(WRITERS[format](gold), found.suspects, options);
    expect(corrected.skipped).toEqual([]);
    expect((await score(goldOf(corrected), runs[0], options)).headline.value).toBe(1);
    expect((await audit(goldOf(corrected), runs, options)).total).toBe(0);
    // Only the labels of new chains are not the truth's.
    const withoutLabels = (text) =>
      text.replace(/\(e?\d+(-x?(?=-))?|e?\d+\)/g, (bracket) => bracket.replace(/[^()]/g, ""));
    if (!corrected.files[0].isConverted)
      expect(withoutLabels(textOf(corrected))).toBe(withoutLabels(WRITERS[format](truth)));
  });

  test("give the headline of scoring as agreement, also on a few shared documents", async () => {
    const exact = async (a, b) => (await score(WRITERS[format](a), WRITERS[format](b))).headline.value;
    const found = await agree([gold, truth, truth.slice(20)].map(WRITERS[format]));
    const expected = [await exact(gold, truth), await exact(gold.slice(20), truth.slice(20)), 1];
    expect(found.pairs.map(({ f1 }) => f1)).toEqual(expected.map((value) => expect.closeTo(value, 12)));
    expect(found.pairs.map(({ units }) => units)).toEqual([28, 8, 8]);
  });
});

const words = "Ada met Bo and she thanked him".split(" ");
const story = (...clusters) => [
  {
    doc_key: "d",
    sentences: [words],
    clusters: clusters.map((chain) => chain.map((at) => (at.length ? at : [at, at]))),
  },
];

test("runs that link a mention to one chain vote together, whichever of its mentions they have", async () => {
  const { suspects } = await audit(story([0, 2], [4, 6]), [story([0, 2, 4, 6]), story([0, 4, 6])]);
  expect(suspects[0]).toMatchObject({
    kind: "wrong-link",
    votes: 2,
    action: 'Move "she" and 1 more mention of its chain to the chain of "Bo".',
  });
});

test("where singletons do not count, they are no suspects, but a run that has a mention alone does not lack it", async () => {
  const { suspects } = await audit(story([0, 4], [2]), [story([0], [4], [6])], { dropSingletons: true });
  expect(suspects.map(({ action }) => action)).toEqual(['Split "she" from "Ada".']);
});

test("two spans for one mention are both skipped", async () => {
  const given = story([0, 4], [2, 6]);
  const { suspects } = await audit(given, [
    story([[0, 1], 4], [2, 6]),
    story([0, 4], [[2, 3], 6]),
    story([0, 4], [[1, 2], 6]),
  ]);
  const { applied, skipped } = await correct(given, suspects);
  expect([applied, skipped.map(({ reason }) => reason)]).toEqual([
    [],
    Array(3).fill(expect.stringContaining("contradicts")),
  ]);
});

test("a disagreement on a link names the mention before", async () => {
  const { disagreements } = await agree({ a: story([0, 4], [2, 6]), b: story([0], [2, 4, 6]) });
  expect(disagreements.rows[0]).toMatchObject({
    kind: "link",
    text: "she",
    choices: [{ choice: 'after "Ada" (line 1)' }, { choice: 'after "Bo" (line 1)' }],
  });
});

test.for(["coref", "corefud"])(
  "a run of the samples in %s scores higher once its suspects are accepted",
  async (task) => {
    const given = await localFiles(`examples/${task}/gold`);
    const all = await localFiles(`examples/${task}/runs`);
    const run = all.filter(({ name }) => name.startsWith(`${all[0].name.split("/")[0]}`));
    const corrected = await correct(given, (await audit(given, [run])).suspects);
    const [before, after] = await Promise.all(
      [given, goldOf(corrected)].map(async (files) => (await score(files, run)).headline.value),
    );
    expect(after).toBeGreaterThan(before);
    expect((await audit(goldOf(corrected), [run])).suspects.map(({ id }) => id).sort()).toEqual(
      corrected.skipped.map(({ id }) => id).sort(),
    );
  },
);
