import { UNKNOWN_LENGTH } from "../../../spans/batch.js";
import type { Piece, Spans } from "../../../spans/spans.js";
import type { Text } from "../../../spans/text.js";
import type { InputFile } from "../../../text/input-file.js";
import type { Problems } from "../../../text/problems.js";
import { Corpus } from "../../review/corpus.js";
import type { Aligned } from "../align/aligned.js";
import { walkThrough } from "../align/index.js";
import type { Trial, Walk } from "../align/walk.js";
import { planFile } from "../reading.js";
import type { NerSettings } from "../settings.js";

/** A unit's ground depends on the predictions' format. This takes its places to those of a `Corpus`, which do not. */
export class CommonGround {
  text: Text | undefined;
  /** Whether the places count the words of a gold that has only a text. */
  private countsWords = false;
  private limit = 0;

  moveTo(aligned: Aligned, at: number): this {
    const own = aligned.text(at);
    const { text, length } = aligned.unit(at);
    this.countsWords = !own && text !== undefined && (length === UNKNOWN_LENGTH || length === text.tokenCount);
    this.text = this.countsWords ? text : own;
    this.limit = own?.length ?? (length === UNKNOWN_LENGTH ? (text?.length ?? Number.POSITIVE_INFINITY) : length);
    return this;
  }

  /** A string that was not found lies past the end. */
  isPlaced(spans: Spans, span: number): boolean {
    return spans.start[span] <= this.limit;
  }

  placeOf(place: number): number {
    const { text } = this;
    if (text === undefined) return place;
    return this.countsWords ? text.tokenStart(place) + Math.max(place - text.tokenCount, 0) : text.skipSpace(place);
  }

  piecesOf(spans: Spans, span: number): Piece[] {
    return spans.piecesOf(span).map(([start, end]) => [this.placeOf(start), this.placeOf(end)]);
  }
}

/** Copies a walk's units, with the spans of one side. */
export class CorpusWriter {
  readonly corpus: Corpus;
  private readonly ground = new CommonGround();

  constructor(
    private readonly walk: Walk,
    private readonly side: "gold" | "predicted",
  ) {
    this.corpus = new Corpus(walk.labels.names, false);
  }

  visit(): void {
    const { corpus, ground } = this;
    const { aligned } = this.walk;
    const spans = aligned[this.side];
    for (let at = 0; at < aligned.size; at++) {
      const { text } = ground.moveTo(aligned, at);
      for (let span = spans.firstOf(at); span < spans.lastOf(at); span++) {
        const [start, end] = [ground.placeOf(spans.start[span]), ground.placeOf(spans.end[span])];
        const added = corpus.spans.add(start, end, spans.label[span]);
        if (spans.hasGaps(span)) corpus.spans.set("pieces", added, ground.piecesOf(spans, span));
        if (spans.extras.link) corpus.spans.set("link", added, spans.extras.link[span]);
        if (spans.extras.repeatedLinks) corpus.spans.set("repeatedLinks", added, spans.extras.repeatedLinks[span]);
      }
      const unit = aligned.unit(at);
      const lineOf = (token: number): number => (unit.notes?.file === undefined ? unit.lineOf(token) : 0);
      const number = aligned.numbers.get(at);
      corpus.add({ id: unit.id, number, text, length: unit.length, lineOf });
    }
  }
}

export async function readCorpus(
  file: InputFile,
  settings: NerSettings,
  problems: Problems,
  trial?: Trial,
): Promise<Corpus> {
  const newWriter = (walk: Walk): CorpusWriter => new CorpusWriter(walk, "gold");
  const planned = await planFile(file, "gold", settings);
  const { walk, visitor } = await walkThrough(planned, undefined, { problems, trial }, newWriter);
  visitor.corpus.declined = walk.declined;
  return visitor.corpus;
}
