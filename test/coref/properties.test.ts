import fc from "fast-check";
import { expect, test } from "vitest";
import { bestTotal } from "../../shared/tasks/coref/match/assignment.js";
import { Cells, sparseTable } from "../../shared/tasks/coref/match/sparse-table.js";
import { firstBestAssignment } from "../../shared/tasks/coref/match/tie-break.js";
import { bestPairing, matched, piecesOf, RECALLS } from "./naive.js";
import { conll, jsonLines, score } from "./support.js";

const check = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 4, numRuns: 100 });

const TOKENS = [..."012345"];
const mention = fc.subarray(TOKENS, { minLength: 1, maxLength: 3 }).map((tokens) => tokens.join(""));

/** Chains in the order in which `written` shows them first. */
const chains = fc.uniqueArray(fc.tuple(mention, fc.nat(3)), { maxLength: 7, selector: ([one]) => one }).map((all) => {
  const rank = (chain) => Math.min(...chain.flatMap(piecesOf).map(([start, end]) => 2 * start + Number(end > start)));
  return [0, 1, 2, 3]
    .map((chain) => all.filter(([, own]) => own === chain).map(([one]) => one))
    .filter((chain) => chain.length > 0)
    .sort((a, b) => rank(a) - rank(b));
});

/** CoNLL in which every mention has a suffix of its own. */
function written(document, numberOf = (chain) => chain) {
  const cells = TOKENS.map(() => []);
  for (const [chain, mentions] of document.entries()) {
    for (const [at, one] of mentions.entries()) {
      const label = numberOf(chain) + "a".repeat(at + 1);
      for (const [start, end] of piecesOf(one)) {
        cells[start].push(start === end ? `(${label})` : `(${label}`);
        if (start < end) cells[end].push(`${label})`);
      }
    }
  }
  return conll(cells.map((cell) => cell.join("|") || "-").join(" "));
}

const totalOf = async (key, response) => (await score(key, response, { keepDoubts: true })).total;

test("under each matching, each metric equals a naive version from its paper", () =>
  check(chains, chains, async (key, response) => {
    const total = await totalOf(written(key), written(response));
    for (const matching of ["exact", "partial", "overlap"]) {
      const renamed = matched(matching, key, response);
      const scores = { ...total[matching], ...total[matching].blanc };
      const close = (numbers) => numbers.map((number) => expect.closeTo(number, 10));
      for (const [metric, recall] of Object.entries(RECALLS)) {
        expect(scores[metric], `${matching} ${metric}`).toMatchObject({
          recallCounts: close(recall(key, renamed)),
          precisionCounts: close(recall(renamed, key)),
        });
      }
    }
  }));

test("renumbering the chains changes nothing, and nor does writing them as JSON", () =>
  check(chains, chains, async (key, response) => {
    const total = await totalOf(written(key), written(response));
    expect(
      await totalOf(
        written(key, (chain) => 9 - chain),
        written(response, (chain) => 7e12 - chain),
      ),
    ).toEqual(total);
    const json = (document) => jsonLines({ doc_key: "d", clusters: document.map((chain) => chain.map(piecesOf)) });
    expect(await totalOf(json(key), json(response))).toEqual(total);
  }));

test("no score leaves [0, 1], even where mentions are repeated", () =>
  check(chains, chains, chains, async (key, response, more) => {
    const total = await totalOf(written(key), written([...response, ...more, ...key]));
    const scores = [];
    JSON.stringify(total, (name, value) => (/^(precision|recall|f1|conll)$/.test(name) ? scores.push(value) : value));
    expect(scores.length).toBeGreaterThan(100);
    expect(scores.filter((value) => !(value >= 0 && value <= 1))).toEqual([]);
  }));

test("the assignment, and its tie-break, equal brute force", () => {
  const row = fc.array(fc.nat(3), { minLength: 5, maxLength: 5 });
  return check(fc.array(row, { minLength: 1, maxLength: 6 }), async (matrix) => {
    const cells = new Cells(30);
    for (const [at, values] of matrix.entries()) {
      for (const [column, value] of values.entries()) if (value > 0) cells.add(at, column, value);
    }
    const table = sparseTable(matrix.length, 5, cells);
    const { total, partners } = bestPairing(matrix, [0, 1, 2, 3, 4], (values, column) => values[column]);
    expect(bestTotal(table)).toBe(total);
    expect([...firstBestAssignment(table)]).toEqual(partners.map((column) => column ?? -1));
  });
});
