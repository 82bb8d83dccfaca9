import type { InputFile } from "../../../text/input-file.js";
import { SAMPLE_SIZE } from "../../../text/sample-size.js";
import { type HeadRow, scanLines, untilLongLine } from "../../../text/scanner.js";
import { tableIn } from "../../../text/table-rows.js";

/** Long rows end the sample early. */
const MAX_CHARACTERS = 2 ** 16;
const MAX_COMMENT_CHARACTERS = 8_000_000;

/** `text` is trimmed, and `raw` is not. */
export type SampleRow = HeadRow & { raw: string };

/** A file's first lines that are not blank. `rows` are those that are neither comments nor `-DOCSTART-`. A plan may put `file` in memory. */
export type Sample = { file: InputFile; lines: SampleRow[]; rows: SampleRow[] };

export const tableOf = ({ lines }: Sample): ReturnType<typeof tableIn> => tableIn(lines.map(({ raw }) => raw));

/** Whether the rows end in tags, of which those outside entities are typed as a zero. */
export function hasZeroForO({ rows }: Sample): boolean {
  const endsInZero = (text: string): boolean => /[ \t]0$/.test(text);
  const others = rows.some(({ text }) => endsInZero(text)) ? rows.filter(({ text }) => !endsInZero(text)) : [];
  return others.length > 0 && others.every(({ text }) => /[ \t][BIMES]-\S+$/.test(text));
}

export async function takeSample(file: InputFile): Promise<Sample> {
  const sample: Sample = { file, lines: [], rows: [] };
  let [size, skipped] = [0, 0];
  await scanLines(untilLongLine(file), (line) => {
    if (line.count === 0) return true;
    const text = line.text();
    const isTrimmed = line.bounds[0] === line.start && line.bounds[2 * line.count - 1] === line.end;
    const row = {
      number: line.number,
      text,
      raw: isTrimmed ? text : line.bytes.toString("utf8", line.start, line.end),
    };
    const isRow = !/^"?(#|-DOCSTART-)/.test(text);
    if (isRow) sample.rows.push(row);
    if (isRow || skipped < MAX_CHARACTERS) sample.lines.push(row);
    if (isRow) size += text.length;
    else skipped += text.length;
    return sample.rows.length < SAMPLE_SIZE && size < MAX_CHARACTERS && skipped < MAX_COMMENT_CHARACTERS;
  });
  return sample;
}
