import { IntList } from "../../../../text/int-list.js";
import type { Line } from "../../../../text/line.js";
import { InputError, type Place } from "../../../../text/problems.js";
import type { ConlluDocument, EmptyNode, Sentence } from "../../model/conllu-document.js";
import { WordCollector } from "../columns/word-collector.js";
import { DEPS, FORM, takeEntity } from "./rows.js";

/** A node's `Entity=` value. */
export type Cell = {
  /** Its place among the document's values, in the order of the lines. */
  value: number;
  line: number;
  sentence: number;
  /** The node's ID. The rank of a word is -1, so that it sorts before its empty nodes. */
  word: number;
  rank: number;
  /** Its place among the document's nodes, once the sentence has ended. */
  node: number;
};

/** A document whose brackets are still text. */
export type Draft = Omit<ConlluDocument, "mentions" | "chains" | "hasHeads"> & { cells: Cell[]; values: string[] };

const compareIds = (a: Pick<Cell, "word" | "rank">, b: typeof a): number => a.word - b.word || a.rank - b.rank;

/** Collects the nodes of one document after another. */
export class NodeCollector {
  /** The number of words in the sentence so far. */
  sentenceLength = 0;
  private readonly forms = new WordCollector();
  private readonly values = new WordCollector();
  private readonly lines = new IntList();
  private starts: number[] = [];
  private sentences: Sentence[] = [];
  private emptyNodes: EmptyNode[] = [];
  private cells: Cell[] = [];
  private readonly pendingNodes: EmptyNode[] = [];
  private readonly pendingCells: Cell[] = [];

  constructor(private readonly file: string) {}

  get inSentence(): boolean {
    return this.sentenceLength + this.pendingNodes.length > 0;
  }

  get hasSentences(): boolean {
    return this.starts.length > 0;
  }

  addWord(line: Line): void {
    this.forms.push(line.bytes, line.bounds[2 * FORM], line.bounds[2 * FORM + 1]);
    this.lines.push(line.number);
    this.addCell(line, ++this.sentenceLength, -1);
  }

  addEmptyNode(line: Line, word: number, rank: number): void {
    const node: EmptyNode = {
      sentence: this.starts.length,
      word,
      rank,
      wordsBefore: this.lines.length - this.sentenceLength + word,
      form: line.field(FORM),
      dependencies: line.field(DEPS),
      line: line.number,
    };
    this.pendingNodes.push(node);
    this.addCell(line, word, rank);
  }

  /** Numbers the sentence's nodes in the order of their IDs, wherever the lines of its empty nodes stand. */
  endSentence(comments: Sentence): void {
    const { pendingNodes, pendingCells, emptyNodes } = this;
    const firstWord = this.lines.length - this.sentenceLength;
    this.starts.push(firstWord);
    this.sentences.push(comments);
    let passed = emptyNodes.length;
    if (pendingNodes.length > 0) {
      for (const node of pendingNodes.sort(compareIds)) this.keepEmptyNode(node);
      pendingCells.sort(compareIds);
    }
    for (let at = 0; at < pendingCells.length; at++) {
      const cell = pendingCells[at];
      while (passed < emptyNodes.length && compareIds(emptyNodes[passed], cell) < 0) passed++;
      cell.node = firstWord + cell.word - (cell.rank < 0 ? 1 : 0) + passed;
      this.cells.push(cell);
    }
    this.sentenceLength = 0;
    pendingNodes.length = pendingCells.length = 0;
  }

  /** The sentences since the last call. */
  take(name: string, newdoc: string | undefined, place: Place): Draft {
    const { starts, sentences, emptyNodes, cells } = this;
    const tokenLines = this.lines.view().slice();
    const text = this.forms.take();
    const values = this.values.take().split("\n");
    this.lines.length = 0;
    this.starts = [];
    this.sentences = [];
    this.emptyNodes = [];
    this.cells = [];
    const words = { count: tokenLines.length, text, literal: true, sentences: starts, tokenLines };
    return { name, newdoc, place, words, sentences, emptyNodes, cells, values };
  }

  private addCell(line: Line, word: number, rank: number): void {
    const value = this.values.count;
    if (!takeEntity(line, this.values)) return;
    this.pendingCells.push({ value, line: line.number, sentence: this.starts.length, word, rank, node: 0 });
  }

  private keepEmptyNode(node: EmptyNode): void {
    const { sentence, word, rank, line } = node;
    const before = this.emptyNodes.at(-1);
    const refuse = (message: string): never => {
      throw new InputError("bad-id", { file: this.file, line }, `the empty node ${word}.${rank} ${message}`);
    };
    if (word > this.sentenceLength) refuse(`follows no word, as the sentence has ${this.sentenceLength}. Renumber it.`);
    if (before?.sentence === sentence && before.word === word && before.rank === rank) {
      refuse(`is also on line ${before.line}. Give each node its own ID.`);
    }
    this.emptyNodes.push(node);
  }
}
