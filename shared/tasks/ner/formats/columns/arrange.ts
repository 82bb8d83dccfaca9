import { Cells, hasSingleTabs } from "../../../../text/cells.js";
import { FieldCache } from "../../../../text/field-cache.js";
import type { Line } from "../../../../text/line.js";
import type { Layout } from "../../plan/columns/layout.js";
import { isTag, isTagId, isTagList } from "../../tags/tags.js";

/** An indented token that lacks its tag, such as "e-mail", must not pass for the tag of a blank token. */
const SURELY_TAG = /^[A-Z](-|[A-Z]*$)/;

/** Gives a line as one cell for each column, or `undefined` if it has too few or too many. */
export type Arrange = (line: Line) => Line | undefined;

export function arranger({ tabs, width, names, token, tags, layered, link, breaks }: Layout): Arrange {
  const cells = new Cells();
  const [firstTags = width - 1] = tags;
  // Below column names, a cell too many could belong to any column, unless the tags end the row.
  const tokenTakesExtra = names === undefined || (firstTags === width - 1 && link < 0);
  // A row whose tag is set apart by a space, among rows with tabs.
  const holdsTwoFields = new FieldCache(
    (text) => text.includes(" ") && (!isTag(text) || isTagList(text)) && text.split(" ").some(isTag),
  );

  const giveExtraToToken = (): Line => {
    const extra = cells.count - width;
    return token < 0 ? cells.remove(0, extra) : cells.join(token, extra);
  };

  const atWhiteSpace: Arrange = (line) => {
    if (line.count === width || (layered && line.count > firstTags)) return line;
    // A sentence's name with a space in it would pass its second word on to the token.
    if (line.count > width && tokenTakesExtra && breaks.every((at) => isTagId(line.field(at)))) {
      cells.takeFields(line);
      return giveExtraToToken();
    }
    const hasBlankToken = token === 0 && line.count === width - 1 && line.bounds[0] > line.start && firstTags > 0;
    if (hasBlankToken && SURELY_TAG.test(line.field(firstTags - 1))) return cells.takeFields(line).indent();
    return names !== undefined && cells.splitAtTabs(line).trimEnd(width).count === width ? cells : undefined;
  };

  const atTabs: Arrange = (line) => {
    if (line.count === width && hasSingleTabs(line)) return line;
    const { count } = cells.splitAtTabs(line).trimEnd(width);
    if (count === width || (layered && count > firstTags)) {
      return cells.width(firstTags) > 1 && holdsTwoFields.get(cells, firstTags) ? atWhiteSpace(line) : cells;
    }
    const isPadded = line.count === width && breaks.length === 0;
    return count > width && tokenTakesExtra && !isPadded ? giveExtraToToken() : atWhiteSpace(line);
  };

  return tabs ? atTabs : atWhiteSpace;
}
