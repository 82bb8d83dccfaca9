import type { Text } from "../../../spans/text.js";
import type { Unit } from "../../../spans/unit.js";
import { Occurrences } from "../../../text/occurrences.js";
import { type Problems, plural, quote } from "../../../text/problems.js";
import { THRESHOLDS } from "../plan/thresholds.js";
import type { NerSettings } from "../settings.js";
import type { Aligned } from "./aligned.js";

/** Each wrong string is compared with the gold's entities, unless its unit has more. */
const MAX_COMPARED = 500;

/** Counts the strings that are wrong where they were placed, while the gold has the same words elsewhere in the unit. */
export class OtherOccurrences {
  private readonly found = new Occurrences();
  private strings = 0;
  /** Whether any string is none of the gold's entities. */
  private hasOwnStrings = false;

  constructor(
    private readonly aligned: Aligned,
    private readonly settings: NerSettings,
  ) {}

  /** For the unit in hand, whose placed strings start at `first`. */
  note(own: Unit, ground: Text, first: number): void {
    const { gold, predicted } = this.aligned;
    const firstGold = gold.firstOf(gold.ends.length - 1);
    if (this.settings.everyOccurrence || gold.length - firstGold > MAX_COMPARED) return;
    const initialAt = (place: number): number => ground.bytes[ground.start + place];
    this.strings += predicted.length - first;
    for (let span = first; span < predicted.length; span++) {
      const [start, end] = [predicted.start[span], predicted.end[span]];
      let other = firstGold;
      while (other < gold.length && (gold.start[other] !== start || gold.end[other] !== end)) other++;
      if (other < gold.length) continue;
      const text = start > ground.length ? undefined : ground.slice(start, end).trim();
      const isSame = (at: number): boolean =>
        initialAt(gold.start[at]) === initialAt(start) && ground.slice(gold.start[at], gold.end[at]).trim() === text;
      other = firstGold;
      while (other < gold.length && !isSame(other)) other++;
      if (other < gold.length) this.found.add(own.place(), 1, text);
      else this.hasOwnStrings = true;
    }
  }

  finish(problems: Problems): void {
    const { first, count, sample } = this.found;
    if (first === undefined) return;
    const fault = `${plural(count, "string")} took an occurrence that the gold does not mark, though it marks another, such as ${quote(sample)} here.`;
    const { aligned, settings } = this;
    const areGiven = !this.hasOwnStrings && this.strings >= THRESHOLDS.givenMentions;
    if (areGiven && aligned.predicted.extras.link !== undefined && settings.predOffsets !== "none") {
      const message = `every string is one of the gold's mentions, as when a linker is given them. Yet ${fault} Copy each mention's "start" and "end" from the gold.`;
      const fix = { label: "If the system found them itself, count those as wrong", options: { predOffsets: "none" } };
      problems.doubt("given-mentions", first, message, [fix]);
    } else {
      const message = `${fault} Each counts as wrong. A string takes its first free occurrence: if the system meant another, give its "start" and "end".`;
      problems.warn("other-occurrence", first, message);
    }
  }
}
