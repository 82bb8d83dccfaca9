import { Batch, NO_ATTRIBUTES, TAGGED } from "../../../spans/batch.js";
import { Spans } from "../../../spans/spans.js";
import { fold, foldLetters } from "../../../spans/text-map.js";
import { Unit } from "../../../spans/unit.js";
import { Occurrences } from "../../../text/occurrences.js";
import { type Place, plural, quote } from "../../../text/problems.js";
import type { Reading } from "../reading.js";

/** Cuts the predictions' tagged tokens into sentences where the gold's end, by counting their characters. */
export class Resplitter {
  /** The predicted entities that run over the end of a gold sentence. */
  private readonly crossing = new Occurrences();
  /** The predicted sentence in hand, with its spans by their starts, and the next token and span of it. */
  private readonly unit: Unit;
  private tokens: string[] = [];
  private spans: number[] = [];
  private token = 0;
  private span = 0;

  constructor(private readonly predictions: Reading) {
    this.unit = new Unit(predictions.planned.file.name);
  }

  /** A sentence for each of the gold's that is not empty. `strays` gets those entities for each that start in it and run on. */
  async cut(batch: Batch, gold: Unit, strays: Map<number, Spans>): Promise<Batch> {
    const out = new Batch();
    let crossing = new Spans();
    for (let at = 0; at < batch.size; at++) {
      const { words } = gold.moveTo(batch, at);
      await this.addSentence(out, words === undefined ? 0 : foldLetters(words.toString()).length, crossing);
      if (crossing.length === 0) continue;
      strays.set(at, crossing);
      crossing = new Spans();
    }
    return out;
  }

  /** Once the gold has ended: gives what is left of the sentence in hand, or else the next. */
  async finish(): Promise<Batch> {
    const out = new Batch();
    if (await this.hasMore())
      await this.addSentence(out, foldLetters(this.tokens.slice(this.token).join(" ")).length, new Spans());
    const { predictions, crossing } = this;
    predictions.plan = {
      ...predictions.plan,
      notes: [...(predictions.plan.notes ?? []), "sentences split as the gold's"],
    };
    if (crossing.first) this.reportCrossing(crossing.first);
    return out;
  }

  /** In a file without sentence breaks, such a span may as well be two entities. */
  private reportCrossing(place: Place): void {
    const { predictions, crossing } = this;
    const { problems, planned } = predictions;
    const spans = `${plural(crossing.count, "span")} over the end of a gold sentence, such as ${quote(crossing.sample)} here.`;
    if (planned.settings.retokenize)
      problems.warn("crossing-span", place, `${spans} Each counts as a spurious entity.`);
    else
      problems.error("no-sentence-breaks", place, `the file is one sentence, with ${spans} Split it as the gold is.`, [
        { label: "Count each such span as a spurious entity", options: { retokenize: true } },
      ]);
  }

  private async addSentence(out: Batch, characters: number, crossing: Spans): Promise<void> {
    const words: string[] = [];
    let line: number | undefined;
    for (let left = characters; left > 0 && (await this.hasMore()); ) {
      line ??= this.unit.lineOf(this.token);
      const shift = words.length - this.token;
      left = this.takeTokens(words, left);
      this.takeSpans(out.spans, shift, words.length, crossing);
    }
    out.addTokens(words);
    if (line !== undefined) out.close(words.length, line, TAGGED, NO_ATTRIBUTES);
  }

  /** Gives the number of characters that are still wanted. A token that has too many is cut, and stays in hand. */
  private takeTokens(words: string[], wanted: number): number {
    const { tokens } = this;
    let left = wanted;
    for (; this.token < tokens.length; this.token++) {
      const { length } = foldLetters(tokens[this.token]);
      if (length > left) {
        const { places } = fold(tokens[this.token]);
        const bytes = Buffer.from(tokens[this.token]);
        if (left > 0) words.push(bytes.toString("utf8", 0, places[left]));
        tokens[this.token] = bytes.toString("utf8", places[left]);
        return 0;
      }
      words.push(tokens[this.token]);
      left -= length;
    }
    return left;
  }

  /** Takes the spans that start in the sentence's first `length` tokens. */
  private takeSpans(out: Spans, shift: number, length: number, crossing: Spans): void {
    const { unit } = this;
    const { spans } = unit;
    for (; this.span < this.spans.length && spans.start[this.spans[this.span]] + shift < length; this.span++) {
      const span = this.spans[this.span];
      const [start, end] = [spans.start[span], spans.end[span]];
      if (end <= this.token) out.addFrom(spans, span, start + shift, end + shift);
      else {
        const text = Array.from({ length: end - start }, (_, at) => unit.tokens?.token(start + at)).join(" ");
        crossing.texts.set(crossing.addFrom(spans, span), text);
        this.crossing.add(unit.placeOfSpan(span), 1, text);
      }
    }
  }

  private async hasMore(): Promise<boolean> {
    const { unit } = this;
    while (this.token === this.tokens.length) {
      const batch = unit.at + 1 < unit.batch.size ? unit.batch : await this.predictions.next();
      if (batch === undefined) return false;
      const { tokens, isTagged, spans, first, last } = unit.moveTo(batch, batch === unit.batch ? unit.at + 1 : 0);
      this.tokens = (isTagged && tokens?.tokenList()) || [];
      this.spans = Array.from({ length: last - first }, (_, at) => first + at).sort(
        (a, b) => spans.start[a] - spans.start[b],
      );
      this.token = this.span = 0;
    }
    return true;
  }
}
