// The bundler writes a constant into the loops that use it only if its file has no imports. Keep this one so.

export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const COMMA = 0x2c;
export const QUOTE = 0x22;
export const HASH = 0x23;
export const APOSTROPHE = 0x27;
export const OPEN = 0x28;
export const CLOSE = 0x29;
export const HYPHEN = 0x2d;
export const LESS_THAN = 0x3c;
export const ZERO = 0x30;
export const NINE = 0x39;
export const LETTER_O = 0x4f;
export const UNDERSCORE = 0x5f;
export const OPEN_LIST = 0x5b;
export const CLOSE_LIST = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
export const BACKSLASH = 0x5c;
export const BAR = 0x7c;
