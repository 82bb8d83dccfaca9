import { sum } from "../../statistics/ratios.js";
import type { JudgedUnit } from "../../tasks/judged.js";
import type { RunInputs } from "../evaluate.js";
import { collectUnits } from "./collect.js";
import { type Segment, Segmenter, unpacked } from "./segments.js";

/*
 * A run's index of errors is one file, which is read in pieces. It has the length of its contents (4 bytes), the
 * contents in JSON, every packed segment, and then every segment's packed blocks of units.
 */

/** `start` and `end` are the segment's, and `blocks` is where its blocks start. All count from the end of the contents. */
type Entry = { part: string; start: number; end: number; blocks: number };

export type ReadBytes = (start: number, end: number) => Promise<Buffer>;

export type OpenSegment = Segment & { part: string; unitAt: (unit: number) => Promise<JudgedUnit> };

const LENGTH_BYTES = 4;

/** Nothing if the files have errors. */
export async function buildIndex(inputs: RunInputs): Promise<Buffer | undefined> {
  const segments = (await collectUnits(inputs, () => new Segmenter()))?.flatMap((job) => job.finish());
  if (segments === undefined) return undefined;
  let [segmentsEnd, blocksEnd] = [0, sum(segments.map(({ segment }) => segment.length))];
  const entries = segments.map(({ part, segment, blocks }): Entry => {
    const entry = { part, start: segmentsEnd, end: segmentsEnd + segment.length, blocks: blocksEnd };
    segmentsEnd = entry.end;
    blocksEnd += sum(blocks.map(({ length }) => length));
    return entry;
  });
  const contents = Buffer.from(JSON.stringify(entries));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(contents.length);
  const body = [...segments.map(({ segment }) => segment), ...segments.flatMap(({ blocks }) => blocks)];
  return Buffer.concat([length, contents, ...body]);
}

/** The segments of these parts, in the order of the gold. */
export async function* segmentsOf(read: ReadBytes, parts: string[]): AsyncGenerator<OpenSegment> {
  const body = LENGTH_BYTES + (await read(0, LENGTH_BYTES)).readUInt32LE();
  const contents: Entry[] = JSON.parse(String(await read(LENGTH_BYTES, body)));
  const wanted = new Set(parts);
  const entries = contents.filter(({ part }) => wanted.has(part));
  if (entries.length === 0) return;
  const first = entries[0].start;
  const bytes = await read(body + first, body + entries[entries.length - 1].end);
  for (const entry of entries) {
    const segment = unpacked<Segment>(bytes.subarray(entry.start - first, entry.end - first));
    const base = body + entry.blocks;
    yield {
      ...segment,
      part: entry.part,
      unitAt: unitReader(segment.blocks, (start, end) => read(base + start, base + end)),
    };
  }
}

/** Gives units by their numbers, and reads a block only once for units that follow each other. */
function unitReader(blocks: Segment["blocks"], read: ReadBytes): OpenSegment["unitAt"] {
  let last: { block: number; units: Promise<JudgedUnit[]> } | undefined;
  return async (unit) => {
    const block = blocks.findLastIndex(([first]) => first <= unit);
    const [first, end] = blocks[block];
    if (last?.block !== block)
      last = { block, units: read(blocks[block - 1]?.[1] ?? 0, end).then(unpacked<JudgedUnit[]>) };
    return (await last.units)[unit - first];
  };
}
