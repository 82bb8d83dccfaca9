import type { InputFile } from "../text/input-file.js";
import { InputError } from "../text/problems.js";
import { folderOf, joinFolders } from "./documents.js";
import { firstBytes, unpack } from "./gzip.js";
import { headKeeper } from "./heads.js";
import { joinKnowtatorTexts, withinCraft } from "./knowtator.js";

export const MAX_FILES = 10_000;
const MAX_ZIP_DEPTH = 3;
const MAX_SIBLINGS = 50;
const ZIP = "PK\x03\x04";
const PARQUET = "PAR1\x15";
const PARQUET_NAME = /\.(parquet|parq|pq)$/i;
export const DEFAULT_MAX_BYTES = 4 * 2 ** 30;

export const isHidden = (segment: string): boolean => /^(\.(?!\.?$)|__MACOSX$)/.test(segment);

/** Dot files, `__MACOSX`, `README*`, `LICENSE*`, `*.md`, Windows' own files and folder markers. */
export function isPassedOver(name: string): boolean {
  const segments = name.split("/");
  return (
    segments.some(isHidden) ||
    /^(readme|licen[cs]e|$|thumbs\.db$|desktop\.ini$)|(\.md|_\$folder\$)$/i.test(segments[segments.length - 1])
  );
}

/** The files that hold data, in name order: zips opened, gzip and Parquet unpacked, folders of documents joined, and the rest passed over. */
export async function expand(files: readonly InputFile[], depth = 0): Promise<InputFile[]> {
  // A file that is given on its own is meant, whatever its name.
  const kept = depth === 0 && files.length === 1 ? files : withinCraft(files).filter(({ name }) => !isPassedOver(name));
  const expanded: InputFile[] = [];
  const [withHead, withFirstRows] = [headKeeper(), headKeeper()];
  // A file on its own may have come without its name, from a pipe or a form.
  const isAlone = depth === 0 && kept.length === 1;
  for (const file of kept.map(withHead)) {
    const isZip = /\.zip(\.gz)?$/i.test(file.name) || (isAlone && (await startsWith(file, ZIP)));
    if (isZip && depth < MAX_ZIP_DEPTH) {
      const { zipEntries } = await import("./zip.js");
      const zip = (await startsWith(file, ZIP)) ? file : unpack(file);
      expanded.push(...(await expand(await zipEntries(zip, MAX_FILES), depth + 1)));
    } else if ((isAlone || PARQUET_NAME.test(file.name)) && (await startsWith(file, PARQUET))) {
      expanded.push(withFirstRows(parquetRows(file)));
    } else {
      expanded.push(unpack(file));
    }
    if (expanded.length > MAX_FILES) {
      throw new InputError(
        "too-large",
        { file: file.name },
        `there are more files than the limit of ${MAX_FILES}. Join them, or split the dataset.`,
      );
    }
  }
  const inOrder = (list: InputFile[]): InputFile[] => list.sort((a, b) => (a.name < b.name ? -1 : 1));
  if (depth > 0) return inOrder(expanded);
  return withSiblings(inOrder(await joinFolders(await joinKnowtatorTexts(inOrder(expanded)))));
}

function parquetRows(file: InputFile): InputFile {
  async function* open(borrow?: boolean): AsyncGenerator<Uint8Array> {
    yield* (await import("./parquet.js")).parquetAsLines(file, borrow);
  }
  return { ...file, slice: undefined, isParquet: true, open };
}

function withSiblings(files: InputFile[]): InputFile[] {
  const groups = new Map<string, InputFile[]>();
  return files.map((file) => {
    const kind = folderOf(file.name) + (/\.[^./]*$/.exec(file.name)?.[0] ?? "");
    const siblings = groups.get(kind) ?? [];
    groups.set(kind, siblings);
    if (siblings.length < MAX_SIBLINGS) siblings.push(file);
    return { ...file, siblings };
  });
}

async function startsWith(file: InputFile, mark: string): Promise<boolean> {
  const chunks = file.open()[Symbol.asyncIterator]();
  try {
    return Buffer.from((await firstBytes(chunks, mark.length)).subarray(0, mark.length)).toString("latin1") === mark;
  } finally {
    await chunks.return?.();
  }
}

/** How the error of `byteBudget` begins. Its code is that of other limits too. */
export const OVER_BUDGET = "the files, unpacked, are larger than the limit";

/** Gives a function that puts files under one limit on their unpacked bytes. Reading a file again costs nothing. */
export function byteBudget(maxBytes: number, onProgress?: (bytesRead: number) => void): (file: InputFile) => InputFile {
  let charged = 0;
  let read = 0;
  const charge = (file: InputFile, bytes: number): void => {
    charged += bytes;
    if (charged <= maxBytes) return;
    const limit = maxBytes >= 2 ** 20 ? `${Math.round(maxBytes / 2 ** 20)} MB` : `${maxBytes} bytes`;
    throw new InputError("too-large", { file: file.name }, `${OVER_BUDGET} of ${limit}. Score fewer parts at a time.`);
  };
  return (file) => {
    let paid = file.size ?? 0;
    let furthest = 0;
    charge(file, paid);
    return {
      ...file,
      async *open(borrow) {
        let position = 0;
        for await (const chunk of file.open(borrow)) {
          position += chunk.length;
          const owed = Math.max(position - paid, 0);
          paid += owed;
          charge(file, owed);
          read += Math.max(position - furthest, 0);
          furthest = Math.max(furthest, position);
          onProgress?.(read);
          yield chunk;
        }
      },
    };
  };
}
