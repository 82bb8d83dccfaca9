import { expect } from "vitest";
import { scoreCoref } from "../../shared/tasks/coref/score-run.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { Problems } from "../../shared/text/problems.js";

/** Scores files by name. A prediction file is for the part of its own name, if the gold has one. */
export async function scoreFiles(gold, predictions, { keepDoubts, ...options } = {}) {
  const filesOf = (texts) =>
    Object.entries(texts).map(([name, text]) => ({ part: name.split(".")[0], file: memoryFile(name, text) }));
  const parts = filesOf(gold);
  const files = filesOf(predictions).map(({ part, file }) => ({
    part: parts.find((known) => known.part === part)?.part,
    file,
  }));
  const problems = new Problems();
  const log = { problems, readAs() {}, answers() {} };
  const result = await problems.attempt(() => scoreCoref({ gold: parts, predictions: files }, options, log));
  const isDoubted = !keepDoubts && problems.refuseDoubts();
  return {
    ...(!isDoubted && result?.fields),
    problems: problems.list(),
    codes: problems.list().map(({ code }) => code),
  };
}

export const score = (key, response, options = {}) => scoreFiles({ "d.key": key }, { "d.response": response }, options);

/** A CoNLL document from cells with spaces between them. `word=cell` names the word, and `/` ends a sentence. */
export function conll(cells, name = "(d); part 000") {
  let token = 0;
  const rows = cells.split(" ").map((cell) => {
    if (cell === "/") return "";
    const [brackets, word = `w${token}`] = cell.split("=").reverse();
    return `d\t0\t${token++}\t${word}\t${brackets}`;
  });
  return `#begin document ${name}\n${rows.join("\n")}\n\n#end document\n`;
}

export const jsonLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Compares scores with the `expected` of a conformance case. */
export function expectScores(scores, expected) {
  const close = (value) => expect.closeTo(value, 9 - Math.ceil(Math.log10(Math.max(value, 1))));
  const ratios = ({ recall, precision }) => ({
    recallCounts: recall.map(close),
    precisionCounts: precision.map(close),
  });
  for (const matching of ["exact", "partial", "overlap"]) {
    const { blanc, ...others } = expected[matching];
    expect(scores[matching], matching).toMatchObject({
      ...Object.fromEntries(Object.entries(others).map(([metric, counts]) => [metric, ratios(counts)])),
      blanc: {
        coreference: ratios(blanc.coref),
        nonCoreference: ratios(blanc.nonCoref),
        recall: close(blanc.recall),
        precision: close(blanc.precision),
        f1: close(blanc.f1),
      },
    });
  }
}
