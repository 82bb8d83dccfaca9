import { isUtf8 } from "node:buffer";

/** With a replacement character for what is not UTF-8, as in the string that they decode to. */
export const asUtf8 = (bytes: Buffer): Buffer => (isUtf8(bytes) ? bytes : Buffer.from(bytes.toString()));
