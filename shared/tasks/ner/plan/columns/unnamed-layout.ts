import { InputError, quote } from "../../../../text/problems.js";
import { isBareLabel, isMisspeltTag, isModelSymbol, isTag, isTagId } from "../../tags/tags.js";
import { tokenColumn } from "../column-names.js";
import type { PlanContext, Rule } from "../plan.js";
import { commonest, most, nearlyAll } from "../thresholds.js";
import { type Choice, chooseTags } from "./choice.js";
import { type ColumnPlan, describeColumns, type Frame, optionFor } from "./layout.js";
import { isLayered } from "./table.js";
import { askedColumns, columnOf, type Grid, tagColumns } from "./tag-columns.js";

/** `tagged` are the columns whose cells are mostly tags. */
type Input = Choice & { grid: Grid; width: number; context: PlanContext };

function numbered(option: string | undefined, width: number): number[] {
  const columns = askedColumns(option, () => -1);
  return columns[0] < width ? columns : [];
}

/** The last of the columns after all those of tags for which `test` holds. Passing over it could take the gold for the predictions. */
function lastAfterTags(
  { width, tagged }: Input,
  test: (at: number, lastTags: number) => boolean,
): number[] | undefined {
  const last = tagged.at(-1) ?? width - 1;
  for (let at = width - 1; at > last; at--) if (test(at, last)) return [at];
  return undefined;
}

const TAG_RULES: Rule<Input, number[]>[] = [
  {
    name: "blind",
    reason: "the file has _ for each tag, or nothing but its tokens",
    apply: (input) => (isBlind(input) ? [] : undefined),
  },
  {
    name: "broken-tags",
    reason: "most cells of a later column are meant as tags",
    apply: (input) =>
      lastAfterTags(input, (at) =>
        most(columnOf(input.grid, at), (cell) => cell === "O" || isMisspeltTag(cell) || isModelSymbol(cell)),
      ),
  },
  {
    name: "tag-ids",
    reason: "a later column has numbers that go with the tags",
    apply: (input) =>
      input.context.side === "gold"
        ? undefined
        : lastAfterTags(input, (at, tags) => holdsIdsLike(input.grid, at, tags)),
  },
  {
    name: "last-tags",
    reason: "it is the last column whose cells are mostly tags",
    apply: ({ tagged, width }) => [tagged.at(-1) ?? width - 1],
  },
];

/** The plan for rows without column names. */
export function planUnnamed(frame: Frame, width: number, rows: string[][], context: PlanContext): ColumnPlan {
  const { side, settings } = context;
  const grid = { rows, settings };
  const tagged = tagColumns(grid);
  const asked = askedOf(frame, grid, width, tagged, context);
  const find = (option: string | undefined): number[] => numbered(option, width);
  const tags = chooseTags({ frame, grid, width, tagged, asked, find, context }, TAG_RULES, context);
  const isSettled = settings.merged === true || asked.length > 0;
  const token = findToken(grid, width, [...tagged, ...tags]);
  // With a list of tags, the rows' own numbers can pass for ids.
  const others = tagged.filter((at) => !tags.includes(at) && !(at < token && columnOf(grid, at).every(isTagId)));
  const unread = isSettled ? undefined : findUnread(grid, width, tags[0], others);
  if (token >= 0 && tags.length > 0) refuseUnknownHeader(frame, grid, token, tags[0]);
  return {
    layout: {
      ...frame,
      width,
      token,
      tags,
      layered: isLayered(settings) && asked.length > 0,
      link: tags.length > 0 ? askedLink(frame, width, [token, ...tagged, ...tags], context) : -1,
      otherTags: side === "gold" && !isSettled && tags.length > 0 ? others : undefined,
      breaks: [],
      blanksEnd: true,
      indexed: false,
      firstTags: [...new Set(columnOf(grid, tags[0]))],
    },
    hasChosen: asked.length > 0,
    lacking: asked.filter((at) => at >= width).map((at) => String(at + 1)),
    columns: { token, tags: tagged },
    read: optionFor(tags),
    unread: unread === undefined ? undefined : optionFor([unread]),
  };
}

/** Without names, only the option shows the links. */
function askedLink({ file, widthLine }: Frame, width: number, taken: number[], { settings }: PlanContext): number {
  const [link] = askedColumns(settings.linkColumn, () => -1);
  if (link === undefined) return -1;
  if (link < width && !taken.includes(link)) return link;
  const message = `column ${link + 1} cannot hold this file's links. Give both files their links in that column, or a row of names with "link" above them.`;
  throw new InputError("no-column", { file, line: widthLine }, message);
}

/** The gold's numbers serve the predictions only if their columns are laid out alike, or they have just one of tags. */
function askedOf(
  { file, widthLine }: Frame,
  grid: Grid,
  width: number,
  tagged: number[],
  { side, settings, gold }: PlanContext,
): number[] {
  const asked = numbered(settings.tagColumn, width);
  const isForGold =
    side !== "gold" && settings.predColumn === undefined && !settings.merged && gold?.hasChosen === true;
  const wanted = askedColumns(settings.tagColumn, () => -1);
  if (!isForGold || wanted.length === 0 || tagged.length === 0) return asked;
  const token = findToken(grid, width, tagged);
  const isAlike =
    asked.length > 0 &&
    token === (gold.columns?.token ?? token) &&
    tagged.every((at) => asked.includes(at) || gold.columns?.tags.includes(at));
  if (isAlike) return asked;
  if (tagged.length === 1) return [];
  const message = `${describeColumns(tagged)} hold tags, and are not laid out as the gold's, so its numbers do not say which to read.`;
  const choices = new Set(
    [tagged.slice(-wanted.length), tagged.slice(0, wanted.length)].map((columns) => optionFor(columns)),
  );
  const fixes = [...choices].map((predColumn) => ({ label: `Read ${predColumn} here`, options: { predColumn } }));
  throw new InputError("no-column", { file, line: widthLine }, message, { fixes });
}

function isBlind({ grid, width, tagged }: Input): boolean {
  if (tagged.length > 0) return false;
  const last = columnOf(grid, width - 1);
  return (
    last.every((cell) => cell === "_") ||
    (width === 1 && most(last, (cell) => !(isTag(cell) || isTagId(cell) || /^[A-Z]{2}|^o$/.test(cell))))
  );
}

/** Whether a column of numbers has one value where the tags are O and others elsewhere, as the ids of tags have. */
function holdsIdsLike(grid: Grid, at: number, tags: number): boolean {
  const [outside, inside] = [true, false].map((isOutside) =>
    grid.rows.filter((row) => (row[tags] === "O") === isOutside).map((row) => row[at]),
  );
  const usual = commonest(outside);
  const isUsual = (cell: string): boolean => cell === usual;
  return (
    inside.length > 0 && nearlyAll(outside, isUsual) && !most(inside, isUsual) && columnOf(grid, at).every(isTagId)
  );
}

/** The first column that is neither tags nor the row's number. */
function findToken(grid: Grid, width: number, tags: number[]): number {
  const free = Array.from({ length: width }, (_, at) => at).filter((at) => !tags.includes(at));
  const isNumbering = (at: number): boolean =>
    grid.rows.length > 1 && columnOf(grid, at).every((cell) => /^\d+([-.]\d+)?$/.test(cell));
  return (
    free.find((at) => !isNumbering(at) && columnOf(grid, at).some((cell) => cell !== "_" && cell !== "")) ??
    free[0] ??
    -1
  );
}

/** A column that could hold the predictions. CoNLL-2003's chunk tags cannot, since their labels are others. */
function findUnread(grid: Grid, width: number, tags: number | undefined, others: number[]): number | undefined {
  if (tags === undefined) return undefined;
  const own = new Set(columnOf(grid, tags));
  const isAllOutside = own.size === 1 && own.has("O");
  const isAlike = (at: number): boolean => {
    const marked = columnOf(grid, at).filter((cell) => cell !== "O");
    return marked.length === 0 || isAllOutside || marked.some((cell) => isTagId(cell) || own.has(cell));
  };
  const endsInZeros = tags < width - 1 && most(columnOf(grid, width - 1), (cell) => cell === "0");
  return others.findLast(isAlike) ?? (endsInZeros ? width - 1 : undefined);
}

/** Above IO tags, `word class` would pass for a token of the label "class". */
function refuseUnknownHeader({ file, widthLine }: Frame, grid: Grid, token: number, tags: number): void {
  const [name, ...below] = columnOf(grid, tags);
  if (tokenColumn([grid.rows[0][token] ?? ""]) < 0 || !isBareLabel(name) || below.includes(name)) return;
  const message = `this looks like a row of column names, but ${quote(name)} is no usual name for tags.`;
  throw new InputError("bad-first-row", { file, line: widthLine }, message, {
    fixes: [{ label: "Name the column", options: { tagColumn: name } }],
  });
}
