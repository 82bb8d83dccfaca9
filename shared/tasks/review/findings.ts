import { IntList } from "../../text/int-list.js";

/** The places of a finding's numbers in its row. A claim and a detail are positions in `texts`. */
export const Column = { unit: 0, start: 1, end: 2, claim: 3, detail: 4 } as const;
export const COLUMNS = 5;

/**
 * Where one run differs from one part of the gold. Runs agree on a finding if its unit, bounds and claim are the same.
 * A detail is what they may still differ in, such as the link of a new entity: the commonest stands. Only the task
 * knows what the texts mean.
 */
export type Findings = { rows: Int32Array; texts: string[] };

export type Finding = { start: number; end: number; claim: string; detail: string };

/** Numbers texts, so that a table can hold them. The empty one is 0. */
export class TextNumbers {
  readonly texts = [""];
  private readonly numbers = new Map([["", 0]]);

  of(text: string): number {
    const known = this.numbers.get(text);
    if (known !== undefined) return known;
    this.numbers.set(text, this.texts.length);
    return this.texts.push(text) - 1;
  }
}

export class FindingsWriter {
  readonly numbers = new TextNumbers();
  private readonly rows = new IntList();

  add(unit: number, start: number, end: number, claim: number, detail = 0): void {
    const { rows } = this;
    rows.push(unit);
    rows.push(start);
    rows.push(end);
    rows.push(claim);
    rows.push(detail);
  }

  finish(): Findings {
    return { rows: this.rows.view().slice(), texts: this.numbers.texts };
  }
}
