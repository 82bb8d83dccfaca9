import type { Piece } from "../../../spans/spans.js";
import { offsetOf } from "../../../spans/written-offset.js";
import { MAX_RECORD_SIZE } from "../../../text/json-value.js";
import { InputError, quote } from "../../../text/problems.js";
import type { Plan } from "../plan/plan.js";
import type { Writer } from "../reader/writer.js";
import { addMention } from "./mention.js";

/** A passage or a sentence, with where it starts in its document. Sentences in a passage with a text are not listed. */
export type Passage = { offset: number; text: string };

const INFONS = ["type", "identifier", "mesh", "concept_id", "cui", "score", "confidence", "compositerole"] as const;

/** Those of an annotation that are read, by their keys in lower case. */
export type Infons = Partial<Record<(typeof INFONS)[number], string>>;

export function setInfon(infons: Infons, key: string, value: string): void {
  const at = (INFONS as readonly string[]).indexOf(key.toLowerCase());
  if (at >= 0) infons[INFONS[at]] = value;
}

/** `passage` is the one that it is written in. */
export type Annotation = {
  infons: Infons;
  pieces: Piece[];
  text: string;
  line: number;
  passage?: Passage;
};

export type BiocDocument = { id: string; line: number; passages: Passage[]; annotations: Annotation[] };

/** Whatever the file counts, its offsets are handed on in characters. */
export const planBioc = (): Plan => ({ offsets: { unit: "characters", isCertain: true } });

export function pieceAt({ offset, length }: Record<string, unknown>): Piece {
  const start = offsetOf(offset);
  return [start, start + offsetOf(length)];
}

/** How far a character moves an offset. */
type Width = (character: string) => number;

/** Corpora differ: they count code points, bytes of UTF-8 or UTF-16 units. */
const WIDTHS: Width[] = [
  () => 1,
  (character) => Buffer.byteLength(character),
  (character) => character.length,
  // The accents were set apart from their letters after the offsets were counted.
  (character) => (/\p{Mn}/u.test(character) ? 0 : 1),
];

/** A passage in its document's text, where it starts at `place`. */
type Laid = Passage & { place: number; characters: string | string[] };

const charactersOf = (text: string): string | string[] => (/[\uD800-\uDBFF]/.test(text) ? [...text] : text);

export function addDocument(out: Writer, document: BiocDocument): void {
  const { text, laid } = layOut(document, out);
  // The parts of "breast and ovarian cancer" are listed after the whole, and BioCreative's scorer leaves them out.
  const annotations = document.annotations.filter(({ infons }) => infons.compositerole !== "IndividualMention");
  const placed = place(annotations, laid, text);
  for (const [at, { infons, text: own, line }] of annotations.entries()) {
    addMention(out, {
      pieces: placed[at],
      label: infons.type ?? "",
      line,
      text: own,
      ids: infons.identifier ?? infons.mesh ?? infons.concept_id ?? infons.cui,
      confidence: infons.score ?? infons.confidence,
    });
  }
  out.batch.setId(document.id.trim());
  if (text !== "") out.batch.setText(text);
  out.endSpans(document.line);
}

/** In characters. Where the offsets count something else, that shows in their leaving no gap, or one space. */
function gapBetween(before: Laid, { offset }: Passage): number {
  const gapUnder = (width: Width): number =>
    [...before.text].reduce((left, character) => left - width(character), offset - before.offset);
  const gap = offset - before.offset - before.characters.length;
  if (gap < 0) return 1;
  return gap <= 1 ? gap : (WIDTHS.map(gapUnder).find((each) => each === 0 || each === 1) ?? gap);
}

/** The document's text. It does not depend on the annotations, as a contest hands it out. */
function layOut({ id, line, passages }: BiocDocument, out: Writer): { text: string; laid: Map<Passage, Laid> } {
  const laid = new Map<Passage, Laid>();
  let text = "";
  let before: Laid = { offset: 0, text, place: 0, characters: text };
  for (const passage of passages.filter((each) => each.text !== "")) {
    const gap = gapBetween(before, passage);
    const place = before.place + before.characters.length + gap;
    if (!(place + passage.text.length <= MAX_RECORD_SIZE)) {
      const message = `a passage of the document ${quote(id)} has no offset, or ends past the limit of ${MAX_RECORD_SIZE / 2 ** 20} MB. Give each the number of characters before it.`;
      throw new InputError("bad-span", out.place(line), message);
    }
    before = { offset: passage.offset, text: passage.text, place, characters: charactersOf(passage.text) };
    laid.set(passage, before);
    text += " ".repeat(gap) + passage.text;
  }
  return { text, laid };
}

/** The annotations' pieces in characters of the document's text, by the way of counting that most of their texts fit. */
function place(annotations: Annotation[], laid: Map<Passage, Laid>, text: string): Piece[][] {
  // The space keeps a span that runs past the end from fitting.
  const characters = charactersOf(`${text} `);
  const found = ([start, end]: Piece, limit: number): string => {
    const cut = characters.slice(start, Math.min(end, start + limit));
    return typeof cut === "string" ? cut : cut.join("");
  };
  const fits = (pieces: Piece[], own: string): boolean =>
    own ===
    (pieces.length === 1
      ? found(pieces[0], own.length + 1)
      : pieces.map((piece) => found(piece, own.length + 1)).join(" "));
  const misfitsOf = (placed: Piece[][]): number =>
    annotations.filter(({ text: own }, at) => !fits(placed[at], own)).length;

  const written = annotations.map(({ pieces }) => pieces);
  if ([...laid.values()].every(({ offset, place }) => offset === place) && misfitsOf(written) === 0) return written;
  let best = { placed: [] as Piece[][], misfits: Number.POSITIVE_INFINITY };
  for (const passages of [laid, joined(laid)]) {
    for (const width of WIDTHS) {
      const placed = placeUnder(annotations, passages, width);
      const misfits = misfitsOf(placed);
      if (misfits === 0) return placed;
      if (misfits < best.misfits) best = { placed, misfits };
    }
  }
  return best.placed;
}

/** BC5CDR's passages have offsets that count XML's escapes, while its annotations count one space after each text. */
function joined(laid: Map<Passage, Laid>): Map<Passage, Laid> {
  const passages = new Map<Passage, Laid>();
  let offset = 0;
  for (const [passage, each] of laid) {
    passages.set(passage, { ...each, offset });
    offset += each.characters.length + 1;
  }
  return passages;
}

function placeUnder(annotations: Annotation[], laid: Map<Passage, Laid>, width: Width): Piece[][] {
  const byOffset = [...laid.values()].sort((a, b) => a.offset - b.offset);
  const indexes = new Map(byOffset.map((each) => [each, width === WIDTHS[0] ? [] : indexesOf(each, width)]));
  const placeIn = (holder: Laid | undefined, offset: number): number =>
    holder ? holder.place + (indexes.get(holder)?.[offset - holder.offset] ?? offset - holder.offset) : offset;
  const sizeOf = (each: Laid): number => (indexes.get(each)?.length || each.characters.length + 1) - 1;
  /** The passage that holds an offset: the annotation's own, unless that ends before it. */
  const holderOf = (own: Laid | undefined, offset: number): Laid | undefined =>
    own && own.offset <= offset && offset < own.offset + sizeOf(own)
      ? own
      : byOffset.findLast((each) => each.offset <= offset);
  return annotations.map(({ pieces, passage }) => {
    const own = passage && laid.get(passage);
    return pieces.map(([start, end]) => [placeIn(holderOf(own, start), start), placeIn(holderOf(own, end - 1), end)]);
  });
}

/** For each offset into a passage, the number of characters before it. */
function indexesOf({ characters }: Laid, width: Width): number[] {
  const indexes = [0];
  for (let at = 0; at < characters.length; at++) {
    for (let left = width(characters[at]); left > 0; left--) indexes.push(at);
    indexes[indexes.length - 1] = at + 1;
  }
  return indexes;
}
