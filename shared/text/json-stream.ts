import { BACKSLASH, CLOSE_OBJECT, COMMA, LF, OPEN_LIST, OPEN_OBJECT, QUOTE, SPACE } from "./bytes.js";
import type { Container, JsonRecord, RecordRules, RecordVisitor } from "./json-record.js";
import {
  type JsonObject,
  MAX_DEPTH,
  MAX_RECORD_NODES,
  MAX_RECORD_SIZE,
  recordTooLarge,
  tooDeep,
} from "./json-value.js";
import { InputError } from "./problems.js";

/** How many members of an array or object `isRecord` is shown. */
const MEMBERS_SHOWN = 100;

/** A square bracket with this bit is the curly one. */
const CURLY = 0x20;

/** Where a value starts. `nodes` is the number of lists and objects before it. */
type Start = { line: number; offset: number; nodes: number };

/** An array or object at the top of the file. Its members wait here until it is known whether they are records. */
type Top = Start & { keyed: boolean; members: JsonRecord[]; count: number; isRecord?: boolean };

/**
 * Reads JSON that is not one record to a line: an array, an object keyed by id, or indented records. It only finds
 * where each member ends, and leaves the rest to `JSON.parse`, which is many times faster than a streaming parser.
 */
export async function readJsonStream(
  file: string,
  pieces: AsyncIterable<Buffer>,
  lineEnd: number,
  rules: RecordRules,
  visit: RecordVisitor,
): Promise<Container> {
  const splitter = new Splitter(file, lineEnd, rules, visit);
  for await (const piece of pieces) if (!splitter.write(piece)) return splitter.container ?? "record";
  splitter.finish();
  return splitter.container ?? "record";
}

class Splitter {
  container: Container | undefined;
  private top: Top = { line: 1, offset: 0, nodes: 0, keyed: false, members: [], count: 0 };
  /** The member in hand, once it has begun, and its bytes in the earlier pieces. */
  private member: Start | undefined;
  private begun: Buffer[] = [];
  /** While the list under one of `listKeys` stands in for the top: the object around it, and its member up to the list. */
  private outer: { top: Top; member: Start; opening: string } | undefined;
  private lastLine = 1;
  private isStopped = false;
  private depth = 0;
  private line = 1;
  private written = 0;
  private nodes = 0;
  private isInString = false;
  /** Whether the last piece ended in a backslash that escapes the next character. */
  private isEscaped = false;

  constructor(
    private readonly file: string,
    private readonly lineEnd: number,
    private readonly rules: RecordRules,
    private readonly visit: RecordVisitor,
  ) {}

  /** Gives `false` once the visitor has. */
  write(piece: Buffer): boolean {
    let from = 0;
    for (let at = this.isInString ? this.pastString(piece, 0) : 0; at < piece.length && !this.isStopped; at++) {
      if (this.depth > 1) at = this.pastNested(piece, at);
      if (at >= piece.length) break;
      const code = piece[at];
      const isClosing = (code | CURLY) === CLOSE_OBJECT;
      if (code === this.lineEnd) this.line++;
      else if (code <= SPACE) continue;
      else if (this.depth === 0) this.openTop(code, at);
      else if (code === COMMA || isClosing) {
        this.endMember(this.member && this.textOf(piece, from, at), isClosing);
        from = at;
        if (isClosing) this.closeTop(code, at);
        else at = this.pastShortcut(piece, at + 1) - 1;
      } else {
        if (this.member === undefined) {
          this.member = this.startAt(at);
          this.lastLine = this.line;
          from = at;
        }
        if (code === QUOTE) at = this.pastString(piece, at + 1) - 1;
        else if (code === OPEN_LIST && this.entersList(piece, from, at)) continue;
        else if ((code | CURLY) === OPEN_OBJECT) this.open();
      }
    }
    if (this.member) this.begun.push(Buffer.from(piece.subarray(from)));
    this.written += piece.length;
    this.checkSize();
    return !this.isStopped;
  }

  finish(): void {
    if (this.depth === 0) return;
    const message =
      "the file ends before its JSON does, in or after the value that starts here. Write the file again, whole.";
    throw new InputError("bad-json", { file: this.file, line: this.lastLine }, message);
  }

  private textOf(piece: Buffer, from: number, to: number): string {
    if (this.begun.length === 0) return piece.toString("utf8", from, to);
    return Buffer.concat([...this.begun, piece.subarray(from, to)]).toString();
  }

  private startAt(at: number): Start {
    return { line: this.line, offset: this.written + at, nodes: this.nodes };
  }

  private entersList(piece: Buffer, from: number, at: number): boolean {
    const { top, member, rules } = this;
    if (!top.keyed || rules.listKeys === undefined || member === undefined) return false;
    const opening = this.textOf(piece, from, at + 1);
    if (!rules.listKeys.includes(/^"(\w+)"\s*:\s*\[$/.exec(opening)?.[1] ?? "")) return false;
    this.outer = { top, member, opening };
    this.top = { ...this.startAt(at), keyed: false, members: [], count: 0, isRecord: false };
    [this.member, this.begun] = [undefined, []];
    return true;
  }

  private pastShortcut(piece: Buffer, start: number): number {
    const { shortcut } = this.rules;
    if (shortcut === undefined || this.container !== "array" || this.lineEnd !== LF || this.isStopped) return start;
    const line = { number: this.line };
    const end = shortcut(piece, start, piece.length, line);
    if (end > start) this.line = this.lastLine = line.number;
    return end;
  }

  /** The hot loop: it goes on until the lists and objects inside the member are closed. */
  private pastNested(piece: Buffer, start: number): number {
    let at = start;
    while (at < piece.length && this.depth > 1) {
      const code = piece[at++];
      if (code === QUOTE) at = this.pastString(piece, at);
      else if (code === this.lineEnd) this.line++;
      else if ((code | CURLY) === CLOSE_OBJECT) this.depth--;
      else if ((code | CURLY) === OPEN_OBJECT) this.open();
    }
    return at;
  }

  private pastString(piece: Buffer, start: number): number {
    let at = this.isEscaped ? start + 1 : start;
    for (; at < piece.length; at++) {
      const code = piece[at];
      if (code === QUOTE) break;
      if (code === BACKSLASH) at++;
      else if (code === this.lineEnd) throw this.badSyntax(this.line, "a string is not closed on its line");
    }
    this.isEscaped = at > piece.length;
    this.isInString = at >= piece.length;
    return at + 1;
  }

  private open(): void {
    this.nodes++;
    if (++this.depth > MAX_DEPTH) throw tooDeep({ file: this.file, line: this.line });
  }

  private openTop(code: number, at: number): void {
    if ((code | CURLY) !== OPEN_OBJECT) throw this.badSyntax(this.line, "Unexpected text");
    this.top = { ...this.startAt(at), keyed: code === OPEN_OBJECT, members: [], count: 0 };
    this.lastLine = this.line;
    this.open();
  }

  private closeTop(code: number, at: number): void {
    const { top, outer } = this;
    if (top.keyed !== (code === CLOSE_OBJECT)) throw this.badSyntax(this.line, "the wrong bracket closes it");
    if (outer !== undefined) {
      // The list counts towards no limit of its object.
      const { offset, nodes } = this.startAt(at);
      this.top = { ...outer.top, offset, nodes };
      [this.member, this.begun] = [{ ...outer.member, offset, nodes }, [Buffer.from(outer.opening)]];
      this.outer = undefined;
      return;
    }
    this.depth = 0;
    this.decide();
    if (!top.isRecord) return;
    this.pass({
      value: assembled(top),
      line: top.line,
      get json(): string {
        return jsonOf(top);
      },
    });
  }

  private endMember(text: string | undefined, isLast: boolean): void {
    const { top, member } = this;
    if (text === undefined || member === undefined) {
      if (isLast && top.count === 0) return;
      throw this.badSyntax(this.line, "a value is missing beside a comma");
    }
    if (text.length > MAX_RECORD_SIZE || this.nodes - member.nodes > MAX_RECORD_NODES)
      throw recordTooLarge({ file: this.file, line: member.line });
    const { line } = member;
    const parsed = this.parse(top.keyed ? `{${text}}` : text, line);
    const [key, value] = top.keyed ? Object.entries(parsed as JsonObject)[0] : [undefined, parsed];
    this.member = undefined;
    this.begun.length = 0;
    top.count++;
    const record =
      key === undefined ? { value, line, json: text } : { value, line, key, json: text.replace(MEMBER_KEY, "") };
    if (top.isRecord === false) this.pass(record);
    else if (top.members.push(record) === MEMBERS_SHOWN) this.decide();
  }

  private parse(text: string, line: number): unknown {
    try {
      return JSON.parse(text);
    } catch (error) {
      const { message } = error as SyntaxError;
      const position = Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
      throw this.badSyntax(
        line + text.slice(0, position).split(/\r\n?|\n/).length - 1,
        message.replace(/( in JSON)? at position .*|, (\.\.\.)?".*/s, ""),
      );
    }
  }

  private decide(): void {
    const { top, container } = this;
    if (top.isRecord !== undefined) return;
    if (container === "array" || container === "object") {
      const message = `more JSON follows the ${container} of records. Put all records in one ${container}, or one on each line.`;
      throw new InputError("bad-json", { file: this.file, line: top.line }, message);
    }
    top.isRecord = container !== undefined || this.rules.isRecord(assembled(top));
    if (top.isRecord) this.container = container === undefined ? "record" : "lines";
    else {
      this.container = top.keyed ? "object" : "array";
      for (const record of top.members.splice(0)) this.pass(record);
    }
  }

  private pass(record: JsonRecord): void {
    this.isStopped ||= this.visit(record) === false;
  }

  private checkSize(): void {
    const { top } = this;
    const isLarge = (start: Start): boolean =>
      this.written - start.offset > MAX_RECORD_SIZE || this.nodes - start.nodes > MAX_RECORD_NODES;
    if (this.depth === 0 || this.isStopped || !isLarge(top)) return;
    if (top.members.length > 0) this.decide();
    const record = top.isRecord ? top : this.member;
    if (record && isLarge(record)) throw recordTooLarge({ file: this.file, line: record.line });
  }

  private badSyntax(line: number, reason: string): InputError {
    const message = `this is not valid JSON (${reason.slice(0, 100)}). Write the file with json.dump or the like.`;
    return new InputError("bad-json", { file: this.file, line }, message);
  }
}

const MEMBER_KEY = /^\s*"[^"\\]*(?:\\.[^"\\]*)*"\s*:/;

function jsonOf({ keyed, members }: Top): string {
  const texts = members.map(({ key, json }) => (keyed ? `${JSON.stringify(key)}:${json}` : json));
  return keyed ? `{${texts}}` : `[${texts}]`;
}

function assembled({ keyed, members }: Top): unknown[] | JsonObject {
  return keyed ? Object.fromEntries(members.map(({ key, value }) => [key, value])) : members.map(({ value }) => value);
}
