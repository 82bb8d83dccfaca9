import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { StretchReader } from "../../shared/kernels/stretches.js";
import { Chunk } from "../../shared/tasks/coref/formats/columns/chunk.js";
import { WordCollector } from "../../shared/tasks/coref/formats/columns/word-collector.js";
import { readConllu } from "../../shared/tasks/coref/formats/conllu/index.js";
import { readWritten } from "../../shared/tasks/coref/formats/index.js";
import { sortInPlace } from "../../shared/tasks/coref/model/sorting.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { LineSearch } from "../../shared/text/line-search.js";
import { Problems } from "../../shared/text/problems.js";
import { viewOf } from "../../shared/text/words.js";

const SETTINGS = { seed: 12, numRuns: 300 };

/** One of the usual values nine times in ten. */
const mostly = (usual, odd) =>
  fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...usual) }, { weight: 1, arbitrary: fc.constantFrom(...odd) });

const word = mostly(
  ["a", "Ada", "žár", "😀", "sixteen-bytes-16", "internationalisation"],
  ["#", "(1)", "-", "a b", "", "\u000b", "a\u0001", "\ufeff", "a\rb"],
);
const lineStart = mostly([""], [" ", "\t", "#", "\ufeff", "\n", "\r\n", "é"]);
const lineEnd = mostly(["\n", "\n", "\r\n"], [" \n", "\t\n", "\r\r\n", "\u000c\n", "\n\n", "\n \n", " "]);

/** Reads each text with the fast path and without, and expects the same documents, problems and counts for the limits. */
async function expectAgreement(texts, read, fastStep) {
  const { create } = StretchReader;
  const { use } = Chunk.prototype;
  let isOn = true;
  // The fast paths read nothing past the limit that this gives.
  const limit = vi.spyOn(Chunk.prototype, "use").mockImplementation(function (bytes) {
    return isOn ? use.call(this, bytes) : 0;
  });
  const kernels = vi.spyOn(StretchReader, "create").mockImplementation(() => (isOn ? create() : undefined));
  onTestFinished(() => {
    for (const spy of [limit, kernels, fastStep]) spy.mockRestore();
  });
  const readWith = async (on, text) => {
    isOn = on;
    const problems = new Problems();
    const admitted = { documents: 0, mentions: 0, tokens: 0 };
    const admit = (_, count = 1, kind = "documents") => {
      admitted[kind] += count;
    };
    const context = { side: "gold", options: { goldFormat: "conll" }, problems, admit };
    const result = await problems.attempt(() => read(memoryFile("f", text), context));
    return { result, admitted, problems: problems.list() };
  };
  const agree = async (text) => {
    expect(await readWith(true, text)).toEqual(await readWith(false, text));
  };
  await fc.assert(fc.asyncProperty(texts, agree), SETTINGS);
  expect(fastStep.mock.calls.length).toBeGreaterThan(SETTINGS.numRuns);
}

test("CoNLL's plain rows are read as the general reader reads them", () => {
  const cell = mostly(["-", "-", "_", "(1)", "(2", "2)", "(1a)|(3)", "(07)"], ["2", "x", "--", "(p-1-é)", "(1é)", ""]);
  const gap = mostly(["\t", " "], ["  \t", "\r", " \r ", "\u00a0"]);
  const row = fc.record({ lineStart, word, cell, gap, lineEnd, cut: mostly([0], [1, 2, 3, 4]) });
  const boundary = mostly([""], ["#end document\n", "#begin document (e)\n"]);
  const texts = fc
    .tuple(
      fc.nat(3),
      fc.nat(5),
      fc.array(fc.tuple(row, boundary), { maxLength: 12 }),
      fc.constantFrom(...Array(29).fill(1), 60),
    )
    .map(([before, after, rows, times]) => {
      const lines = rows.map(([{ lineStart, word, cell, gap, lineEnd, cut }, boundary], at) => {
        const fields = [...["d", 0, at].slice(before), word, ...Array(after).fill("NN"), cell].slice(cut);
        return (lineStart + fields.join(gap) + lineEnd).repeat(at === 0 ? 5 * times : 1) + boundary;
      });
      return `#begin document (d)\n${lines.join("")}`;
    });
  return expectAgreement(texts, readWritten, vi.spyOn(WordCollector.prototype, "pushAll"));
});

test("CoNLL-U's words are read as the general reader reads them", () => {
  const misc = mostly(
    ["_", "Entity=(e1--1)", "A=b|Entity=(e2--1)|C=d", "Gloss=a b"],
    ["", "Entity=", "Entity=(e3", "Entity=e3)", "XEntity=(e4)", "Entity=(e5)|Entity=(é6)", " Entity=(e7)", "_\t_"],
  );
  const row = fc.record({
    id: mostly(["N"], ["0N", "N-9", "N.1", "N "]),
    word,
    lemma: mostly(["_", "lemma"], ["a b", "", "\u0001", "a\r"]),
    gap: mostly(["\t"], [" "]),
    misc,
    start: mostly([""], ["", "", "", " ", "# ", "\ufeff"]),
    end: mostly(["\n", "\r\n"], [" \n", "\t\n", "\r\r\n"]),
  });
  const sentence = fc.tuple(mostly(["# sent_id = s\n"], ["", "# text = t\n\n"]), fc.array(row, { maxLength: 5 }));
  const texts = fc.array(sentence, { minLength: 1, maxLength: 3 }).map((sentences) => {
    const blocks = sentences.map(([comment, rows]) => {
      let words = 0;
      const lines = rows.map(({ id, word, lemma, gap, misc, start, end }) => {
        if (!/[-.]/.test(id) && start !== "# ") words++;
        return start + [id.replace("N", words), word, lemma, ..."______", misc].join(gap) + end;
      });
      return comment + lines.join("");
    });
    return `# newdoc\n# global.Entity = eid-etype-head\n${blocks.join("\n")}`;
  });
  return expectAgreement(texts, readConllu, vi.spyOn(LineSearch.prototype, "lineEnd"));
});

test("the search four bytes at a time finds the line's end, and counts the tabs before it", () => {
  const byte = fc.oneof(fc.constantFrom(9, 10, 8, 11, 0x19, 0x89, 0x8a, 0xa0), fc.nat(255));
  const property = fc.property(fc.array(byte, { maxLength: 12 }), fc.nat(3), (values, start) => {
    const bytes = Buffer.from([1, 2, 3, ...values, 10, 9, 9, 9]);
    const search = new LineSearch();
    const end = bytes.indexOf(10, start);
    expect([search.lineEnd(viewOf(bytes), start), search.tabs]).toEqual([
      end,
      bytes.subarray(0, end).filter((b) => b === 9).length,
    ]);
  });
  fc.assert(property, SETTINGS);
});

test("the sort for lists that are nearly in order is stable, and sorts any list", () => {
  const property = fc.property(fc.array(fc.nat(20), { size: "max", maxLength: 80 }), (keys) => {
    const places = [...keys.keys()];
    const compare = (a, b) => keys[a] - keys[b];
    expect(sortInPlace([...places], compare)).toEqual(places.sort(compare));
  });
  fc.assert(property, SETTINGS);
});
