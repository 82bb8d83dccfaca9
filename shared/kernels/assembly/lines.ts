import { LF, SPACE } from "../../text/bytes";

export function byteAt(at: usize): i32 {
  return <i32>load<u8>(at);
}

export function areSame(these: usize, those: usize, length: i32): bool {
  for (let at = 0; at < length; at += 16) {
    const differences = i8x16.bitmask(i8x16.ne(v128.load(these + at), v128.load(those + at)));
    if (ctz(differences | 0x10000) < min(length - at, 16)) return false;
  }
  return true;
}

/** The place of the first space or control character. */
export function fieldEnd(start: usize): usize {
  let at = start;
  while (true) {
    const found = i8x16.bitmask(i8x16.le_u(v128.load(at), i8x16.splat(<i8>SPACE)));
    if (found !== 0) return at + ctz(found);
    at += 16;
  }
}

export function nextLine(start: usize): usize {
  let at = start;
  while (true) {
    const ends = i8x16.splat(<i8>LF);
    const found =
      i8x16.bitmask(i8x16.eq(v128.load(at), ends)) | (i8x16.bitmask(i8x16.eq(v128.load(at, 16), ends)) << 16);
    if (found !== 0) return at + ctz(found) + 1;
    at += 32;
  }
}
