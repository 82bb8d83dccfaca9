// The bundler writes a constant into the loops that use it only if its file has no imports. Keep this one so.

/** A label's number and a prefix in one integer. */
export type Tag = number;

export const OUTSIDE = 0;
export const BEGIN = 1;
export const INSIDE = 2;
export const END = 3;
export const SINGLE = 4;
/** Several tags on one token. In place of a label it has the number of their list in the file's `Tagging`. */
export const STACK = 5;
export const NOT_A_TAG = -1;

export const tagOf = (prefix: number, label: number): Tag => (label << 3) | prefix;
export const prefixOf = (tag: Tag): number => tag & 7;
export const labelOf = (tag: Tag): number => tag >> 3;
