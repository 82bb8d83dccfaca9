import fc from "fast-check";
import { expect, test } from "vitest";
import { officialAssignment } from "../../shared/tasks/coref/corefud/match/official-assignment.js";
import { Cells, reweighted, sparseTable } from "../../shared/tasks/coref/match/sparse-table.js";
import { fullMatrixAssignment } from "./full-matrix.js";
import { randomFiles } from "./random-files.js";
import { HEADER, MATCHINGS, score, scoreFiles, sentences } from "./support.js";

const runs = (numRuns) => ({ seed: 12, numRuns });

/** Chains over 12 words, in which no two mentions have the same words, and those of one chain never cross. */
const chains = fc
  .uniqueArray(fc.record({ start: fc.nat(8), more: fc.nat(3), chain: fc.nat(4), head: fc.nat(3) }), {
    minLength: 1,
    maxLength: 14,
    selector: ({ start, more }) => `${start} ${more}`,
  })
  .map((all) =>
    all.map(({ start, more, chain, head }) => ({ start, end: start + more, chain, head: 1 + (head % (more + 1)) })),
  )
  .map((all) =>
    all.filter((a) => !all.some((b) => a.chain === b.chain && a.start < b.start && b.start <= a.end && a.end < b.end)),
  );

function cells(mentions, opening) {
  const longerFirst = mentions.toSorted((a, b) => b.end - a.end);
  return Array.from({ length: 12 }, (_, word) => [
    ...mentions.filter(({ start, end }) => start < word && end === word).map(({ chain }) => `${chain})`),
    ...longerFirst.filter(({ start }) => start === word).map((one) => opening(one) + (one.end === word ? ")" : "")),
  ]);
}

function asConllu(mentions) {
  const nodes = cells(mentions, ({ chain, head }) => `(${chain}--${head}`).map((cell) => `w=${cell.join("")}`);
  return HEADER + sentences(nodes.join(" "));
}

function asConll2012(mentions) {
  const rows = cells(mentions, ({ chain }) => `(${chain}`).map(
    (cell, at) => `d\t0\t${at}\tw\t${cell.join("|") || "-"}\n`,
  );
  return `#begin document (d); part 000\n${rows.join("")}\n#end document\n`;
}

const chainScores = ({ total: { exact } }) =>
  ["muc", "bcub", "ceafm", "ceafe", "lea"].flatMap((name) => [exact[name].recall, exact[name].precision]);

test("the same chains get the same exact scores in CoNLL-2012 and in CoNLL-U, on either side", () =>
  fc.assert(
    fc.asyncProperty(chains, chains, fc.boolean(), async (key, response, singletons) => {
      const plain = (text) =>
        scoreFiles({ "d.conll": asConll2012(key) }, { "p.txt": text }, { dropSingletons: !singletons });
      const corefud = (text) => score(asConllu(key), text, { keepSingletons: singletons });
      if (!singletons && new Set(key.map(({ chain }) => chain)).size === key.length) {
        // Nothing is left to find. Under CorefUD's rules the singletons go only after the gold is checked.
        expect((await plain(asConll2012(response))).problems).toMatchObject([{ code: "no-mentions", line: 1 }]);
        expect(chainScores(await corefud(asConllu(response)))).toEqual(Array(10).fill(0));
        return;
      }
      const expected = chainScores(await plain(asConll2012(response))).map((value) => expect.closeTo(value, 12));
      expect(chainScores(await corefud(asConllu(response)))).toEqual(expected);
      expect(chainScores(await corefud(asConll2012(response)))).toEqual(expected);
      expect(chainScores(await plain(asConllu(response)))).toEqual(expected);
    }),
    runs(80),
  ));

test("a key against itself is 1 wherever there is something to find", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), fc.boolean(), async (seed, keepSingletons) => {
      const [key] = randomFiles(seed, { distinct: true });
      const { total, analysis } = await score(key, key, { keepSingletons });
      const tallies = MATCHINGS.flatMap((matching) =>
        Object.values(total[matching]).filter((one) => one.recallCounts?.[1] > 0),
      );
      for (const { f1 } of tallies) expect(f1).toBeCloseTo(1, 12);
      expect(analysis.mentions).toEqual({
        correct: total.head.mentions.recallCounts[1],
        nearMiss: 0,
        missed: 0,
        spurious: 0,
      });
      expect(tallies.length > 0).toBe(analysis.mentions.correct > 0);
    }),
    runs(100),
  ));

test("the sparse solver breaks every tie as the one over the full matrix does", () => {
  const weight = fc.constantFrom(0, 0, 0, 0, 1, 1 / 2, 1 / 3, 2 / 3, 1 / 7, 3 / 5, 11, 10 / 3 + 1);
  const matrices = fc
    .tuple(fc.integer({ min: 1, max: 14 }), fc.integer({ min: 1, max: 14 }))
    .chain(([rows, columns]) =>
      fc.array(fc.array(weight, { minLength: columns, maxLength: columns }), { minLength: rows, maxLength: rows }),
    );
  fc.assert(
    fc.property(matrices, (matrix) => {
      const positive = new Cells(matrix.flat().length);
      for (const [row, weights] of matrix.entries()) {
        for (const [column, value] of weights.entries()) if (value > 0) positive.add(row, column, 1);
      }
      const table = reweighted(
        sparseTable(matrix.length, matrix[0].length, positive),
        (_, row, column) => matrix[row][column],
      );
      expect([...officialAssignment(table)]).toEqual(fullMatrixAssignment(matrix));
    }),
    runs(3000),
  );
});

test("any damage to a file gives a report, whose errors have a line and whose scores are numbers", () => {
  const junk = fc.constantFrom(
    "",
    "(",
    ")",
    "\t",
    "\n",
    "-",
    "|",
    "[1/2]",
    "[2/2]",
    "9",
    "0",
    ".",
    " ",
    "#",
    "\r",
    "é",
    "# newdoc\n",
  );
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(3), junk), { minLength: 1, maxLength: 3 });
  return fc.assert(
    fc.asyncProperty(fc.nat(), damage, fc.boolean(), async (seed, edits, onBothSides) => {
      const [key, response] = randomFiles(seed);
      const damaged = edits.reduce(
        (text, [at, length, put]) => text.slice(0, at % text.length) + put + text.slice((at % text.length) + length),
        response,
      );
      const report = await score(onBothSides ? damaged : key, damaged, { task: "coref" });
      const errors = report.problems.filter(({ severity }) => severity === "error");
      expect(report.status).toBe(errors.length > 0 ? "invalid" : "scored");
      expect(errors.filter(({ line }) => !(line >= 1))).toEqual([]);
      if (report.total) expect(JSON.stringify(report.total)).not.toContain("null");
    }),
    runs(400),
  );
});

test("any bytes below a CorefUD header give a report", () =>
  fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 200 }), async (bytes) => {
      const file = Buffer.concat([Buffer.from(`${HEADER}1\t`), bytes]);
      expect((await score(file, file)).problems).not.toEqual([]);
    }),
    runs(100),
  ));
