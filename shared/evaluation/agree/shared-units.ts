import { TextMap } from "../../spans/text-map.js";
import type { Mark } from "../../statistics/schema.js";
import { inTextOrder, moved, startOf } from "../../tasks/review/marks.js";
import type { Annotations } from "./annotators.js";
import { type HeldUnit, type Work, wordsRank } from "./pairing.js";

/** A unit, on the text of the first annotator who has it. `marks` has a list for each annotator who does, in text order. */
export type SharedUnit = HeldUnit & { marks: (Mark[] | undefined)[]; documents: unknown[] };

/** Further than any text is long. */
const FAR = 2 ** 30;

/** The numbers of the units that two annotators or more have. */
export const sharedNumbers = ({ works, size }: Annotations): Int32Array =>
  Int32Array.from({ length: size }, (_, number) => number).filter(
    (number) => works.filter((work) => work.unitAt(number)).length > 1,
  );

/** Whether any of an annotator's spans has this label. */
export const usesLabel = ({ parts }: Work, label?: string): boolean =>
  parts.some(
    ({ corpus: { spans, labels } }) =>
      label !== undefined && spans.label.subarray(0, spans.length).includes(labels.indexOf(label)),
  );

/** Gives labels that differ only in case the first one's spelling. `own` are all the labels of the file. */
function respeller(): (label: string, own: string[]) => string {
  const spellings = new Map<string, string>();
  return (label, own) => {
    const key = label.toLowerCase();
    const spelling = spellings.get(key) ?? label;
    spellings.set(key, spelling);
    // An annotator who has both spellings means two classes.
    return own.includes(spelling) ? label : spelling;
  };
}

/** Makes a unit when it is asked for, so that the marks of all units are never held at once. */
export function unitMaker({ works, first }: Annotations, exactLabels: boolean): (number: number) => SharedUnit {
  const respelt = respeller();
  const map = new TextMap();
  const rankOf = ({ corpus, unit }: HeldUnit): number => wordsRank(corpus, unit);
  return (number) => {
    const all = works.map((work) => work.unitAt(number));
    const holder = [all[first], ...all]
      .filter((own) => own !== undefined)
      .reduce((best, own) => (rankOf(best) < 2 && rankOf(own) > rankOf(best) ? own : best));
    const ground = holder.corpus.text(holder.unit);
    const marks = all.map((own, at) => {
      if (own === undefined) return undefined;
      const { corpus, unit } = own;
      const found = corpus.marks(unit);
      if (!exactLabels && !corpus.hasChains) for (const mark of found) mark.label = respelt(mark.label, corpus.labels);
      const text = found.length > 0 ? corpus.text(unit) : undefined;
      if (text === undefined || ground === undefined) return found;
      const isOnGround = text.hasSameBytes(ground) && found.every((mark) => startOf(mark) <= text.length);
      if (isOnGround) return found;
      map.build(text, ground);
      const onGround = (mark: Mark): Mark => {
        // A string that was not found agrees with nothing.
        const shift = startOf(mark) > text.length ? (at + 1) * FAR : 0;
        return moved(mark, (place) => (place > text.length ? place + shift : map.at(place)));
      };
      return found.map(onGround).sort(inTextOrder);
    });
    const { part, corpus, unit } = holder;
    return { part, corpus, unit, marks, documents: works.map((work) => work.documentAt(number)) };
  };
}
