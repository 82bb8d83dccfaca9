/** What offsets can count. Python's strings count `characters` (code points), Java's `utf16`, and Go's and Rust's `utf8`. */
const COUNTED = ["tokens", "characters", "utf16", "utf8"] as const;
export type Counted = (typeof COUNTED)[number];

/** Without a suffix, offsets count from 0 and exclude the end. */
const SUFFIXES = ["", "-inclusive", "-inclusive-from-1", "-from-1"] as const;

export type OffsetUnit = `${Counted}${(typeof SUFFIXES)[number]}`;

/** One way to read offsets. Adding the shifts makes them count from 0 and exclude the end. */
export type Counting = {
  unit: OffsetUnit;
  counted: Counted;
  startShift: number;
  endShift: number;
  /** Characters without a text of their own count in the gold's tokens joined by spaces, although the gold has a text. */
  joined: boolean;
};

export const OFFSET_UNITS: readonly OffsetUnit[] = SUFFIXES.flatMap((suffix) =>
  COUNTED.map((counted): OffsetUnit => `${counted}${suffix}`),
);

export function countingOf(unit: OffsetUnit, joined = false): Counting {
  const startShift = unit.endsWith("-from-1") ? -1 : 0;
  const endShift = startShift + (unit.includes("-inclusive") ? 1 : 0);
  return { unit, counted: unit.split("-")[0] as Counted, startShift, endShift, joined };
}

export const countsCharacters = ({ counted }: Counting): boolean => counted !== "tokens";

export const haveSameEnds = (a: Counting, b: Counting): boolean =>
  a.startShift === b.startShift && a.endShift === b.endShift;

const NOUNS = {
  tokens: "tokens",
  characters: "characters (code points)",
  utf16: "UTF-16 units",
  utf8: "bytes of UTF-8",
};

/** As in `tokens from 1, the end included`. */
export function describeUnit(unit: OffsetUnit): string {
  const { counted, startShift, endShift } = countingOf(unit);
  const end = endShift > startShift ? ", the end included" : counted === "tokens" ? ", the end excluded" : "";
  return `${NOUNS[counted]}${startShift < 0 ? " from 1" : ""}${end}`;
}
