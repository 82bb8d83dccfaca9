import type { Spans } from "../../../spans/spans.js";
import type { Unit } from "../../../spans/unit.js";
import { LEFT_OUT } from "../labels.js";
import type { Aligned } from "./aligned.js";

/**
 * Adds predicted spans that lie in no one unit of the gold to the unit in hand. Each gets a place of its own past
 * everything there, where it can match nothing.
 */
export function addStrays({ gold, predicted }: Aligned, unit: Unit, strays: Spans): void {
  const ends = [unit.tokens?.length ?? 0, unit.text?.length ?? 0, ...gold.openEdges(), ...predicted.openEdges()];
  let place = ends.reduce((last, end) => Math.max(last, end)) + 1;
  for (let span = 0; span < strays.length; span++) {
    if (strays.label[span] === LEFT_OUT) continue;
    predicted.set("pieces", predicted.addFrom(strays, span, place, ++place), undefined);
  }
}

/** Adds a unit's spans to `strays`, each once. */
export function takeAsStrays({ spans, first, last }: Unit, strays: Spans): void {
  const seen = new Set<string>();
  for (let span = first; span < last; span++) {
    const where = spans.hasOffsets(span) ? spans.piecesOf(span) : span;
    const key = `${spans.label[span]} ${where}`;
    if (!seen.has(key)) strays.addFrom(spans, span);
    seen.add(key);
  }
}
