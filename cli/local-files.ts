import {
  closeSync,
  createReadStream,
  existsSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { basename, join } from "node:path";
import { DEFAULT_MAX_BYTES, isPassedOver } from "../shared/inputs/files.js";
import { CHUNK_BYTES, type InputFile } from "../shared/text/input-file.js";

/** A file under its own name, or a folder's files to any depth under their paths in it. `-` is standard input. */
export async function localFiles(path: string): Promise<InputFile[]> {
  if (path === "-") return [await drained("stdin", process.stdin)];
  const stats = statSync(path);
  if (stats.isDirectory()) return filesBelow(path, "", []);
  const name = basename(path);
  // brat keeps the text of x.ann in x.txt.
  const text = path.replace(/\.ann$/i, ".txt");
  if (text !== path && existsSync(text)) return [diskFile(path, name, stats.size), ...(await localFiles(text))];
  // A pipe, as from `<(zcat …)`, can be read only once.
  return [stats.isFile() ? diskFile(path, name, stats.size) : await drained(name, createReadStream(path))];
}

function filesBelow(folder: string, prefix: string, ancestors: string[]): InputFile[] {
  const real = realpathSync.native(folder);
  // A link back up would never end.
  if (ancestors.includes(real)) return [];
  const files: InputFile[] = [];
  for (const entry of readdirSync(folder)) {
    if (isPassedOver(entry)) continue;
    const path = join(folder, entry);
    const stats = statSync(path);
    if (stats.isFile()) files.push(diskFile(path, prefix + entry, stats.size));
    if (stats.isDirectory()) files.push(...filesBelow(path, `${prefix}${entry}/`, [...ancestors, real]));
  }
  return files;
}

function diskFile(path: string, name: string, size: number): InputFile {
  return {
    name,
    size,
    open: (borrow = false) => chunksOf(path, Math.min(size + 1, CHUNK_BYTES), borrow),
    slice: (start, end) => createReadStream(path, { start, end: end - 1, highWaterMark: CHUNK_BYTES }),
  };
}

/** A chunk is read in less time than it takes to wake another thread. Between full chunks, other work gets its turn. */
async function* chunksOf(path: string, chunkBytes: number, reuse: boolean): AsyncGenerator<Uint8Array> {
  const descriptor = openSync(path, "r");
  try {
    for (let room = Buffer.allocUnsafe(chunkBytes); ; ) {
      const length = readSync(descriptor, room);
      if (length === 0) return;
      yield room.subarray(0, length);
      if (!reuse) room = length < room.length ? room.subarray(length) : Buffer.allocUnsafe(chunkBytes);
      if (length === chunkBytes) await new Promise(setImmediate);
    }
  } finally {
    closeSync(descriptor);
  }
}

async function drained(name: string, stream: AsyncIterable<Uint8Array>): Promise<InputFile> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(Buffer.from(chunk));
    size += chunk.length;
    // Its size alone now gets the file refused.
    if (size > DEFAULT_MAX_BYTES) break;
  }
  return {
    name,
    size,
    async *open() {
      yield* chunks;
    },
  };
}
