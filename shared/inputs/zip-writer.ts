import { pipeline } from "node:stream";
import { crc32, createDeflateRaw } from "node:zlib";
import { Zip, type ZipInputFile } from "fflate";
import { CHUNK_BYTES, type InputFile } from "../text/input-file.js";
import type { ZipEntry } from "./zip.js";

/** The same files give the same bytes, whenever they are packed. */
const MODIFIED = new Date(2000, 0, 1);

const [STORED, DEFLATED] = [0, 8];

/** `open` gives the bytes as the zip holds them. The entry's size and CRC need be right only once they have ended. */
type Source = { entry: ZipInputFile; open: InputFile["open"] };

/** A zip of these files, as it is written. It has no zip64, so it holds up to 65,535 files and 4 GB. */
export const zipped = (files: Iterable<InputFile> | AsyncIterable<InputFile>): AsyncGenerator<Uint8Array> =>
  zipOf(files, packed);

/** As `zipped`, for entries of another zip. They are not unpacked, so it takes no longer than a copy. */
export const rezipped = (entries: ZipEntry[]): AsyncGenerator<Uint8Array> =>
  zipOf(entries, ({ name, size, packed: { compression, crc, open } }) => ({
    entry: { filename: name, size, compression, crc },
    open,
  }));

/** Node's zlib is several times as fast as fflate's own deflate, and works on another thread. */
function packed(file: InputFile): Source {
  const isPacked = /\.(zip|gz)$/i.test(file.name);
  const entry = { filename: file.name, size: 0, crc: 0, compression: isPacked ? STORED : DEFLATED };
  async function* measured(): AsyncGenerator<Uint8Array> {
    for await (const chunk of file.open()) {
      // zlib takes an empty buffer for a request to start the CRC again.
      if (chunk.length === 0) continue;
      entry.size += chunk.length;
      entry.crc = crc32(chunk, entry.crc);
      yield chunk;
    }
  }
  const deflated = (): AsyncIterable<Uint8Array> =>
    pipeline(measured(), createDeflateRaw({ level: 1, chunkSize: CHUNK_BYTES }), () => {});
  return { entry, open: isPacked ? measured : deflated };
}

async function* zipOf<File>(
  files: Iterable<File> | AsyncIterable<File>,
  sourceOf: (file: File) => Source,
): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for await (const file of files) {
    const { entry, open } = sourceOf(file);
    entry.mtime = MODIFIED;
    zip.add(entry);
    for await (const chunk of open()) {
      entry.ondata?.(null, new Uint8Array(chunk), false);
      yield* ready.splice(0);
    }
    entry.ondata?.(null, new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
