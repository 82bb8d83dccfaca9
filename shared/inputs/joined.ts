// A folder of documents is one part, so its files become one, with a line of JSON for each document. Limits, digests and
// threads then need to know nothing of folders.
import { ByteList } from "../text/byte-list.js";
import { LF } from "../text/bytes.js";
import { bufferOf, type InputFile } from "../text/input-file.js";
import { addJsonString, jsonStringsIn } from "../text/json-bytes.js";
import { MAX_RECORD_SIZE, recordTooLarge } from "../text/json-value.js";
import { refuseNonText } from "../text/not-text.js";
import { viewOf } from "../text/words.js";

/** A document's names and files, by their keys. */
export type Members = Record<string, string | InputFile | undefined>;

/** Each of a document's two files may be all escapes. */
const MAX_LINE_BYTES = 13 * MAX_RECORD_SIZE;

export function joined(name: string, documents: Members[]): InputFile {
  const members = documents.flatMap((document) => Object.values(document));
  return {
    name,
    size: members.reduce((size, member) => size + (typeof member === "object" ? (member.size ?? 0) : 0), 0),
    async *open(borrow) {
      const json = new ByteList();
      for (const document of documents) {
        json.length = 0;
        for (const [key, member] of Object.entries(document)) {
          if (member === undefined) continue;
          json.addString(`${json.length === 0 ? "{" : ","}"${key}":`);
          addJsonString(json, viewOf(typeof member === "string" ? Buffer.from(member) : await wholeBytes(member)));
        }
        json.addString("}\n");
        yield borrow ? json.filled() : Buffer.from(json.filled());
      }
    },
  };
}

/** The bytes of each document's members. */
export async function* documentsIn(file: InputFile): AsyncGenerator<Record<string, Buffer | undefined>> {
  const begun = new ByteList();
  for await (const chunk of file.open(true)) {
    const bytes = bufferOf(chunk);
    let start = 0;
    for (let end = bytes.indexOf(LF); end >= 0; start = end + 1, end = bytes.indexOf(LF, start)) {
      if (begun.length > 0) begun.addBytes(bytes, start, end);
      const strings = jsonStringsIn(begun.length > 0 ? begun.filled() : bytes.subarray(start, end));
      begun.length = 0;
      yield Object.fromEntries(strings.flatMap((key, at) => (at % 2 === 0 ? [[key.toString(), strings[at + 1]]] : [])));
    }
    begun.addBytes(bytes, start, bytes.length);
    if (begun.length > MAX_LINE_BYTES) throw recordTooLarge({ file: file.name });
  }
}

export async function wholeBytes(file: InputFile): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file.open()) {
    size += chunk.length;
    if (size > MAX_RECORD_SIZE) throw recordTooLarge({ file: file.name });
    chunks.push(chunk);
  }
  const bytes = chunks.length === 1 ? bufferOf(chunks[0]) : Buffer.concat(chunks);
  refuseNonText(file.name, bytes);
  return bytes;
}
