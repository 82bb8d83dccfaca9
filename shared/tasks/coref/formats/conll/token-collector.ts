import type { Tokens } from "../../model/tokens.js";
import { WordCollector } from "../columns/word-collector.js";

/** Collects the tokens of a column file, for one document after another. */
export class TokenCollector {
  readonly words = new WordCollector();
  private sentences: number[] = [];
  private lines: number[] = [];
  private nextLine = -1;

  /** Says that the last `count` words stand one below the other, from `line` on. */
  place(count: number, line: number): void {
    if (line !== this.nextLine) {
      this.sentences.push(this.words.count - count);
      this.lines.push(line);
    }
    this.nextLine = line + count;
  }

  /** The tokens since the last call. */
  take(literal: boolean): Tokens {
    const { words, sentences, lines } = this;
    this.sentences = [];
    this.lines = [];
    return { count: words.count, text: words.take(), literal, sentences, lines };
  }
}
