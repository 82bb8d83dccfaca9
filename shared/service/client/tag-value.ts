import type { Tags } from "../schema.js";

/** Digits in groups of three, as in 10,000 or 10 000. */
const GROUPED = /^[1-9]\d{0,2}([,_ '’]\d{3})+$/;
const SHORTENED = /^(\d+(?:\.\d+)?) ?([kKM])$/;

/** A number that is written for people, which `Number` does not read. */
function spelledOut(text: string): number | undefined {
  const plain = text.normalize("NFKC").trim();
  if (/^\d+$/.test(plain) || GROUPED.test(plain)) return Number(plain.replace(/\D/g, ""));
  const [, digits, unit] = plain.match(SHORTENED) ?? [];
  return digits === undefined ? undefined : Number(`${digits}e${unit === "M" ? 6 : 3}`);
}

/** The tag `step` as a number, if it is one. */
export function stepOf({ step = "" }: Tags = {}): number | undefined {
  if (typeof step === "number") return step;
  const value = spelledOut(step) ?? Number(step);
  return step.trim() !== "" && Number.isFinite(value) ? value : undefined;
}

/** A typed value is a number only if it reads back the same, so that a commit such as 0123456 or 12e4567 stays text. */
export function tagValue(key: string, text: string): string | number {
  if (Number.isFinite(Number(text)) && String(Number(text)) === text) return Number(text);
  return (key === "step" ? spelledOut(text) : undefined) ?? text;
}
