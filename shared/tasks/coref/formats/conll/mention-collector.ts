import type { Mention } from "../../model/document.js";
import type { Bracket } from "./brackets.js";

type Label = {
  chain: number;
  /** The tokens at which it was opened and is not yet closed. */
  open: number[];
  /** Whether it has a suffix, so that all its pieces belong to one `mention`. */
  joins: boolean;
  mention?: Mention;
};

/** Mentions are counted against the limit so many at a time. */
const BATCH = 1024;

type Collected = { mentions: Mention[]; chains: string[]; unclosed: { label: string; token: number }[] };

/** Makes one document's mentions from its brackets. */
export class MentionCollector {
  private readonly mentions: Mention[] = [];
  private readonly chains: string[] = [];
  private readonly labels = new Map<number | string, Label>();
  /** For each chain, how many of its brackets are open. */
  private readonly depths: number[] = [];
  private unadmitted = 0;

  /** `admit` is told of the brackets that open, and may throw. */
  constructor(private readonly admit: (count: number) => void) {}

  /** Takes one token's brackets. Gives back the first that belongs to no open mention: a close, or a bare number. */
  add(brackets: Bracket[], token: number): Bracket | undefined {
    let stray: Bracket | undefined;
    // One-token brackets go first, as they do in chain order. They neither open nor close another.
    for (let at = 0; at < brackets.length; at++) {
      const bracket = brackets[at];
      if (bracket.opens === bracket.closes && !this.take(bracket, token)) stray ??= bracket;
    }
    for (let at = 0; at < brackets.length; at++) {
      const bracket = brackets[at];
      if (bracket.opens !== bracket.closes && !this.take(bracket, token)) stray ??= bracket;
    }
    if (this.unadmitted >= BATCH) this.admitOpened();
    return stray;
  }

  finish(): Collected {
    this.admitOpened();
    const unclosed: Collected["unclosed"] = [];
    this.labels.forEach(({ open }, label) => {
      for (let at = 0; at < open.length; at++) unclosed.push({ label: String(label), token: open[at] });
    });
    return { mentions: this.mentions, chains: this.chains, unclosed };
  }

  private admitOpened(): void {
    this.admit(this.unadmitted);
    this.unadmitted = 0;
  }

  /** Says whether the bracket belongs to a mention. */
  private take({ opens, closes, chain, suffix }: Bracket, token: number): boolean {
    const key = suffix === "" ? chain : chain + suffix;
    const known = this.labels.get(key);
    if (!opens && !closes) return known !== undefined && this.depths[known.chain] > 0;
    const label = known ?? this.newLabel(chain, key);
    if (opens) {
      this.unadmitted++;
      label.open.push(token);
      this.depths[label.chain]++;
    }
    if (!closes) return true;
    const start = label.open.pop();
    if (start === undefined) return false;
    this.depths[label.chain]--;
    this.addPiece(start, token, label);
    return true;
  }

  private newLabel(chain: number | string, key: number | string): Label {
    const joins = key !== chain;
    const index = joins
      ? (this.labels.get(chain) ?? this.newLabel(chain, chain)).chain
      : this.chains.push(String(chain)) - 1;
    if (!joins) this.depths.push(0);
    const label = { chain: index, open: [], joins, mention: undefined };
    this.labels.set(key, label);
    return label;
  }

  private addPiece(start: number, end: number, label: Label): void {
    if (label.mention !== undefined) label.mention.pieces.push(start, end);
    else {
      const mention = { pieces: [start, end], chain: label.chain };
      this.mentions.push(mention);
      if (label.joins) label.mention = mention;
    }
  }
}
