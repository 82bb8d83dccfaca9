import { createHash } from "node:crypto";
import type { InputFile } from "../text/input-file.js";

export type HashedFile = InputFile & { digest: () => Promise<string> };
export type HashedPart = { part: string; file: HashedFile };

/** Hashes a file while it is being read, so that the signature is of the very bytes that were scored. */
export function hashed(file: InputFile): HashedFile {
  let digest: string | undefined;
  let readings = 0;
  async function* read(mayHash: boolean, borrow?: boolean): AsyncGenerator<Uint8Array> {
    const hash = mayHash && digest === undefined ? createHash("sha256") : undefined;
    readings++;
    try {
      for await (const chunk of file.open(borrow)) {
        yield chunk;
        hash?.update(chunk);
      }
    } finally {
      readings--;
    }
    digest ??= hash?.digest("hex");
  }
  return {
    ...file,
    // A look ahead, while another reading is under way, leaves the hash to that one.
    open: (borrow) => read(readings === 0, borrow),
    digest: async () => {
      if (digest === undefined) for await (const _ of read(true, true));
      return String(digest);
    },
  };
}

export const sha256 = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");

export function shortHash(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(0, 16);
}

/** The same for the same entries in any order. */
export function sortedHash(entries: Iterable<unknown> | undefined): string | undefined {
  return entries && shortHash([...entries].map((entry) => JSON.stringify(entry)).sort());
}

/**
 * A lone file's name moves no score, so it is left out, and its hash is the start of what `sha256sum` prints.
 * `known` holds the digests of parts that another thread has read.
 */
export async function filesHash(parts: HashedPart[], known?: Map<string, string>): Promise<string> {
  const digests: [part: string, digest: string][] = [];
  for (const { part, file } of parts) digests.push([part, known?.get(part) ?? (await file.digest())]);
  return digests.length === 1 ? digests[0][1].slice(0, 16) : shortHash(digests);
}
