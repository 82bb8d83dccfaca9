import { gunzipSync, gzipSync } from "node:zlib";
import type { JudgedUnit } from "../../tasks/judged.js";
import { textOf } from "./excerpt.js";

/** What the filters know of an error, but for its text and its unit. Many errors share one. */
export type Facet = { kind: string; shape: string; gold?: string; predicted?: string; slices: string[] };

/** Errors of one part that follow each other. Filters need only this, and units are unpacked only to be shown. */
export type Segment = {
  facets: Facet[];
  /** For each error: its facet, its unit, its gold item or -1, and the text of its spans in lower case. */
  errors: { facet: number[]; unit: number[]; item: number[]; text: string[] };
  /** For each unit: its name, and its first error. */
  units: { where: string[]; firstError: number[] };
  /** For each block of units: the first of them, and where the block ends among the segment's packed blocks. */
  blocks: [firstUnit: number, end: number][];
};

export type PackedSegment = { part: string; segment: Buffer; blocks: Buffer[] };

/** A request holds one segment at a time, so its memory does not grow with the run. */
const SEGMENT_ERRORS = 20_000;
/** Small enough to unpack in a moment, and large enough to pack well. */
const BLOCK_CHARACTERS = 2 ** 16;

/** A copy, since zlib gives a view of a larger buffer. */
const packed = (json: string): Buffer => Buffer.from(gzipSync(json, { level: 1 }));
export const unpacked = <Value>(bytes: Uint8Array): Value => JSON.parse(gunzipSync(bytes).toString());

class SegmentBuilder {
  private readonly segment: Segment = {
    facets: [],
    errors: { facet: [], unit: [], item: [], text: [] },
    units: { where: [], firstError: [] },
    blocks: [],
  };
  private readonly facetNumbers = new Map<string, number>();
  private readonly blocks: Buffer[] = [];
  private pending: string[] = [];
  private pendingCharacters = 0;

  constructor(readonly part: string) {}

  get isFull(): boolean {
    return this.segment.errors.unit.length >= SEGMENT_ERRORS;
  }

  add(unit: JudgedUnit): void {
    const { errors, units } = this.segment;
    units.firstError.push(errors.unit.length);
    for (const error of unit.errors) {
      const { kind, shape } = error;
      const [gold, predicted] = [unit.gold[error.gold[0]], unit.predicted[error.predicted[0]]];
      errors.facet.push(
        this.numberOf({ kind, shape, gold: gold?.label, predicted: predicted?.label, slices: unit.slices }),
      );
      errors.unit.push(units.where.length);
      errors.item.push(error.item ?? -1);
      const [goldText = "", predictedText = ""] = [textOf(unit, gold), textOf(unit, predicted)];
      errors.text.push((goldText === predictedText ? goldText : `${goldText}\n${predictedText}`).toLowerCase());
    }
    units.where.push(unit.where);
    const json = JSON.stringify(unit);
    this.pending.push(json);
    this.pendingCharacters += json.length;
    if (this.pendingCharacters >= BLOCK_CHARACTERS) this.endBlock();
  }

  finish(): PackedSegment {
    if (this.pending.length > 0) this.endBlock();
    return { part: this.part, segment: packed(JSON.stringify(this.segment)), blocks: this.blocks };
  }

  private numberOf(facet: Facet): number {
    const key = [facet.kind, facet.shape, facet.gold, facet.predicted, ...facet.slices].join("\n");
    if (!this.facetNumbers.has(key)) this.facetNumbers.set(key, this.segment.facets.push(facet) - 1);
    return this.facetNumbers.get(key) as number;
  }

  private endBlock(): void {
    const { blocks, units } = this.segment;
    const block = packed(`[${this.pending.join(",")}]`);
    this.blocks.push(block);
    blocks.push([units.where.length - this.pending.length, (blocks.at(-1)?.[1] ?? 0) + block.length]);
    this.pending = [];
    this.pendingCharacters = 0;
  }
}

/** Cuts a job's units into segments. */
export class Segmenter {
  private readonly done: PackedSegment[] = [];
  private open: SegmentBuilder | undefined;

  add(unit: JudgedUnit): void {
    if (this.open?.isFull || this.open?.part !== unit.part) this.finish();
    this.open ??= new SegmentBuilder(unit.part);
    this.open.add(unit);
  }

  finish(): PackedSegment[] {
    if (this.open) this.done.push(this.open.finish());
    this.open = undefined;
    return this.done;
  }
}
