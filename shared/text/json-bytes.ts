import type { ByteList } from "./byte-list.js";
import { BACKSLASH, QUOTE, SPACE } from "./bytes.js";

/** Adds a text in UTF-8 as `JSON.stringify` would, which spares decoding it and encoding it again. */
export function addJsonString(json: ByteList, text: Uint8Array): void {
  const bytes = json.reserve(6 * text.length + 2);
  let to = json.length;
  bytes[to++] = QUOTE;
  for (let at = 0; at < text.length; at++) {
    const byte = text[at];
    if (byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH) bytes[to++] = byte;
    else for (let next = 0; next < ESCAPES[byte].length; next++) bytes[to++] = ESCAPES[byte].charCodeAt(next);
  }
  bytes[to++] = QUOTE;
  json.length = to;
}

const ESCAPES = Array.from({ length: BACKSLASH + 1 }, (_, byte) =>
  JSON.stringify(String.fromCharCode(byte)).slice(1, -1),
);
