import { describeUnit, type OffsetUnit } from "../../../spans/offsets.js";
import type { Fix } from "../../../text/problems.js";
import type { Side } from "../../scorer.js";
import type { CorefOptions } from "./options.js";

/** The switches that refusals propose, each with the words on its button. */
const ADVICE = {
  pad: { label: "Score them as empty", flag: "--pad" },
  repairGold: { label: "Keep it in the first chain", flag: "--repair-gold" },
  retokenize: { label: "Align the tokens by their text", flag: "--retokenize" },
  trustOffsets: { label: "Score the offsets as they are read", flag: "--trust-offsets" },
} satisfies { [Name in keyof CorefOptions]: { label: string; flag: string } };

type Switch = keyof typeof ADVICE;

export const theOption = (name: Switch): string => `the option ${name} (${ADVICE[name].flag})`;

export const turnOn = (name: Switch): Fix => ({ label: ADVICE[name].label, options: { [name]: true } });

/** Says what the offsets of one side count, or of both. */
function readOffsetsAs(units: Partial<Record<Side, OffsetUnit>>): Fix & { flags: string } {
  const entries = Object.entries(units) as [Side, OffsetUnit][];
  const prefix = (side: Side): string => (side === "gold" ? "gold" : "pred");
  return {
    label: `Read ${entries.map(([side, unit]) => `the ${side} as ${describeUnit(unit)}`).join(", and ")}`,
    options: Object.fromEntries(entries.map(([side, unit]) => [`${prefix(side)}Offsets`, unit])),
    flags: entries.map(([side, unit]) => `--${prefix(side)}-offsets ${unit}`).join(" "),
  };
}

/** The end of a message that proposes some ways to read offsets, and the same as data. */
export function proposeOffsets(readings: Partial<Record<Side, OffsetUnit>>[]): { sentence: string; fixes: Fix[] } {
  const proposals = readings.map(readOffsetsAs);
  return {
    sentence: `Say what the offsets count: ${proposals.map(({ flags }) => flags).join(", or ")}.`,
    fixes: proposals.map(({ label, options }) => ({ label, options })),
  };
}
