import { COLUMNS, Column, type Finding, type Findings, TextNumbers } from "../../tasks/review/findings.js";
import { IntList } from "../../text/int-list.js";

/** A row of the table is a finding without its detail. */
const WIDTH = Column.detail;

/** One run's findings in one part: their rows in the table, and their details. */
type Ballot = { run: number; rows: Int32Array; details: Int32Array; texts: string[] };

/** A finding with those who have it. Its unit is numbered over all parts. */
export type Tallied = Finding & { unit: number; votes: number; runs: number[] };

/** All runs' findings, each once, in a hash table of numbers. A million of them take some 25 MB. */
export class Votes {
  private readonly table = new IntList();
  /** Each holds the number of a row from 1, or 0. */
  private slots = new Int32Array(1024);
  private readonly claims = new TextNumbers();
  private readonly ballots: Ballot[] = [];

  /** `voters` has the number of each run's voter. */
  constructor(private readonly voters: number[]) {}

  get size(): number {
    return this.table.length / WIDTH;
  }

  /** `firstUnit` is the number of the part's first unit. */
  add(run: number, firstUnit: number, { rows, texts }: Findings): void {
    const count = rows.length / COLUMNS;
    const ballot = { run, rows: new Int32Array(count), details: new Int32Array(count), texts };
    const claims = new Int32Array(texts.length);
    for (let found = 0, at = 0; found < count; found++, at += COLUMNS) {
      const claim = rows[at + Column.claim];
      claims[claim] ||= this.claims.of(texts[claim]);
      const unit = firstUnit + rows[at + Column.unit];
      ballot.rows[found] = this.rowOf(unit, rows[at + Column.start], rows[at + Column.end], claims[claim]);
      ballot.details[found] = rows[at + Column.detail];
    }
    this.ballots.push(ballot);
  }

  unitOf(row: number): number {
    return this.table.get(row * WIDTH + Column.unit);
  }

  findingOf(row: number): Omit<Finding, "detail"> {
    const [, start, end, claim] = this.table.values.subarray(row * WIDTH, (row + 1) * WIDTH);
    return { start, end, claim: this.claims.texts[claim] };
  }

  /** For each row, how many voters have it in any of their runs. */
  count(): Int32Array {
    const votes = new Int32Array(this.size);
    const lastVoter = new Int32Array(this.size).fill(-1);
    for (const { run, rows } of this.byVoter()) {
      const voter = this.voters[run];
      for (let at = 0; at < rows.length; at++) {
        if (lastVoter[rows[at]] !== voter) votes[rows[at]]++;
        lastVoter[rows[at]] = voter;
      }
    }
    return votes;
  }

  /** These rows, with the most votes first, and then in the order of the text. */
  tally(rows: number[], votes: Int32Array): Tallied[] {
    const positions = new Int32Array(this.size).fill(-1);
    for (const [at, row] of rows.entries()) positions[row] = at;
    const cast = rows.map((): { run: number; detail: string }[] => []);
    for (const { run, rows: own, details, texts } of this.byVoter()) {
      for (let at = 0; at < own.length; at++) {
        if (positions[own[at]] >= 0) cast[positions[own[at]]].push({ run, detail: texts[details[at]] });
      }
    }
    const tallied = rows.map((row, at) => ({
      ...this.findingOf(row),
      unit: this.unitOf(row),
      votes: votes[row],
      runs: [...new Set(cast[at].map(({ run }) => run))].sort((a, b) => a - b),
      detail: this.commonest(cast[at]),
    }));
    return tallied.sort(
      (a, b) =>
        b.votes - a.votes || a.unit - b.unit || a.start - b.start || a.end - b.end || (a.claim < b.claim ? -1 : 1),
    );
  }

  /** The detail that most voters have. The order of the runs decides no tie. */
  private commonest(cast: { run: number; detail: string }[]): string {
    const votesFor = (wanted: string): number =>
      new Set(cast.filter(({ detail }) => detail === wanted).map(({ run }) => this.voters[run])).size;
    const details = [...new Set(cast.map(({ detail }) => detail))].sort();
    return details.reduce((best, detail) => (votesFor(detail) > votesFor(best) ? detail : best));
  }

  private byVoter(): Ballot[] {
    return this.ballots.sort((a, b) => this.voters[a.run] - this.voters[b.run]);
  }

  private rowOf(unit: number, start: number, end: number, claim: number): number {
    const { table } = this;
    const slot = this.slotOf(unit, start, end, claim);
    if (this.slots[slot] > 0) return this.slots[slot] - 1;
    table.push(unit);
    table.push(start);
    table.push(end);
    table.push(claim);
    this.slots[slot] = this.size;
    if (2 * this.size > this.slots.length) this.grow();
    return this.size - 1;
  }

  /** The slot that has this finding, or else the free one for it. */
  private slotOf(unit: number, start: number, end: number, claim: number): number {
    const { slots } = this;
    const { values } = this.table;
    const mask = slots.length - 1;
    const hash = Math.imul(Math.imul(Math.imul(unit, 0x9e3779b1) + start, 0x85ebca6b) + end * 31 + claim, 0xc2b2ae35);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const at = (slots[slot] - 1) * WIDTH;
      if (at < 0) return slot;
      if (values[at] === unit && values[at + 1] === start && values[at + 2] === end && values[at + 3] === claim)
        return slot;
    }
  }

  private grow(): void {
    const { values } = this.table;
    this.slots = new Int32Array(4 * this.slots.length);
    for (let row = 0, at = 0; row < this.size; row++, at += WIDTH)
      this.slots[this.slotOf(values[at], values[at + 1], values[at + 2], values[at + 3])] = row + 1;
  }
}
