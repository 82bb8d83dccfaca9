import type { Batch } from "../../../spans/batch.js";
import { countsCharacters } from "../../../spans/offsets.js";
import type { Mark } from "../../../statistics/schema.js";
import type { InputFile } from "../../../text/input-file.js";
import { InputError, Problems } from "../../../text/problems.js";
import type { Corpus } from "../../review/corpus.js";
import { overlap } from "../../review/marks.js";
import type { Correction, Rewritten } from "../../review/reviewer.js";
import { rawLines, writeChecked } from "../../review/rewrite.js";
import { walkThrough } from "../align/index.js";
import type { Walk } from "../align/walk.js";
import { columns } from "../formats/columns/index.js";
import type { ColumnPlan } from "../plan/columns/layout.js";
import { planFile } from "../reading.js";
import type { NerSettings } from "../settings.js";
import { ColumnEditor, tokenRange } from "./columns.js";
import { editedUnits, hasNesting } from "./edits.js";
import { CorpusWriter, readCorpus } from "./ground.js";
import { RecordWriter } from "./records.js";

const NOT_TOKENS = "the gold marks whole tokens, and this span cuts one or has a gap.";
const OVERLAPS = "it overlaps an entity that stays, and the gold's tags cannot nest.";

/** A column file with only the corrected tags changed. Any other file becomes JSON Lines. */
export async function correctNer(
  file: InputFile,
  corrections: Correction[],
  { settings: given, gold: allFiles }: { settings: NerSettings; gold: InputFile[] },
  problems: Problems,
): Promise<Rewritten> {
  // The file keeps its own labels, and the spans that are left out.
  const settings = { ...given, labelMap: undefined };
  const planned = await planFile(file, "gold", settings);
  const layout = planned.format === columns ? (planned.plan as ColumnPlan).layout : undefined;
  if (planned.format.isSparse) {
    const message =
      "this format lists only entities, so JSON Lines would be read otherwise. Make the corrections by hand.";
    throw new InputError("not-writable", { file: file.name }, message);
  }
  const { walk, visitor } = await walkThrough(planned, undefined, { problems }, (each: Walk) => ({
    spans: new CorpusWriter(each, "gold"),
    records: new RecordWriter(),
    visit(batch: Batch): void {
      this.spans.visit();
      if (layout === undefined) this.records.take(batch, each.aligned);
    },
  }));
  const gold = visitor.spans.corpus;
  const inCharacters = countsCharacters(walk.gold.finder.counting) || (gold.hasWords && !gold.text(0)?.hasTokens);
  const isFlat = layout !== undefined && !layout.layered && !hasNesting(gold);
  const obstacle = (unit: number, added: Mark, kept: Mark[]): string | undefined => {
    const pieces = layout ? [added] : inCharacters ? [] : added.pieces.map((piece) => ({ ...added, pieces: [piece] }));
    if (pieces.some((piece) => !tokenRange(gold, unit, piece))) return NOT_TOKENS;
    return isFlat && kept.some((mark) => overlap(mark, added)) ? OVERLAPS : undefined;
  };
  const skipped = new Map<string, string>();
  const renamed = (label: string): string => given.labelMap?.get(label) ?? label;
  // A class that this part lacks is written as the other parts write it.
  const known = new Set(gold.labels.map(renamed));
  const needsOthers = corrections.some(({ add }) => add.some(({ label }) => !known.has(label)));
  const otherLabels: string[] = [];
  for (const other of needsOthers ? allFiles.filter((each) => each !== file) : [])
    otherLabels.push(...(await readCorpus(other, settings, new Problems())).labels);
  const edited = editedUnits(corrections, { gold, otherLabels, renamed, obstacle, skipped });

  const { tagging } = walk.gold.reading;
  const spelling = { scheme: tagging.scheme(), style: tagging.style, tagList: settings.tagList };
  const editor = layout && new ColumnEditor(await rawLines(file), gold, layout, spelling);
  const { counted } = walk.gold.finder.counting;
  const newOptions = editor
    ? undefined
    : {
        goldFormat: undefined,
        goldOffsets: inCharacters && !gold.hasWords ? counted : undefined,
        tagColumn: undefined,
        predColumn: settings.predColumn ?? settings.tagColumn,
      };
  const bytes = await writeChecked({
    file,
    isInPlace: editor !== undefined,
    old: gold,
    corrections,
    skipped,
    edited,
    write: (units) => editor?.write(units) ?? visitor.records.write(gold, units, inCharacters),
    read: (written, own) => readCorpus(written, { ...settings, ...newOptions }, own),
    isRight: (read, unit, marks = gold.marks(unit)) =>
      spansIn(read, unit, read.marks(unit)) === spansIn(gold, unit, marks),
  });
  return { bytes, newOptions, skipped };
}

const spansIn = (corpus: Corpus, unit: number, marks: Mark[]): string =>
  JSON.stringify([corpus.id(unit), marks.map(({ pieces, label, link }) => `${pieces} ${label} ${link}`).sort()]);
