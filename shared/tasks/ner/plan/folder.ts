import { Problems } from "../../../text/problems.js";
import { type Sample, takeSample } from "./sample.js";
import { most } from "./thresholds.js";

const TAG_OR_BLANK = /(^|[\s,;])(O|[BI]-\S+|_)($|[\s,;])/;

/**
 * For a plain text: the format of the first file in its folder that is none, if that format may be plain.
 * `shownBy` gives the format that a sample has a sign of.
 */
export async function formatOfFolder<Format extends { mayBePlain?: true }>(
  sample: Sample,
  shownBy: (sample: Sample) => Format | undefined,
): Promise<Format | undefined> {
  const hasTags = ({ rows }: Sample): boolean => most(rows, ({ text }) => TAG_OR_BLANK.test(text));
  const { siblings = [] } = sample.file;
  if (siblings.length < 2 || hasTags(sample)) return undefined;
  for (const sibling of siblings) {
    const other = await new Problems().attempt(() => takeSample(sibling));
    const format = other && shownBy(other);
    if (format || (other && hasTags(other))) return format?.mayBePlain && format;
  }
  return undefined;
}
