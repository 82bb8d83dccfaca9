import { byBoundaries, Spans } from "../../../spans/spans.js";
import { FieldCache } from "../../../text/field-cache.js";
import type { InputFile } from "../../../text/input-file.js";
import { type Problems, plural } from "../../../text/problems.js";
import { scanLines } from "../../../text/scanner.js";
import { Decoder, TagRow } from "../decode.js";
import { Labels } from "../labels.js";
import { emptyFile } from "../reading.js";
import { reportBadTag } from "../tags/bad-tag.js";
import { NOT_A_TAG, OUTSIDE, type Tag } from "../tags/tag-codes.js";
import { parseTag } from "../tags/tags.js";

const SENTENCE_BREAK = "-X-";

/** conlleval's options `-d`, `-o` and `-r`. */
type MergedOptions = { delimiter?: RegExp; outside: string; raw: boolean };

export type PhraseCounts = { gold: number; predicted: number; correct: number };
export type MergedCounts = { tokens: number; correctTags: number; classes: Map<string, PhraseCounts> };

/** Counts conlleval's input: a row for each token, whose last two fields are its gold and predicted tags. */
export async function countMerged(file: InputFile, options: MergedOptions, problems: Problems): Promise<MergedCounts> {
  const { delimiter, outside, raw } = options;
  const labels = new Labels({});
  const context = { file: file.name, labels, problems };
  const counts: MergedCounts = { tokens: 0, correctTags: 0, classes: new Map() };
  const countsOf = (label: number): PhraseCounts => {
    const name = labels.names[label];
    if (!counts.classes.has(name)) counts.classes.set(name, { gold: 0, predicted: 0, correct: 0 });
    return counts.classes.get(name) as PhraseCounts;
  };
  const sides = [new TagRow(() => 0), new TagRow(() => 0)];
  const [gold, predicted] = [new Spans(), new Spans()];
  const decoder = new Decoder();
  const endSentence = (): void => {
    for (const [side, spans] of [gold, predicted].entries()) {
      spans.truncate(0);
      decoder.decode(sides[side], sides[side].tags.values, "conlleval", "start", spans);
      sides[side].clear();
    }
    for (let p = 0; p < predicted.length; p++) countsOf(predicted.label[p]).predicted++;
    for (let g = 0, p = 0; g < gold.length; g++) {
      while (p < predicted.length - 1 && predicted.start[p] < gold.start[g]) p++;
      const isCorrect =
        p < predicted.length && byBoundaries(gold, g, predicted, p) === 0 && gold.label[g] === predicted.label[p];
      countsOf(gold.label[g]).gold++;
      if (isCorrect) countsOf(gold.label[g]).correct++;
    }
  };

  const tagOf = (text: string): Tag =>
    text === outside || text === "O" ? OUTSIDE : parseTag(raw ? `B-${text}` : text, context);
  const tags = new FieldCache(tagOf);
  let width = 0;

  await scanLines(file, (line) => {
    const cells = delimiter && line.count > 0 ? line.text().split(delimiter) : undefined;
    if (line.count === 0 || (cells ? cells[0] === SENTENCE_BREAK : line.is(0, SENTENCE_BREAK))) return endSentence();
    const count = cells?.length ?? line.count;
    width ||= Math.max(count, 2);
    if (count !== width) {
      const message = `the row has ${plural(count, "field")}, not ${width}. End every row in its gold and predicted tags, and give any other delimiter with -d.`;
      return problems.error("row-width", { file: file.name, line: line.number }, message);
    }
    sides.forEach((side, index) => {
      const at = count - 2 + index;
      const tag = cells ? tagOf(cells[at].trim()) : tags.get(line, at);
      if (tag === NOT_A_TAG) reportBadTag(cells?.[at] ?? line.field(at), line.number, context);
      side.add(tag === NOT_A_TAG ? OUTSIDE : tag);
    });
    counts.tokens++;
    if (sides[0].last() === sides[1].last()) counts.correctTags++;
  });
  endSentence();
  if (width === 0) throw emptyFile(file.name);
  return counts;
}
