import { conll } from "../support/reports.js";

/** Ten sentences with an entity each, of which the first `missed` are left out. Macro-F1 is 100, 88.89 for 2, 66.67 for 5. */
export const sentences = (missed = 0, word = "far") =>
  conll(Array.from({ length: 10 }, (_, at) => `town${at}${at < missed ? "" : "/B-LOC"}|is|${word}`));

/** Its second sentence lacks a token. */
export const BROKEN = sentences().replace(/(town1.*\n.*\n).*\n/, "$1");
