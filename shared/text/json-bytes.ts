// JSON's strings as bytes of UTF-8, which spares decoding them and encoding them again.
import type { ByteList } from "./byte-list.js";
import { BACKSLASH, QUOTE, SPACE } from "./bytes.js";
import { copyUnescaped, viewOf } from "./words.js";

const ESCAPES = Array.from({ length: BACKSLASH + 1 }, (_, byte) =>
  JSON.stringify(String.fromCharCode(byte)).slice(1, -1),
);
/** By the byte after the backslash. */
const SHORT_ESCAPES = new Map(
  ESCAPES.flatMap((escaped, byte) => (escaped.length === 2 ? [[escaped.charCodeAt(1), byte] as const] : [])),
);

/** Adds a text as `JSON.stringify` would. `view` is of the bytes that hold it. */
export function addJsonString(json: ByteList, view: DataView, start = 0, end = view.byteLength): void {
  const bytes = json.reserve(6 * (end - start) + 2);
  let to = json.length;
  bytes[to++] = QUOTE;
  for (let at = start; at < end; at++) {
    const copied = copyUnescaped(view, at, end, json.view, to);
    at += copied;
    to += copied;
    if (at === end) break;
    const byte = view.getUint8(at);
    if (byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH) bytes[to++] = byte;
    else for (let next = 0; next < ESCAPES[byte].length; next++) bytes[to++] = ESCAPES[byte].charCodeAt(next);
  }
  bytes[to++] = QUOTE;
  json.length = to;
}

/** The texts of all strings, keys too, in some JSON that `addJsonString` has written. */
export function jsonStringsIn(json: Buffer): Buffer[] {
  const texts = Buffer.allocUnsafe(json.length);
  const [view, textsView] = [viewOf(json), viewOf(texts)];
  const strings: Buffer[] = [];
  let to = 0;
  for (let at = json.indexOf(QUOTE) + 1; at > 0; at = json.indexOf(QUOTE, at + 1) + 1) {
    const first = to;
    while (at < json.length && json[at] !== QUOTE) {
      const copied = copyUnescaped(view, at, json.length, textsView, to);
      at += copied;
      to += copied;
      if (copied > 0) continue;
      if (json[at] !== BACKSLASH) texts[to++] = json[at++];
      else {
        const byte = SHORT_ESCAPES.get(json[at + 1]);
        texts[to++] = byte ?? Number.parseInt(json.toString("latin1", at + 2, at + 6), 16);
        at += byte === undefined ? 6 : 2;
      }
    }
    strings.push(texts.subarray(first, to));
  }
  return strings;
}
