import { HASH } from "../../../../text/bytes.js";
import type { Line } from "../../../../text/line.js";
import { InputError, type Place, quote } from "../../../../text/problems.js";
import { scanLines } from "../../../../text/scanner.js";
import type { Format } from "../../../format.js";
import { headerKey } from "../../model/names.js";
import { placeOf } from "../../model/tokens.js";
import type { ReadContext, Reader, WrittenDocument } from "../../model/written.js";
import { type Bracket, badCell, bracketsIn, unopened } from "./brackets.js";
import { type RowVisitor, rowFastPath } from "./fast-path.js";
import { MentionCollector } from "./mention-collector.js";
import { otherBracketColumn } from "./other-column.js";
import { TokenCollector } from "./token-collector.js";
import { findWordColumn, type WordColumn } from "./word-column.js";

const BOUNDARY = /^#[ \t]*(begin|end)[ \t]+document\b/i;

/** CoNLL-2011/12 and its relatives: a token on each line, with brackets in the last column. */
export const conll: Format<Reader> = {
  name: "conll",
  fits: ({ rows }) => rows.some(({ text }) => /^"?#\s*begin\s+document/i.test(text)),
  read: async (file, context, head) => {
    const word = findWordColumn(head.rows);
    const reader = new ConllReader(file.name, word, context);
    await scanLines(file, (line) => reader.readLine(line), rowFastPath(word.index, reader.tokens.words, reader));
    reader.close();
    const unread = otherBracketColumn(file.name, context.side, head.rows, word.index);
    for (const document of reader.documents) document.unread = unread;
    const fields = { tokens: `column ${word.index + 1}`, clusters: "last column" };
    return { documents: reader.documents, readAs: { format: "conll", fields }, valid: reader.valid };
  },
};

const isBare = ({ opens, closes }: Bracket): boolean => !opens && !closes;

/** A comment or a title can end in a bare number, or in `COVID-19)`, and is no token for that. */
function isLikeToken(line: Line): boolean {
  const last = line.count - 1;
  const brackets = bracketsIn(line.bytes, line.bounds[2 * last], line.bounds[2 * last + 1]);
  return brackets !== undefined && !brackets.some(isBare) && !/(^|[(|])[a-z]+-\d/i.test(line.field(last));
}

class ConllReader implements RowVisitor {
  readonly documents: WrittenDocument[] = [];
  valid = true;
  private started = false;
  private open: { name: string; place: Place; mentions: MentionCollector } | undefined;
  readonly tokens = new TokenCollector();
  private rowAbove: number | undefined;

  constructor(
    private readonly file: string,
    private readonly word: WordColumn,
    private readonly context: ReadContext,
  ) {}

  get isOpen(): boolean {
    return this.open !== undefined;
  }

  readLine(line: Line): void {
    if (line.count === 0) return;
    const comment = line.initial(0) === HASH;
    if (comment && this.readBoundary(line)) return;
    if (this.open === undefined) this.readOutside(line, !comment && isLikeToken(line));
    else if (!comment || isLikeToken(line)) this.readToken(line);
  }

  private readToken({ bytes, bounds, count, number }: Line): void {
    const { words } = this.tokens;
    const word = Math.min(this.word.index, Math.max(count - 2, 0));
    words.push(bytes, bounds[2 * word], bounds[2 * word + 1]);
    this.addTokens(1, number);
    this.readCell(bytes, bounds[2 * count - 2], bounds[2 * count - 1], words.count - 1, number);
  }

  addTokens(count: number, line: number): void {
    this.tokens.place(count, line);
    this.context.admit({ file: this.file, line }, count, "tokens");
  }

  readCell(bytes: Buffer, start: number, end: number, token: number, line: number): void {
    const brackets = bracketsIn(bytes, start, end);
    const stray = brackets && this.open?.mentions.add(brackets, token);
    if (stray && !isBare(stray)) this.refuse("unopened-bracket", line, unopened(stray.chain + stray.suffix));
    else if (stray || !brackets) this.refuse("bad-label", line, badCell(bytes.toString("utf8", start, end)));
  }

  /** Ends the document that is open, if one is. */
  close(): void {
    if (this.open === undefined) return;
    const { name, place } = this.open;
    const { mentions, chains, unclosed } = this.open.mentions.finish();
    const document = {
      name,
      keys: [headerKey(name)],
      place,
      tokens: this.tokens.take(this.word.certain),
      mentions,
      chains,
    };
    for (const { label, token } of unclosed) {
      const message = `${quote(`(${label}`)} is never closed. Add ${quote(`${label})`)} to the mention's last token.`;
      this.refuse("unclosed-bracket", placeOf(document, token).line, message);
    }
    this.open = undefined;
    this.documents.push(document);
  }

  private refuse(code: string, line: number | undefined, message: string): void {
    this.context.problems.error(code, { file: this.file, line }, message);
    this.valid = false;
  }

  private readBoundary(line: Line): boolean {
    const text = line.text();
    const boundary = BOUNDARY.exec(text);
    if (boundary === null) return false;
    this.close();
    if (boundary[1].toLowerCase() === "begin") {
      const place = { file: this.file, line: line.number };
      this.context.admit(place);
      const mentions = new MentionCollector((count) => this.context.admit(place, count, "mentions"));
      this.open = { name: text.slice(boundary[0].length).trim(), place, mentions };
      this.started = true;
    }
    return true;
  }

  /** Text between documents is passed over, but a token never is. A title may look like one: `Results (2019)`. */
  private readOutside(line: Line, likeToken: boolean): void {
    if (!likeToken) return;
    this.rowAbove ??= line.number;
    if (!this.started && this.rowAbove === line.number) return;
    const place = { file: this.file, line: this.started ? line.number : this.rowAbove };
    const message = 'this token is in no document. Put a line such as "#begin document (name); part 000" above it.';
    throw new InputError("outside-document", place, message);
  }
}
