// The bundler writes a constant into the loops that use it only if its file has no imports. Keep this one so.

export const ERROR_KINDS = ["label", "boundary", "both", "missed", "spurious", "link"] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

/** What becomes of a span: the positions in `ERROR_KINDS`, and one more. */
export const WRONG_LABEL = 0;
export const WRONG_BOUNDARY = 1;
export const BOTH_WRONG = 2;
export const MISSED = 3;
export const SPURIOUS = 4;
/** Only in lists of errors: for every score but those of links, such a span is correct. */
export const WRONG_LINK = 5;
export const CORRECT = 6;

/** In place of the partner that a span lacks. */
export const NO_SPAN = -1;

/** A score has three counts that do not overlap: on both sides, only in the gold, and only in the predictions. */
export const VERDICTS = ["hit", "miss", "extra"] as const;
export const HIT = 0;
export const MISS = 1;
export const EXTRA = 2;
