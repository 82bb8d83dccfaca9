// Unicode's white space, the byte-order mark, and the separators at which Python's `split` cuts too.
// biome-ignore lint/suspicious/noControlCharactersInRegex: see above
const SPACE = /[\s\x85\x1c-\x1f]+/g;

export const withoutSpace = (text: string): string => text.replace(SPACE, "");
export const wordsOf = (text: string): string[] => text.split(SPACE).filter((word) => word !== "");

/** For each byte: 1 if it is white space, and 2 if it may start a longer character that is. */
const SPACE_BYTES = new Uint8Array(256).fill(1, 0x09, 0x0e).fill(1, 0x1c, 0x21).fill(2, 0xe1, 0xe4);
SPACE_BYTES[0xc2] = SPACE_BYTES[0xef] = 2;
const WIDE_SPACES = new Set([0x85, 0xa0, 0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff]);

/** The number of bytes of the character that starts with this one. */
export const widthOf = (byte: number): number => (byte < 0xc0 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4);

export const isContinuation = (byte: number): boolean => (byte & 0xc0) === 0x80;

export function codePointAt(bytes: Uint8Array, at: number): number {
  const width = widthOf(bytes[at]);
  let code = width === 1 ? bytes[at] : bytes[at] & (0xff >> (width + 1));
  for (let next = 1; next < width; next++) code = (code << 6) | (bytes[at + next] & 0x3f);
  return Math.min(code, 0x10ffff);
}

/** The number of bytes of the white space character here, or 0. */
export function spaceAt(bytes: Uint8Array, at: number): number {
  const kind = SPACE_BYTES[bytes[at]];
  if (kind < 2) return kind;
  const code = codePointAt(bytes, at);
  return (code >= 0x2000 && code <= 0x200a) || WIDE_SPACES.has(code) ? widthOf(bytes[at]) : 0;
}

/** For each byte: 1 if it starts a character that is not white space, and 2 if that depends on the next bytes. */
const STARTS = SPACE_BYTES.map((kind, byte) => (kind === 2 ? 2 : kind === 1 || isContinuation(byte) ? 0 : 1));

/** The number of code points in these bytes that are not white space. */
export function countWithoutSpace(bytes: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) {
    const kind = STARTS[bytes[at]];
    if (kind < 2) count += kind;
    else if (spaceAt(bytes, at) === 0) count++;
  }
  return count;
}

const UNSPACED_SCRIPTS = String.raw`\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}`;
let wordCharacter: RegExp | undefined;

/** A letter or a digit, but not of a script that puts no space between its words. */
export function isWordCharacter(code: number): boolean {
  if (code < 0x80) return (code >= 0x30 && code <= 0x39) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);
  if (code >= 0xc0 && code < 0x250) return code !== 0xd7 && code !== 0xf7;
  // Compiled on first use, as that takes longer than scoring a small file.
  wordCharacter ??= new RegExp(String.raw`(?![${UNSPACED_SCRIPTS}])[\p{L}\p{N}\p{M}]`, "u");
  return wordCharacter.test(String.fromCodePoint(code));
}
