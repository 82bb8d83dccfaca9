import { InputError } from "../../../text/problems.js";
import { Labels } from "../labels.js";
import { Reading } from "../reading.js";

const MIN_UNITS = 50_000;
/** Real sentences take more, even gzipped and without their words. */
const BYTES_OF_A_UNIT = 3;

/** Whether a file packs its sentences so tightly that it may hold far more than the limit. */
export const isPackedTightly = ({ planned: { file }, out: { summary } }: Reading): boolean =>
  summary.units > Math.max(MIN_UNITS, (file.size ?? Number.POSITIVE_INFINITY) / BYTES_OF_A_UNIT);

/** Throws `InputError` if the file is past a limit. Reading it alone shows that several times sooner than scoring it. */
export async function refuseTooLarge({ planned }: Reading): Promise<void> {
  const reading = new Reading(planned, { labels: new Labels(planned.settings), allowBlind: true });
  for (let batch = await reading.next(); batch !== undefined; batch = await reading.next()) reading.recycle(batch);
  const found = reading.problems.list().find(({ code }) => code === "too-large");
  if (found) throw new InputError(found.code, { file: found.file, line: found.line }, found.message);
}
