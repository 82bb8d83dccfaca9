import type { Mark } from "../../../statistics/schema.js";
import type { Collector, JudgedUnit, UnitError } from "../../judged.js";
import { reversed } from "../match/mentions.js";
import { pairsOf } from "../model/document.js";
import { SHAPES } from "../model/indexed.js";
import { placeOf } from "../model/tokens.js";
import { shownWord } from "./examples.js";
import type { JudgedDocument } from "./judged-document.js";

/** `firstItem` is the number of the document's first gold mention in its part. */
function errorsOf({ gold, predicted, correct, near }: JudgedDocument, firstItem: number): UnitError[] {
  const errors: { start: number; error: UnitError }[] = [];
  const add = (kind: string, keys: number[], responses: number[], item?: number): void => {
    const [side, mention] = keys.length > 0 ? [gold, keys[0]] : [predicted, responses[0]];
    const [start] = side.mentions[mention].pieces;
    const { line } = placeOf(gold, start);
    errors.push({
      start,
      error: { kind, shape: SHAPES[side.shapes[mention]], line, gold: keys, predicted: responses, item },
    });
  };
  const found = (positions: number[]): number[] => positions.filter((position) => position >= 0);

  gold.antecedents.forEach((before, key) => {
    const response = correct[key];
    if (response < 0) add(near[key] < 0 ? "missed" : "near-miss", [key], found([near[key]]), firstItem + key);
    else if (before >= 0 && predicted.mentions[correct[before]]?.chain !== predicted.mentions[response].chain) {
      add("missed-link", [key, before], found([response, correct[before]]), firstItem + key);
    }
  });
  const [keys, nearKeys] = [correct, near].map((matches) => reversed(matches, predicted));
  predicted.antecedents.forEach((before, response) => {
    const [key, keyBefore = -1] = [keys[response], keys[before]];
    if (nearKeys[response] < 0) add("spurious", [], [response]);
    else if (key >= 0 && keyBefore >= 0 && gold.mentions[key].chain !== gold.mentions[keyBefore].chain) {
      add("wrong-link", [key, keyBefore], [response, before]);
    }
  });
  return errors.sort((a, b) => a.start - b.start).map(({ error }) => error);
}

function unitOf(scored: JudgedDocument, firstItem: number): JudgedUnit {
  const [gold, predicted] = [scored.gold, scored.predicted].map(({ mentions, chains }) =>
    mentions.map(
      ({ pieces, chain, head }): Mark => ({
        pieces: pairsOf(pieces).map(([start, end]) => [start, end + 1]),
        label: chains[chain],
        ...(head !== undefined && { head }),
      }),
    ),
  );
  const text = scored.gold.tokens ?? scored.predicted.tokens;
  const length =
    text?.count ??
    [...gold, ...predicted].reduce((last, { pieces }) => Math.max(last, pieces[pieces.length - 1][1]), 0);
  return {
    part: scored.part,
    where: scored.gold.name,
    slices: [],
    tokens: Array.from({ length }, (_, at) => shownWord(text, at)),
    sentences: text?.sentences.length ? [...text.sentences] : [0],
    partners: [...scored.near],
    gold,
    predicted,
    errors: errorsOf(scored, firstItem),
  };
}

/** `parts` has the documents of each part, in the order of its evidence. */
export function listDocuments(parts: Iterable<JudgedDocument[]>, collector: Collector): void {
  for (const documents of parts) {
    let items = 0;
    for (const scored of documents) {
      collector.add(unitOf(scored, items));
      items += scored.gold.mentions.length;
    }
  }
  collector.keep();
}
