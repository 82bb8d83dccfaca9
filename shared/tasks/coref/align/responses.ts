import type { PredictionFile } from "../../../inputs/pairing.js";
import type { Document } from "../model/document.js";
import type { WrittenDocument } from "../model/written.js";

export type ReadPredictions = PredictionFile & { documents: WrittenDocument[]; valid: boolean };

/** A gold document, with its response as that was written. It is `guessed` if neither names nor words paired them. */
export type WrittenPair = { part: string; gold: Document; response?: Response; guessed?: boolean };

/** A predicted document, with the pair that it has joined. */
export type Response = { source: ReadPredictions; document: WrittenDocument; pair?: WrittenPair };

export function indexBy<T>(items: T[], keysOf: (item: T) => string[]): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      const found = index.get(key);
      if (found) found.push(item);
      else index.set(key, [item]);
    }
  }
  return index;
}

export function join(response: Response, pair: WrittenPair): void {
  response.pair = pair;
  pair.response = response;
}
