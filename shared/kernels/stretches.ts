import type { Viewed } from "../text/byte-list.js";
import { LF } from "../text/bytes.js";
import { viewOf } from "../text/words.js";
import {
  COPIES,
  LESSON,
  MAX_LEARNT_BYTES,
  RECORD_SHAPE,
  SPAN_SHAPE,
  STRETCHES,
  TAGGED_ROWS,
  TEXTS,
  TOKEN_STARTS,
  WINDOW,
  WINDOW_BYTES,
  WORDS,
} from "./layout.js";
import { type Kernels, loadKernels } from "./load.js";

type Lesson = { kind: number; bytes: Uint8Array; value: number };

let lastNumber = 0;
/** The number of the reader whose lessons and lines the kernels hold. */
let holder = 0;

/**
 * One file's use of the kernels that read lines. What a kernel has read must be used up before the next `await`, as
 * another file may then take its turn.
 */
export class StretchReader {
  /** `layout.ts` says what these hold. */
  readonly stretches: Int32Array;
  readonly words: Uint8Array;
  readonly texts: Uint8Array;
  readonly copies: Buffer;
  readonly tokenStarts: Int32Array;
  readonly taggedRows: Int32Array;
  /** The kernels' copy of the lines. */
  readonly window: Buffer;
  readonly viewed: Viewed;
  /** The lines themselves, and where they start in their chunk. */
  lines: Buffer = Buffer.alloc(0);
  offset = 0;
  private chunk: Buffer | undefined;
  private readonly memory: Uint8Array;
  private readonly lessons: Lesson[] = [];
  private readonly number = ++lastNumber;

  private constructor(readonly kernels: Kernels) {
    const { buffer } = kernels.memory;
    this.stretches = new Int32Array(buffer, STRETCHES);
    this.words = new Uint8Array(buffer, WORDS);
    this.texts = new Uint8Array(buffer, TEXTS);
    this.copies = Buffer.from(buffer, COPIES);
    this.tokenStarts = new Int32Array(buffer, TOKEN_STARTS);
    this.taggedRows = new Int32Array(buffer, TAGGED_ROWS);
    this.window = Buffer.from(buffer, WINDOW, WINDOW_BYTES);
    this.viewed = { bytes: this.window, view: viewOf(this.window) };
    this.memory = new Uint8Array(buffer);
  }

  static create(): StretchReader | undefined {
    const kernels = loadKernels();
    return kernels && new StretchReader(kernels);
  }

  /** Gives `false` where the bytes are known already, or there is no room for them. */
  learn(kind: number, bytes: Uint8Array, value: number): boolean {
    this.takeTurn();
    const isNew = bytes.length <= MAX_LEARNT_BYTES && this.teach({ kind, bytes, value });
    if (isNew) this.lessons.push({ kind, bytes: new Uint8Array(bytes), value });
    return isNew;
  }

  /** Sees that the window holds the line at `start`, if it fits, and ends in `last`. Gives whether it had to move. */
  moveTo(chunk: Buffer, start: number, end: number, last = LF): boolean {
    this.takeTurn();
    if (chunk === this.chunk && start >= this.offset && start < this.offset + this.lines.length) return false;
    const most = chunk.subarray(start, Math.min(end, start + WINDOW_BYTES - 1));
    this.chunk = chunk;
    this.offset = start;
    this.lines = most.subarray(0, most.lastIndexOf(last) + 1);
    this.window.set(this.lines);
    // Where `last` lies inside a string, this ends it.
    this.window[this.lines.length] = 0;
    return true;
  }

  /** Reads the window from `start` on. The shapes are from `encodeShape`. */
  readRecords(start: number, record: Uint8Array, span: Uint8Array, after: number): number {
    this.memory.set(record, RECORD_SHAPE);
    this.memory.set(span, SPAN_SHAPE);
    return this.kernels.readRecords(start, this.lines.length, after);
  }

  /** Where in the chunk the last kernel stopped. */
  get stoppedAt(): number {
    return this.offset + this.kernels.stoppedAt.value;
  }

  private teach({ kind, bytes, value }: Lesson): boolean {
    this.memory.set(bytes, LESSON);
    return this.kernels.learn(kind, bytes.length, value) === 1;
  }

  /** If another reader has used the kernels since, they learn this one's lessons again. */
  private takeTurn(): void {
    if (holder === this.number) return;
    holder = this.number;
    this.chunk = undefined;
    this.kernels.forget();
    for (const lesson of this.lessons) this.teach(lesson);
  }
}
