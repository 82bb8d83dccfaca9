import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { evaluate } from "../../shared/evaluation/evaluate.js";
import { decodeEvidence, encodeEvidence } from "../../shared/evaluation/evidence.js";
import { compare, score } from "../../shared/index.js";
import { stack } from "../../shared/statistics/blocks.js";
import { parseLink } from "../../shared/tasks/ner/links.js";
import { analysisOf } from "../../shared/tasks/ner/tables.js";
import { RunSize } from "../../shared/tasks/ner/totals.js";
import { memoryFile } from "../../shared/text/input-file.js";

const TRACKS = "bn de en es fa fr hi it pt sv uk zh".split(" ");
const tracks = (text, names = TRACKS) => names.map((track) => memoryFile(`${track}.conll`, text(track)));

/** Each track misses forty names of its own twice, and then Lund once. */
const missed = (tag) => (track) =>
  [...Array.from({ length: 80 }, (_, at) => `${track}${at >> 1} ${tag(track)}`), `Lund ${tag("LOC")}`].join("\n\n");

test("every track keeps its own analysis, and the pooled errors are summed", async () => {
  const names = [...TRACKS, "multi"];
  const report = await score(
    tracks(
      missed((label) => `B-${label}`),
      names,
    ),
    tracks(
      missed(() => "O"),
      names,
    ),
  );
  const { confusion, frequent, examples } = analysisOf(report, "zh");
  expect(confusion).toEqual([
    { gold: "zh", predicted: null, count: 80 },
    { gold: "LOC", predicted: null, count: 1 },
  ]);
  expect(frequent[0]).toMatchObject({ part: "zh", text: "zh0", count: 2 });
  expect(examples.map(({ part }) => part)).toEqual(Array(10).fill("zh"));
  expect(analysisOf(report, "multi").examples[0].part).toBe("multi");
  // Lund is on no track's own list, and multi is not pooled.
  expect(report.analysis.frequent[0]).toMatchObject({ kind: "missed", text: "Lund", gold: "LOC", count: 12 });
});

test("ids in the noisy list that no track has are counted in a warning", async () => {
  const gold = tracks((track) => `# id ${track}1\nada B-X\n\n# id ${track}2\nlund B-X\n`, ["de", "en"]);
  const problemsWith = async (noisy) => (await score(gold, [gold[0]], { noisy })).problems;
  expect(await problemsWith("de1\nen2\n")).toEqual([]);
  expect(await problemsWith("de1\nde3\nen2\nfr1\n")).toMatchObject([
    { severity: "warning", code: "noisy-unmatched", message: expect.stringMatching(/^2 of the 4 ids.*"de3"/) },
  ]);
});

test.for([
  ["NIL0052", "NIL"],
  ["Nile", "Nile"],
  ["https://www.wikidata.org/wiki/q64", "Q64"],
  ["https://en.wikipedia.org/wiki/Z%C3%BCrich_(canton)#History", "Zürich_(canton)"],
  ["de.m.wikipedia.org/wiki/AC/DC", "AC/DC"],
  ["http://en.wikipedia.org/wiki/100%_Love", "100%_Love"],
  ["New York", "New_York"],
])("the link %s is %s", ([written, id]) => expect(parseLink([written])).toEqual([id]));

test.for([
  ["titles for ids", "Lund", [{ code: "no-shared-link", message: expect.stringMatching(/"Lund".*"Q2167"/) }]],
  ["an id in common, at any rank", "Q1|Q2167", []],
])("links with %s", async ([, link, problems]) => {
  const linked = (id) => `token tag link\nAda B-PER NIL\nLund B-LOC ${id}\n`;
  expect((await score(linked("Q2167"), linked(link))).problems).toMatchObject(problems);
});

const sliced = (tagOf) =>
  Array.from({ length: 600 }, (_, at) => `# id ${at} a=${at % 50} b=${at % 7}\nada ${tagOf(at)}\nleft O\n\n`).join("");

test("the counts of small slices take little room, and are stored whole", async () => {
  const [gold, predictions] = [11, 13].map((labels) => [
    memoryFile(
      "en",
      sliced((at) => `B-L${at % labels}`),
    ),
  ]);
  const { evidence } = await evaluate({ gold, predictions, options: {} });
  const [{ counts }] = evidence.parts.values();
  const bytes = [...counts.columns.values()].reduce((sum, column) => sum + (column.rows ?? column).byteLength, 0);
  expect(bytes).toBeLessThan(counts.columns.size * 50);
  const [stored] = decodeEvidence(encodeEvidence(evidence)).parts.values();
  const rowsOf = (table) => JSON.stringify([...stack([table]).columns].map(([name, column]) => [name, column.join()]));
  expect(rowsOf(stored.counts)).toBe(rowsOf(counts));
});

test("relaxed scores are compared like any other", async () => {
  const [gold, a] = [sliced(() => "B-X"), sliced((at) => (at % 2 ? "B-X" : "B-Y"))];
  const { metrics } = await compare(gold, a, gold);
  const [type, partial] = ["type", "partial"].map((rule) =>
    metrics.find(({ metric }) => metric === `relaxed.${rule}.f1`),
  );
  expect([type.a, type.b, partial.a]).toEqual([0.5, 1, 1]);
  expect(type.interval[0]).toBeGreaterThan(0.4);
  expect(type.interval[1]).toBeLessThan(0.6);
});

test.for([
  ["rows", "O\n"],
  ["a line of tags", "O "],
])("%s without a sentence break are refused at the limit", async ([, row]) => {
  const { problems } = await score("ada B-X\n", gzipSync(row.repeat(1_000_001)));
  expect(problems).toMatchObject([{ code: "too-large", line: 1, message: expect.stringContaining("1,000,000") }]);
});

test("the limit on sentences is for all parts together", () => {
  const size = new RunSize();
  const part = { scores: { sentences: 2_000_000, boundaries: { gold: 1, predicted: 1 } } };
  size.add(part);
  size.add(part);
  size.check("second");
  size.add(part);
  expect(() => size.check("third")).toThrow("5,000,000");
});

test("a gold that is packed tightly, but within the limits, is scored and signed as it is unpacked", async () => {
  const text = "a B-X\n\n".repeat(60_000);
  const [packed, plain] = [await score(gzipSync(text), text), await score(text, text)];
  expect(packed.total.sentences).toBe(60_000);
  expect([packed.total, packed.signature]).toEqual([plain.total, plain.signature]);
});

test("a record with too many tags is refused at its own line", async () => {
  const records = `{"tags": ["B-X"]}\n${JSON.stringify({ tags: Array(1_000_001).fill("O") })}\n`;
  expect((await score(records, records)).problems).toMatchObject([{ code: "too-large", line: 2 }]);
});
