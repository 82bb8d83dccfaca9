import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { write } from "../inputs.js";
import { measure, score } from "../measure.js";
import { memory, type Row, type Table, time } from "../table.js";

const MILLION = 1_000_000;
const MAX_CPU_SECONDS = 2;
const INVALID = 1;

/** The file is both sides. It has so many million pieces between its start and its end, each million as a member of its gzip. */
type Shape = { start?: string; piece: string; millions: number; end?: string };

const rowOf = (name: string, title: string, code: string, { start = "", piece, millions, end = "" }: Shape): Row => ({
  name: `refusal-${name}`,
  title,
  run({ folder }) {
    const members = [gzipSync(start), ...Array(millions).fill(gzipSync(piece.repeat(MILLION))), gzipSync(end)];
    const path = write(join(folder("refusals"), `${name}.gz`), Buffer.concat(members));
    const usage = measure([...score([path, path]), "--format", "json"], INVALID);
    const [found] = JSON.parse(usage.output).problems;
    if (found.code !== code) throw new Error(`${title} are refused for another reason: ${found.message}`);
    return { cells: [time(usage.cpu), memory(usage)], targets: [["s of CPU", usage.cpu, "≤", MAX_CPU_SECONDS]] };
  },
});

export const refusals: Table = {
  columns: ["Refused, gzipped", "CPU", "Memory"],
  rows: [
    rowOf("rows", "6 million sentences in columns", "too-large", { piece: "Ada B-PER\n\n", millions: 6 }),
    rowOf("tags", "6 million records with tags", "too-large", {
      piece: '{"tokens":["Ada"],"ner_tags":["B-PER"]}\n',
      millions: 6,
    }),
    rowOf("offsets", "6 million records with offsets", "too-large", {
      piece: '{"text":"Ada","entities":[{"start":0,"end":3,"label":"PER"}]}\n',
      millions: 6,
    }),
    rowOf("array", "6 million records in one array", "too-large", {
      start: "[",
      piece: '{"tags":["B-PER"]},',
      millions: 6,
      end: '{"tags":["O"]}]',
    }),
    rowOf("lines", "A million lines of broken JSON", "bad-json", {
      start: '{"tags":["B-PER"]}\n'.repeat(3),
      piece: '{"tags":["B-PER"\n',
      millions: 1,
    }),
    rowOf("sentence", "30 million tokens in one sentence", "too-large", { piece: "Ada O\n", millions: 30 }),
    rowOf("record", "7 million tags in one record", "too-large", {
      start: '{"tags":[',
      piece: '"O",',
      millions: 7,
      end: '"O"]}\n',
    }),
    rowOf("objects", "20 million objects in one record", "line-too-long", {
      start: '{"tags":["O"],"notes":[',
      piece: "{},",
      millions: 20,
      end: "{}]}\n",
    }),
    rowOf("documents", "A million documents of coreference", "too-many-documents", {
      piece: '{"sentences":[["Ada","she"]],"clusters":[[[0,0],[1,1]]]}\n',
      millions: 1,
    }),
  ],
};
