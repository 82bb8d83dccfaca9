import type { InputFile } from "../text/input-file.js";
import { InputError } from "../text/problems.js";
import { joinBratFolders } from "./documents.js";
import { firstBytes, unpack } from "./gzip.js";
import { headKeeper } from "./heads.js";
import { joinKnowtatorTexts, withinCraft } from "./knowtator.js";

export const MAX_FILES = 10_000;
const MAX_ZIP_DEPTH = 3;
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

/** The files that hold data, in name order: zips opened, gzip unpacked, brat folders joined, and the rest passed over. */
export async function expand(files: readonly InputFile[], depth = 0): Promise<InputFile[]> {
  // A file that is given on its own is meant, whatever its name.
  const kept = depth === 0 && files.length === 1 ? files : withinCraft(files).filter(({ name }) => !isPassedOver(name));
  const expanded: InputFile[] = [];
  for (const file of kept.map(headKeeper())) {
    // A file on its own may have come without its name, from a pipe or a form.
    const isZip = /\.zip(\.gz)?$/i.test(file.name) || (depth === 0 && kept.length === 1 && (await startsAsZip(file)));
    if (isZip && depth < MAX_ZIP_DEPTH) {
      const { zipEntries } = await import("./zip.js");
      const zip = (await startsAsZip(file)) ? file : unpack(file);
      expanded.push(...(await expand(await zipEntries(zip, MAX_FILES), depth + 1)));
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
  return inOrder(depth === 0 ? await joinBratFolders(await joinKnowtatorTexts(inOrder(expanded))) : expanded);
}

async function startsAsZip(file: InputFile): Promise<boolean> {
  const chunks = file.open()[Symbol.asyncIterator]();
  try {
    return Buffer.from((await firstBytes(chunks, 4)).subarray(0, 4)).toString("hex") === "504b0304";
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
