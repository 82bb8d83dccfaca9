import { KEY, KEY_LENGTH, KIND, MAX_MEMBERS, MEMBER_BYTES, MEMBERS, OPENING } from "./layout.js";

/** A value with what it must be, as one of the kinds in `layout.ts`. Only an object's have keys. */
export type Member = { kind: number; key?: string };

/** What the kernel is to expect of a record or a span. `opening` is its bracket, or 0 for values without keys or brackets. */
export type Shape = { opening: number; members: Member[] };

/** As the kernel reads it, if it fits. */
export function encodeShape({ opening, members }: Shape): Buffer | undefined {
  const bytes = Buffer.alloc(MEMBER_BYTES * (members.length + 1));
  bytes[OPENING] = opening;
  bytes[MEMBERS] = members.length;
  for (const [at, { kind, key }] of members.entries()) {
    const start = MEMBER_BYTES * (at + 1);
    const written = key === undefined ? "" : JSON.stringify(key);
    if (at === MAX_MEMBERS || Buffer.byteLength(written) > MEMBER_BYTES - KEY) return undefined;
    bytes[start + KIND] = kind;
    bytes[start + KEY_LENGTH] = bytes.write(written, start + KEY);
  }
  return bytes;
}
