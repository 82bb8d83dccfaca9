import type { Attributes, Batch } from "../../../spans/batch.js";
import { Text } from "../../../spans/text.js";
import { Unit } from "../../../spans/unit.js";
import type { Mark } from "../../../statistics/schema.js";
import type { JsonObject } from "../../../text/json-value.js";
import type { Corpus } from "../../review/corpus.js";
import { boundsOf } from "../../review/marks.js";
import { inCharactersOf } from "../../review/rewrite.js";
import type { Aligned } from "../align/aligned.js";
import { UNLABELLED } from "../labels.js";
import { DOCUMENT_START } from "../reader/writer.js";
import { encode, tokenRange } from "./columns.js";

/** A unit without its spans. `unit` is its number in the corpus, which lacks the empty and the declined ones. */
type Bare = { unit?: number; fields: JsonObject; text?: string; length: number; documentStarts: number };

/** Keeps what a corpus does not, so as to write the gold as JSON Lines. */
export class RecordWriter {
  private readonly units: Bare[] = [];
  private counted = 0;

  take(batch: Batch, aligned: Aligned): void {
    const numbers = new Map(Array.from({ length: aligned.size }, (_, at) => [aligned.unit(at).at, this.counted++]));
    const view = new Unit("");
    for (let at = 0; at < batch.size; at++) {
      const { id, tokens, length, notes, attributes } = view.moveTo(batch, at);
      const text = view.text?.toString();
      const hasNoWord = length === 0 && text === undefined;
      const words = { text, tokens: hasNoWord ? [] : tokens?.tokenList() };
      const fields = { id, ...nested(attributes), ...words, answer: notes?.isDeclined ? "reject" : undefined };
      this.units.push({ unit: numbers.get(at), fields, text, length, documentStarts: notes?.documentStarts ?? 0 });
    }
  }

  write(gold: Corpus, edited: Map<number, Mark[]>, inCharacters: boolean): Uint8Array {
    const lines = this.units.map(({ unit, fields, text, length, documentStarts }) => {
      const marks = unit === undefined ? [] : withRepeats(edited.get(unit) ?? gold.marks(unit), gold, unit);
      const spans =
        gold.hasWords || length < 0
          ? { entities: marks.map((mark) => entityOf(gold, unit as number, mark, inCharacters, text)) }
          : { tags: tagsOf(marks, length) };
      return `${`{"tokens":["${DOCUMENT_START}"]}\n`.repeat(documentStarts)}${JSON.stringify({ ...fields, ...spans })}\n`;
    });
    return Buffer.from(lines.join(""));
  }
}

/** An entity that the file repeats with other links has them all. */
function withRepeats(marks: Mark[], gold: Corpus, unit: number): Mark[] {
  const { repeatedLinks } = gold.spans.extras;
  if (repeatedLinks === undefined) return marks;
  const key = (mark: Mark): string => `${boundsOf(mark)} ${mark.link}`;
  const repeats = new Map(gold.marks(unit).map((mark, at) => [key(mark), repeatedLinks[gold.firstOf(unit) + at]]));
  return marks.flatMap((mark) => [mark, ...(repeats.get(key(mark)) ?? []).map((link) => ({ ...mark, link }))]);
}

/** The key `meta.lang` is a field of a field. */
function nested(attributes: Attributes): JsonObject {
  const fields: JsonObject = Object.create(null);
  for (const [key, value] of attributes) {
    const path = key.split(".");
    let parent = fields;
    for (const step of path.slice(0, -1)) {
      if (typeof parent[step] !== "object") parent[step] = Object.create(null);
      parent = parent[step] as JsonObject;
    }
    parent[path[path.length - 1]] = value;
  }
  return fields;
}

function tagsOf(marks: Mark[], length: number): string[] {
  const tags = Array<string>(length).fill("O");
  for (const { pieces, label } of marks) encode(tags, pieces[0], label);
  return tags;
}

function entityOf(gold: Corpus, unit: number, mark: Mark, inCharacters: boolean, written?: string): JsonObject {
  const ground = gold.text(unit);
  const label = mark.label === UNLABELLED ? undefined : mark.label;
  let pieces = mark.pieces.map((piece) => tokenRange(gold, unit, { ...mark, pieces: [piece] }) ?? piece);
  let text: string | undefined;
  if (inCharacters && ground !== undefined) {
    const own = written === undefined ? ground : Text.of(written);
    const signs = [...own.toString()];
    pieces = inCharactersOf(own, ground, mark);
    text = pieces.map(([start, end]) => signs.slice(start, end).join("")).join(" ");
  }
  const bounds = pieces.length > 1 ? { spans: pieces } : { start: pieces[0][0], end: pieces[0][1] };
  return { ...bounds, label, text, link: mark.link };
}
