import { encodeShape, type Member } from "../../../../kernels/json-shape.js";
import {
  COPIED_NUMBER,
  COPIED_STRING,
  END_OFFSET,
  JSON_LABEL,
  LABEL_STRING,
  OWN_TEXT,
  SCALAR,
  SPAN_SIZE,
  START_OFFSET,
} from "../../../../kernels/layout.js";
import type { StretchReader } from "../../../../kernels/stretches.js";
import { NO_OFFSET, type Spans } from "../../../../spans/spans.js";
import { OPEN_LIST, OPEN_OBJECT } from "../../../../text/bytes.js";
import { LEFT_OUT } from "../../labels.js";
import { numberOf } from "../../plan/records/span-keys.js";
import { FIELDS, isTelling, linkOf, type SpanReader, UNKNOWN_WORDS } from "./spans.js";

type Role = (typeof FIELDS)[number];

/** What the kernel can take in each role, by the type of the value. */
const KINDS: Record<string, number | undefined> = {
  "start number": START_OFFSET,
  "end number": END_OFFSET,
  "label string": LABEL_STRING,
  "text string": OWN_TEXT,
  "link string": COPIED_STRING,
  "confidence number": COPIED_NUMBER,
};

/** No span has it. */
const NO_SHAPE = encodeShape({ opening: 0, members: [] }) as Buffer;

/** The spans that a kernel reads itself. It does so for as long as all have the same keys, with plain values. */
export class KernelSpans {
  shape = NO_SHAPE;
  private readonly labels = new Set<unknown>();
  private hasOffsets = false;
  private hasTexts = false;
  /** The roles of the values that the kernel copies, in their order. */
  private copied: Role[] = [];
  /** What the kernel has just copied, and the places of the next value and the next span. */
  private values: string[] = [];
  private areTelling = true;
  private nextValue = 0;
  private nextSpan = 0;

  constructor(
    private readonly general: SpanReader,
    public areAlike: boolean,
  ) {}

  /** Learns from spans that the general reader has read without an error. */
  learn(spans: unknown[], reader: StretchReader): void {
    const { planned, labels } = this.general;
    for (const span of spans) {
      const shape = this.areAlike && this.general.fits(span, planned) ? this.shapeOf(span as object) : undefined;
      this.areAlike = shape !== undefined && (this.shape === NO_SHAPE || shape.equals(this.shape));
      if (!this.areAlike) return;
      this.shape = shape as Buffer;
      const label = planned.label(span) as string;
      if (this.labels.has(label) || !labels.has(label) || /\p{Cs}/u.test(label)) continue;
      this.labels.add(label);
      reader.learn(JSON_LABEL, Buffer.from(label), (labels.get(label) as number) - LEFT_OUT);
    }
  }

  /** Goes to the first span that the kernel has read. `read` is that part of its window, and it has copied so many bytes. */
  rewind(reader: StretchReader, read: Buffer, bytes: number): void {
    this.values = reader.copies.toString("utf8", 0, bytes).split("\0");
    this.areTelling = this.hasTexts && !UNKNOWN_WORDS.some((word) => read.includes(word));
    this.nextValue = this.nextSpan = 0;
  }

  /** Adds the next so many. */
  add(count: number, { taggedRows: numbers, window, viewed }: StretchReader, spans: Spans): void {
    const { copied, values, hasOffsets } = this;
    for (let left = count; left > 0; left--, this.nextSpan += SPAN_SIZE) {
      const at = this.nextSpan;
      const label = numbers[at + 2] + LEFT_OUT;
      const span = hasOffsets ? spans.add(numbers[at], numbers[at + 1], label) : spans.add(NO_OFFSET, NO_OFFSET, label);
      const start = numbers[at + 3];
      const end = numbers[at + 4];
      const isTold = this.hasTexts && (this.areTelling ? start < end : isTelling(window.toString("utf8", start, end)));
      if (isTold || !hasOffsets) spans.texts.setAt(span, viewed, start, end);
      for (let each = 0; each < copied.length; each++) {
        const value = values[this.nextValue++];
        if (copied[each] === "link") spans.set("link", span, linkOf(value));
        else spans.set("confidence", span, numberOf(value));
      }
    }
  }

  private shapeOf(span: object): Buffer | undefined {
    const { planned } = this.general;
    const entries = Object.entries(span);
    // In a span whose values are their own positions, each getter finds its member.
    const positions = Object.assign(Array.isArray(span) ? [] : {}, ...entries.map(([key], at) => ({ [key]: at })));
    const roles = entries.map((_, at) => FIELDS.filter((role) => planned[role](positions) === at).join());
    const members = entries.map(([key, value], at): Partial<Member> => {
      // A key that has always been empty may yet show that it holds links.
      const isScalar = (typeof value !== "object" || value === null) && this.general.seen.has(key);
      const kind = roles[at] === "" && isScalar ? SCALAR : KINDS[`${roles[at]} ${typeof value}`];
      return { kind, key: Array.isArray(span) ? undefined : key };
    });
    const hasOffsets = planned.keys.start !== undefined;
    const needed = hasOffsets ? ["label", "start", "end"] : ["label", "text"];
    const isPlain = members.every(({ kind }) => kind !== undefined) && planned.keys.length === undefined;
    if (!isPlain || !needed.every((role) => roles.includes(role))) return undefined;
    this.hasOffsets = hasOffsets;
    this.hasTexts = roles.includes("text");
    this.copied = roles.filter((_, at) =>
      [COPIED_STRING, COPIED_NUMBER].includes(members[at].kind as number),
    ) as Role[];
    return encodeShape({ opening: Array.isArray(span) ? OPEN_LIST : OPEN_OBJECT, members: members as Member[] });
  }
}
