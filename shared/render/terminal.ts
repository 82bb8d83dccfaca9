import { type Problem, placeText } from "../text/problems.js";

/** Control characters beyond ASCII's, line separators, and the marks that reorder text. Joiners stay: Farsi and Hindi spell with them. */
export const UNSAFE_IN_JSON = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
const UNSAFE = new RegExp(`[\\0-\\x1f]|${UNSAFE_IN_JSON.source}`, "g");

/** A user's text, with all that could steer a terminal written as `\uXXXX`. */
export function terminalText(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The number of cells that a terminal gives to the text. */
export function terminalWidth(text: string): number {
  // Most text ends here, and spares the command the compiling of the Unicode classes.
  if (!/[^ -\u02ff\u2010-\u2027\u2190]/.test(text)) return text.length;
  const spacing = text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "");
  const wide = spacing.match(/[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\p{Ideographic}\p{EPres}]/gu);
  return [...spacing].length + (wide?.length ?? 0);
}

/** The first sentence says what is wrong, and the remedy follows. A full stop in a quoted token ends nothing. */
export function firstSentence(message: string): string {
  const stop = [...message.matchAll(/"(?:[^"\\]|\\.)*"|\. (?=[A-Z])/g)].find(([match]) => match === ". ");
  return stop ? message.slice(0, stop.index + 1) : message;
}

function remedyOnItsOwnLine(message: string): string {
  const fault = firstSentence(message);
  return fault === message ? message : `${fault}\n  ${message.slice(fault.length + 1)}`;
}

export function renderProblems(problems: Problem[]): string {
  return problems
    .map((problem) => {
      const place = problem.file ? `${terminalText(placeText(problem))}: ` : "";
      return `${place}${problem.severity} ${problem.code}: ${remedyOnItsOwnLine(terminalText(problem.message))}\n`;
    })
    .join("");
}
