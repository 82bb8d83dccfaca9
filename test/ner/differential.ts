import fc from "fast-check";
import { vi } from "vitest";
import { StretchReader } from "../../shared/kernels/stretches.js";
import { Unit } from "../../shared/spans/unit.js";
import { Labels } from "../../shared/tasks/ner/labels.js";
import { planFile, Reading } from "../../shared/tasks/ner/reading.js";
import { Problems } from "../../shared/text/problems.js";

export const often = (usual, odd) => fc.oneof({ weight: 12, arbitrary: usual }, { weight: 1, arbitrary: odd });
export const anyOf = (...values) => fc.constantFrom(...values);

/** Does some work with the general readers alone. */
export async function withoutKernels(work) {
  const create = vi.spyOn(StretchReader, "create").mockReturnValue(undefined);
  try {
    return await work();
  } finally {
    create.mockRestore();
  }
}

/** A file that spoils each borrowed chunk when the next is asked for. */
export function lendingFile(name, bytes, chunkBytes) {
  async function* open(borrow) {
    for (let at = 0; at < bytes.length; at += chunkBytes) {
      const chunk = new Uint8Array(bytes.subarray(at, at + chunkBytes));
      yield chunk;
      if (borrow) chunk.fill(0x3f);
    }
  }
  return { name, open };
}

/** Everything that a format's reader gives for these bytes, with a line for each sentence. */
export async function everythingRead(format, bytes, chunkBytes, side, settings) {
  const [labels, problems] = [new Labels(settings), new Problems()];
  const file = lendingFile("f", bytes, chunkBytes);
  const planned = await problems.attempt(() =>
    planFile(file, side, { ...settings, goldFormat: format, predFormat: format }),
  );
  if (planned === undefined) return JSON.stringify(problems.log);
  const reading = new Reading(planned, { labels });
  const sentences = [];
  for (let batch = await reading.next(); batch; batch = await reading.next()) {
    for (let at = 0; at < batch.size; at++) {
      const unit = new Unit("f").moveTo(batch, at);
      const { length, id, attributes, text, tokens, notes, spans, first, last } = unit;
      const lines = Array.from({ length: Math.max(length, 1) }, (_, token) => unit.lineOf(token));
      const { link = [], confidence = [] } = spans.extras;
      const texts = Array.from({ length: last }, (_, span) => (span < first ? undefined : spans.texts.get(span)));
      const columns = [spans.start, spans.end, spans.label, link, texts, confidence].map((column) =>
        Array.from({ length: last - first }, (_, span) => column[first + span]),
      );
      sentences.push([
        length,
        tokens?.tokenList(),
        id,
        text?.toString(),
        attributes,
        notes?.documentStarts,
        lines,
        columns,
      ]);
    }
  }
  return [...sentences, reading.plan, labels.names, reading.problems.log]
    .map((part) => JSON.stringify(part))
    .join("\n");
}
