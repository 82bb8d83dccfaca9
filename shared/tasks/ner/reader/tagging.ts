import type { Spans } from "../../../spans/spans.js";
import { LETTER_O } from "../../../text/bytes.js";
import { FieldCache } from "../../../text/field-cache.js";
import type { Line } from "../../../text/line.js";
import { InputError, type Problems, plural } from "../../../text/problems.js";
import { type DecodeRule, Decoder, type TagRow } from "../decode.js";
import { MAX_SENTENCE_ENTITIES, sentenceTooLarge } from "../limits.js";
import { THRESHOLDS } from "../plan/thresholds.js";
import { reportBadTag } from "../tags/bad-tag.js";
import { Stacks } from "../tags/stacks.js";
import { NOT_A_TAG, OUTSIDE, type Tag } from "../tags/tag-codes.js";
import {
  isTagList,
  nestedTags,
  parseTag,
  prefixFirst,
  resolveId,
  styleOf,
  type TagContext,
  type TagStyle,
} from "../tags/tags.js";

/** The label of bare `B` and `I` tags. */
const ONLY_LABEL = "entity";
const MAX_REMEMBERED = 200_000;

/** The schemes that the strict and baseline rules have to know of from the first sentence on. */
export type Scheme = "IOB1" | "IOE1" | "IOE2" | "IOBES";

const EFFECTS: Record<DecodeRule, string> = {
  conlleval: "Under the conlleval rule an I- tag with nothing to continue opens an entity",
  strict: "Under the strict rule their entities are dropped",
  baseline: "Under the baseline rule they lengthen the entity before them, or are dropped",
};

/** Reads the tags of one file in any scheme, and decodes its sentences. */
export class Tagging {
  readonly stacks: Stacks;
  /** Is told of each text that is read as a tag, at least once. */
  onTag: ((text: string, line: number) => void) | undefined;
  private readonly decoder = new Decoder();
  /** The first tag other than O, which sets the style. */
  private first: { style: TagStyle; text: string; line: number } | undefined;
  private readonly known = new Map<string, Tag>([["O", OUTSIDE]]);
  private readonly fields = new FieldCache((text) => this.parse(text, this.line));
  private line = 0;
  private readonly prefixes = new Set<string>();
  private hasClosingTags = false;
  /** Whether the strict rule kept an entity without an end before the file showed that it marks them. */
  private keptUnclosed = false;
  /** How often O came, and each IO tag. */
  private outside = 0;
  private readonly ioCounts = new Map<Tag, number>();

  constructor(
    private readonly context: TagContext,
    private readonly rule: DecodeRule,
    private readonly knownScheme?: Scheme,
  ) {
    this.stacks = new Stacks(context.file);
  }

  get style(): TagStyle | undefined {
    return this.first?.style;
  }

  /** Whether this text has been read as a tag. */
  knows(text: string): boolean {
    return this.known.has(text);
  }

  /** A bad tag is recorded as an error, and counts as O. */
  read(written: string, line: number): Tag {
    const tag = this.parse(written, line);
    if (tag !== NOT_A_TAG) return tag;
    reportBadTag(written, line, this.context);
    return OUTSIDE;
  }

  readField(line: Line, field: number): Tag {
    if (line.width(field) === 1 && line.initial(field) === LETTER_O) return OUTSIDE;
    this.line = line.number;
    const tag = this.fields.get(line, field);
    return tag === NOT_A_TAG ? this.read(line.field(field), line.number) : tag;
  }

  /** Adds the entities that a sentence's tags mark. */
  decode(row: TagRow, spans: Spans): void {
    const { decoder, knownScheme } = this;
    const isIo = this.first?.style === "io";
    this.outside += row.length - row.tags.length;
    if (isIo) for (const tag of row.tags.view()) this.ioCounts.set(tag, (this.ioCounts.get(tag) ?? 0) + 1);
    // IO tags are read as I- tags. In them, in IOB1 and in IOE1, such tags make an entity under every rule.
    const rule = isIo || knownScheme === "IOB1" || knownScheme === "IOE1" ? "conlleval" : this.rule;
    const needsEnd = rule === "strict" && (this.hasClosingTags || knownScheme === "IOBES");
    const needs = knownScheme === "IOE2" ? "end" : needsEnd ? "both" : "start";
    const first = spans.length;
    if (this.stacks.isEmpty) decoder.decode(row, row.tags.values, rule, needs, spans);
    else {
      for (const layer of this.stacks.layersOf([...row.tags.view()])) {
        decoder.decode(row, layer, rule, needs, spans);
        if (spans.length - first <= MAX_SENTENCE_ENTITIES) continue;
        throw sentenceTooLarge({ file: this.context.file, line: row.lineOf(0) }, MAX_SENTENCE_ENTITIES, "entities");
      }
    }
    this.keptUnclosed ||= rule === "strict" && !needsEnd && decoder.unclosed.count > 0;
  }

  /** The file's scheme, if its sentences were not all decoded for that. */
  contradiction(): Scheme | undefined {
    if (this.keptUnclosed && this.hasClosingTags) return "IOBES";
    return this.rule === "conlleval" ? undefined : this.isIob1() ? "IOB1" : this.ioeScheme();
  }

  /** Records what shows only at the end of the file. */
  finish(problems: Problems): void {
    const { first, ioCounts, context, rule } = this;
    const { orphans, unclosed, closed, bare } = this.decoder;
    if (first?.style === "io") {
      if ([...ioCounts.values()].some((count) => count > this.outside)) reportBadTag(first.text, first.line, context);
      return;
    }
    if (rule === "baseline" && closed.count > 0) {
      const message =
        "the baseline rule reads only B-, I- and O tags. Choose another decode rule, or convert the file to IOB2.";
      throw new InputError("baseline-scheme", { file: context.file, line: closed.line }, message);
    }
    const ioe = this.ioeScheme();
    const illFormed = (ioe ? [bare] : closed.count > 0 ? [orphans, unclosed] : [orphans]).filter(
      ({ count }) => count > 0,
    );
    if (illFormed.length === 0 || ioe === "IOE1" || this.isIob1()) return;
    const count = illFormed.reduce((total, each) => total + each.count, 0);
    const message = `${plural(count, "ill-formed tag")}, the first one here. ${EFFECTS[rule]}. The decode option chooses the rule.`;
    problems.warn(
      "ill-formed-tags",
      { file: context.file, line: Math.min(...illFormed.map(({ line }) => line)) },
      message,
    );
  }

  /** The usual name of the file's scheme, if it has any tag but O. */
  scheme(): string | undefined {
    const { first, prefixes } = this;
    if (first === undefined) return undefined;
    if (first.style === "io") return "IO";
    if (prefixes.has("M")) return "BMES";
    if (prefixes.has("L") || prefixes.has("U")) return "BILOU";
    if (this.hasClosingTags) return this.ioeScheme() ?? "IOBES";
    const name = this.mostOpenWithI() ? "IOB1" : "IOB2";
    return first.style === "unlabelled" ? `${name} without labels` : name;
  }

  /** IOE has no tag that opens. IOE2 closes every entity, and IOE1 only one that touches the next of its label. */
  private ioeScheme(): Scheme | undefined {
    const { prefixes, decoder } = this;
    if (!prefixes.has("E") || [..."BSMLU"].some((prefix) => prefixes.has(prefix))) return undefined;
    return decoder.closedAlone < decoder.bare.count ? "IOE1" : "IOE2";
  }

  private mostOpenWithI(): boolean {
    return this.decoder.orphans.count > THRESHOLDS.most * this.decoder.chunks;
  }

  /** Under the conlleval rule it moves no score whether a few entities are IOB1 or ill-formed IOB2. */
  private isIob1(): boolean {
    const areEnough = this.rule === "conlleval" || this.decoder.chunks >= THRESHOLDS.iob1Entities;
    return areEnough && this.first?.style !== "io" && !this.hasClosingTags && this.mostOpenWithI();
  }

  /** A bad tag gives `NOT_A_TAG`. A text that was read once always gives the same tag. */
  private parse(written: string, line: number): Tag {
    const known = this.known.get(written);
    if (known !== undefined) return known;
    const text = resolveId(written, this.context);
    const tag = text === "O" ? OUTSIDE : this.parseNew(text, line);
    if (tag === NOT_A_TAG) return tag;
    if (this.known.size < MAX_REMEMBERED) this.known.set(written, tag);
    this.onTag?.(written, line);
    return tag;
  }

  private parseNew(text: string, line: number): Tag {
    const style = isTagList(text) ? undefined : styleOf(text);
    if (style === undefined || !this.admits(style, text, line)) return NOT_A_TAG;
    if (style === "io") return parseTag(`I-${text}`, this.context);
    const parts = style === "unlabelled" ? [`${text}-${ONLY_LABEL}`] : (nestedTags(text) ?? [text]).map(prefixFirst);
    const tags = parts.map((part) => parseTag(part, this.context));
    for (const part of parts) this.prefixes.add(part[0].toUpperCase());
    this.hasClosingTags = [..."ESLU"].some((prefix) => this.prefixes.has(prefix));
    return tags.includes(NOT_A_TAG) ? NOT_A_TAG : this.stacks.tagOf(tags);
  }

  /** Where styles are mixed, the fault is with the tags that lack a prefix or a label, even if they came first. */
  private admits(style: TagStyle, text: string, line: number): boolean {
    const { first } = this;
    if (first?.style === style) return true;
    if (first !== undefined) {
      if (first.style === "prefixed" || style === "io" || (first.style === "suffixed" && style === "unlabelled"))
        return false;
      reportBadTag(first.text, first.line, this.context);
    }
    this.first = { style, text, line };
    return true;
  }
}
