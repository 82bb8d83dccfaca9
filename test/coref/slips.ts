/**
 * What goes wrong between a right answer and its file. A slip changes the documents before they are written, each
 * record of JSON, or each row of CoNLL. `only` is the side that it can happen on.
 */

import fc from "fast-check";
import { expect } from "vitest";
import { score } from "./support.js";
import { WRITERS } from "./writers.js";

const CLUSTER_KEYS = ["clusters", "clusters_token_offsets", "span_clusters", "mention_clusters"];
const keyIn = (record) => CLUSTER_KEYS.find((key) => key in record);
const without = (record, ...keys) => Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));

const words = (change) => ({
  documents: (documents) =>
    documents.map((one) => ({ ...one, sentences: one.sentences.map((all) => all.map(change)) })),
});

/** PreCo's mentions start with their sentence. */
const offsets = (change) => ({
  record: (record, key) => ({
    ...record,
    [key]: record[key].map((chain) => chain.map((all) => [...all.slice(0, -2), ...change(...all.slice(-2), record)])),
  }),
});

const ESCAPES = { "(": "-LRB-", ")": "-RRB-", '"': "``" };
const bytesBefore = (text, offset) => Buffer.byteLength([...text].slice(0, offset).join(""));

/** The first document's second word is lost, and one is added at the end of that sentence. */
function shifted([first, ...rest]) {
  const [sentence, ...others] = first.sentences;
  const move = (token) => (token > 1 && token < sentence.length ? token - 1 : token);
  const clusters = first.clusters.map((chain) => chain.map((mention) => mention.map(move)));
  return [{ ...first, sentences: [[...sentence.toSpliced(1, 1), "more"], ...others], clusters }, ...rest];
}

const SLIPS = {
  "a run that broke off": { only: "predictions", documents: (documents) => documents.slice(0, -1) },
  "another order": { documents: (documents) => documents.toReversed() },
  "a lost and an added token": { only: "predictions", needsWords: true, documents: shifted },
  "decomposed letters": words((word) => word.normalize("NFD")),
  "the Treebank's escapes": words((word) => ESCAPES[word] ?? word),
  "lower case": words((word) => word.toLowerCase()),
  "an end one too far": offsets((start, end) => [start, end + 1]),
  "an end one too near": offsets((start, end) => [start, end - 1]),
  "counting from 1": offsets((start, end) => [start + 1, end + 1]),
  "bytes for characters": offsets((start, end, { text }) =>
    typeof text === "string" ? [bytesBefore(text, start), bytesBefore(text, end)] : [start, end],
  ),
  "offsets as strings": { late: true, ...offsets((start, end) => [String(start), String(end)]) },
  "no texts of the mentions": { record: (record) => without(record, "clusters_strings", "clusters_token_text") },
  "no names": { record: (record) => without(record, "doc_key", "document_id", "id") },
  "a name under another key": { record: (record) => ({ ...without(record, "doc_key"), guid: record.doc_key }) },
  "no words": {
    only: "predictions",
    dropsWords: true,
    record: (record) => (record.subtoken_map ? record : without(record, "sentences", "tokens")),
  },
  "a key of its own": { late: true, record: (record, key) => ({ ...without(record, key), links: record[key] }) },
  "every key renamed": {
    late: true,
    record: (record) =>
      Object.fromEntries(
        Object.entries(record).map(([key, value], at) => [key === "subtoken_map" ? key : `k${at}`, value]),
      ),
  },
  "a nested key": { late: true, record: (record, key) => ({ ...without(record, key), data: { [key]: record[key] } }) },
  "the usual key empty": {
    movesAnswer: true,
    late: true,
    only: "predictions",
    record: (record, key) => ({ ...record, [key]: [], mine: record[key] }),
    row: (row) => `${row}\t-`,
  },
  "the gold under the usual key": {
    movesAnswer: true,
    late: true,
    only: "predictions",
    record: (record, key, gold) => ({ ...record, [key]: gold[keyIn(gold)], mine: record[key] }),
    row: (row, gold) => `${row}\t${gold?.split("\t").at(-1) ?? "-"}`,
  },
};

/** One side's file. `gold` are the gold's documents, for the slips that leave a copy of them in it. */
function writeWith(slips, write, documents, gold) {
  const [own, ofGold] = [documents, gold].map((side) =>
    write(slips.reduce((changed, slip) => slip.documents?.(changed) ?? changed, side)).split("\n"),
  );
  const inOrder = slips.toSorted((a, b) => (a.late ?? 0) - (b.late ?? 0));
  const change = (line, at) => {
    if (/^[^#].*\t/.test(line)) return inOrder.reduce((row, slip) => slip.row?.(row, ofGold[at]) ?? row, line);
    if (!/^\{.*\}$/.test(line) || !keyIn(JSON.parse(line))) return line;
    const apply = (record, slip) =>
      (keyIn(record) && slip.record?.(record, keyIn(record), JSON.parse(ofGold[at]))) || record;
    return JSON.stringify(inOrder.reduce(apply, JSON.parse(line)));
  };
  return own.map(change).join("\n");
}

const VOCABULARY = ["Ada", "she", "saw", "the", "cat", "(", ")", '"', ",", "😀", "Zoë", "café", "1990", "Öst", "river"];
const [SENTENCES, LENGTH] = [3, 12];

/** A mention in every other three tokens. The system has most of them, and puts a few in another chain. */
const documentPair = fc
  .tuple(
    fc.array(fc.noBias(fc.shuffledSubarray(VOCABULARY, { minLength: LENGTH, maxLength: LENGTH })), {
      minLength: SENTENCES,
      maxLength: SENTENCES,
    }),
    fc.array(fc.noBias(fc.tuple(fc.nat(1), fc.nat(1), fc.nat(2), fc.nat(7))), { minLength: 9, maxLength: 9 }),
  )
  .map(([sentences, mentions]) =>
    [false, true].map((isSystem) => {
      const clusters = [[], [], []];
      for (const [at, [shift, length, chain, fate]] of mentions.entries()) {
        const start = 4 * at + shift;
        if (isSystem && fate === 0) continue;
        clusters[isSystem && fate === 1 ? (chain + 1) % 3 : chain].push([
          start,
          start + (isSystem && fate === 2 ? 1 - length : length),
        ]);
      }
      return { sentences, glued: [], clusters: clusters.filter((chain) => chain.length > 0) };
    }),
  );
const corpora = fc
  .array(documentPair, { minLength: 3, maxLength: 3 })
  .map((pairs) => [0, 1].map((side) => pairs.map((pair, at) => ({ name: `d${at}`, ...pair[side] }))));

const PLAIN = WRITERS["CoNLL-2012"];
const names = Object.keys(SLIPS);
export const ALONE = names.map((name) => [name]);
export const IN_PAIRS = names.flatMap((name, at) => names.slice(0, at).map((other) => [other, name]));

const figures = ({ total }) =>
  Object.values(total).map(({ conll, mentions, lea }) => [conll, mentions.f1, lea.f1].map((value) => value.toFixed(9)));

/** Each case is some slips, by name. Each is tried on a corpus of its own, on every side that it can happen on. */
export async function expectRightOrRefused(format, cases) {
  const { write, offsets } = WRITERS[format];
  const number = Object.keys(WRITERS).indexOf(format);
  const samples = fc.sample(corpora, { seed: 21 + number, numRuns: cases.length });
  const wrong = [];
  let scored = 0;
  for (const [at, chosen] of cases.entries()) {
    const [gold, predicted] = samples[at];
    const slips = chosen.map((name) => SLIPS[name]);
    // A file without words cannot show that they were shifted.
    if (slips.some(({ needsWords }) => needsWords) && slips.some(({ dropsWords }) => dropsWords)) continue;
    if (slips.filter(({ movesAnswer }) => movesAnswer).length > 1) continue;
    // Together these start a mention on its first word's second subword, which is that word all the same.
    if (format === "subwords" && chosen.includes("an end one too near") && chosen.includes("counting from 1")) continue;
    const right = figures(await score(PLAIN.write(gold), PLAIN.write(predicted)));
    const reports = {
      predictions: await score(PLAIN.write(gold), writeWith(slips, write, predicted, gold), { predOffsets: offsets }),
    };
    if (slips.every(({ only }) => only === undefined)) {
      reports.gold = await score(writeWith(slips, write, gold, gold), PLAIN.write(predicted), { goldOffsets: offsets });
    }
    for (const [side, report] of Object.entries(reports)) {
      if (report.total === undefined) expect(report.problems[0].severity).toBe("error");
      else if (String(figures(report)) === String(right)) scored++;
      else wrong.push(`${side}: ${chosen.join(" + ")}`);
    }
  }
  expect(wrong).toEqual([]);
  expect(scored).toBeGreaterThan(cases.length / 3);
}
