import { type Compressors, type FileMetaData, parquetMetadata, type RowGroup } from "hyparquet";
import { compressors, decompressLz4Raw, decompressZstd } from "hyparquet-compressors";
import { ByteList } from "../text/byte-list.js";
import { CHUNK_BYTES, type InputFile } from "../text/input-file.js";
import { InputError } from "../text/problems.js";
import { addRow, type Column } from "./parquet-json.js";
import { decodeGroups, valuesIn } from "./parquet-pages.js";

/** The file is held in memory, as its directory is at its end, and so is one group of rows, unpacked. */
const MAX_BYTES = 2 ** 28;
const MAX_GROUP_VALUES = 20_000_000;

const CODECS: Compressors = {
  ...compressors,
  ZSTD: (page, size) => decompressZstd(page, new Uint8Array(size)),
  // The library fails on a page with nothing in it.
  LZ4_RAW: (page, size) => (size === 0 ? new Uint8Array() : decompressLz4Raw(page, size)),
};

/** Small groups are decoded together, up to so many values, as each time limit starts a thread. */
const VALUES_AT_ONCE = 200_000;

/** A file is opened for its head and then read, and most have only one group of rows. It is kept in between. */
const firstGroups = new WeakMap<InputFile, Column[][]>();

/** A Parquet file as JSON Lines, so that a row's number is its line, and no task needs to know of Parquet. */
export async function* parquetAsLines(file: InputFile, borrow = false): AsyncGenerator<Uint8Array> {
  const bytes = await load(file);
  try {
    const metadata = parquetMetadata(bytes);
    for (const group of metadata.row_groups) checkSize(file.name, group);
    const parquet = { bytes, schema: metadata.schema, compressors: CODECS, features: Object(featuresOf(metadata)) };
    const lines = new ByteList();
    for (const [at, groups] of runsOf(metadata.row_groups).entries()) {
      const decoded = (at === 0 && firstGroups.get(file)) || decodeGroups(parquet, groups);
      if (at === 0) firstGroups.set(file, decoded);
      for (const columns of decoded) {
        for (let row = 0; row < columns[0]?.values.length; row++) {
          addRow(lines, columns, row);
          if (lines.length < CHUNK_BYTES) continue;
          yield borrow ? lines.filled() : Buffer.from(lines.filled());
          lines.length = 0;
        }
      }
      firstGroups.delete(file);
    }
    yield lines.filled();
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const message = `the Parquet file is damaged or cut short (${(cause as Error).message.slice(0, 100)}). Download or write it again.`;
    throw new InputError("bad-parquet", { file: file.name }, message, { cause });
  }
}

function runsOf(groups: RowGroup[]): RowGroup[][] {
  const runs: RowGroup[][] = [];
  let room = 0;
  for (const group of groups) {
    // A value of text may be long, so bytes count too.
    const size = valuesIn(group) + sizeOf(group) / 16;
    if (runs.length === 0 || size > room) {
      runs.push([]);
      room = VALUES_AT_ONCE;
    }
    runs[runs.length - 1].push(group);
    room -= size;
  }
  return runs;
}

const sizeOf = ({ columns }: RowGroup): number =>
  columns.reduce((sum, { meta_data }) => sum + Math.abs(Number(meta_data?.total_uncompressed_size)), 0);

async function load(file: InputFile): Promise<ArrayBuffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file.open()) {
    size += chunk.length;
    if (Math.max(size, file.size ?? 0) > MAX_BYTES) {
      const message = `the Parquet file is larger than the limit of ${MAX_BYTES / 2 ** 20} MB. Write it as JSON Lines, with dataset.to_json(path).`;
      throw new InputError("too-large", { file: file.name }, message);
    }
    chunks.push(chunk);
  }
  return new Blob(chunks as Uint8Array<ArrayBuffer>[]).arrayBuffer();
}

function checkSize(file: string, group: RowGroup): void {
  if (sizeOf(group) <= MAX_BYTES && Math.max(valuesIn(group), Number(group.num_rows)) <= MAX_GROUP_VALUES) return;
  const limit = `${MAX_BYTES / 2 ** 20} MB unpacked, or ${MAX_GROUP_VALUES / 1e6} million values`;
  const message = `a group of rows is larger than the limit of ${limit}. Write the file with row_group_size=10000.`;
  throw new InputError("too-large", { file }, message);
}

/** How Hugging Face's datasets describe their columns. */
function featuresOf({ key_value_metadata }: FileMetaData): unknown {
  const written = key_value_metadata?.find(({ key }) => key === "huggingface")?.value;
  return written === undefined ? undefined : JSON.parse(written)?.info?.features;
}
