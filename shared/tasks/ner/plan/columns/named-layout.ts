import type { Side } from "../../../scorer.js";
import { isTagId } from "../../tags/tags.js";
import { isDecisive, linkColumn, namedColumn, tokenColumn, unreadColumn } from "../column-names.js";
import { tokenRivals } from "../own-field.js";
import type { PlanContext, Rule } from "../plan.js";
import { sideInName } from "../sounds.js";
import { type Choice, chooseTags } from "./choice.js";
import { namedBreaks, namedTags } from "./header.js";
import { type ColumnPlan, type Frame, optionFor } from "./layout.js";
import { hasWidth, isLayered } from "./table.js";
import { askedColumns, columnOf, tagColumns } from "./tag-columns.js";

/** In JSON such a word may be anything, but above tags it names the predictions. */
const SYSTEM = /^(sys(tem)?|model|output)(?![a-z])/i;

/** The plan for the rows below a row of column names. `blanksEnd` is given the column that names the sentences. */
export function planNamed(
  frame: Frame,
  header: string[],
  rows: string[][],
  blanksEnd: (column?: number) => boolean,
  context: PlanContext,
): ColumnPlan {
  const { side, settings } = context;
  // pandas writes an index column that has no name.
  const lacksName =
    rows.length > 0 && rows.every((row) => (row.length === 1 || !hasWidth(row, header.length)) && isTagId(row[0]));
  const names = lacksName && rows.some((row) => row.length > header.length) ? ["", ...header] : header;
  const grid = { rows: rows.filter((row) => hasWidth(row, names.length)), settings };
  const token = tokenColumn(names);
  const breaks = namedBreaks(names);
  const tagged = tagColumns(grid).filter((at) => at !== token && names[at] !== "" && !breaks.includes(at));
  const find = (option: string | undefined): number[] =>
    askedColumns(option, (name) => namedColumn(names, name)).filter((at) => at < names.length);
  // Numbers are the gold's, and serve predictions only if those are laid out alike.
  const isForGold = side !== "gold" && settings.predColumn === undefined && /^[\d, ]+$/.test(settings.tagColumn ?? "");
  const asked =
    isForGold && String([token, tagged]) !== String([context.gold?.columns?.token, context.gold?.columns?.tags])
      ? []
      : find(settings.tagColumn);
  const [gold, predicted] = [namedTags(names, "gold"), namedTags(names, "predictions")];
  const own = side === "gold" ? gold : predicted;

  const rules: Rule<Choice, number[]>[] = [
    {
      name: "column-name",
      reason: "its name is a usual one for this side's tags",
      apply: () => (own >= 0 ? [own] : undefined),
    },
    { name: "last-tags", reason: "it is the last column whose cells are mostly tags", apply: () => tagged.slice(-1) },
  ];
  const link = linkColumn(names, side, settings.linkColumn);
  // In a file that is given alone, a name that serves either side is the gold's unless its column is the last.
  const isOf = (at: number, owner: Side): boolean => at >= 0 && sideInName(names[at]) === owner;
  const isGold =
    isOf(gold, "gold") || (gold >= 0 && !isOf(gold, "predictions") && (gold !== predicted || gold !== tagged.at(-1)));
  const named = {
    gold: isGold ? [gold] : [],
    predictions: isOf(predicted, "predictions") ? [predicted] : tagged.filter((at) => SYSTEM.test(names[at])),
  };
  const tags = chooseTags({ frame, tagged, asked, find, named }, rules, context);

  const isSettled = settings.merged === true || asked.length > 0 || isDecisive(names[tags[0]] ?? "", side);
  const couldBeMeant = (at: number): boolean =>
    at !== tags[0] && !isDecisive(names[at], side === "gold" ? "predictions" : "gold");
  const isBlind = tags.length === 1 && grid.rows.length > 0 && columnOf(grid, tags[0]).every((cell) => cell === "_");
  const layers =
    isLayered(settings) && find(settings.tagColumn).length > 0 ? (settings.tagColumn ?? "").split(",") : [];
  return {
    layout: {
      ...frame,
      width: names.length,
      names,
      token,
      tags: isBlind ? [] : tags,
      layered: isLayered(settings) && asked.length > 0,
      link,
      otherTags: isSettled || isBlind ? undefined : tagged.filter(couldBeMeant),
      breaks,
      blanksEnd: blanksEnd(breaks[0]),
      indexed: names[0] === "",
      firstTags: [...new Set(columnOf(grid, tags[0]))],
    },
    names,
    rivals: tokenRivals(
      new Map(names.flatMap((name, at) => (at === token ? [] : [[name, columnOf(grid, at)]]))),
      names[link],
      context,
    ),
    hasChosen: asked.length > 0 || (isForGold && tagged.length === 1),
    lacking:
      namedColumn(names, settings.tagColumn) >= 0
        ? []
        : layers.map((layer) => layer.trim()).filter((layer) => find(layer).length === 0),
    columns: { token, tags: tagged },
    read: optionFor(tags, names),
    unread: settings.merged
      ? undefined
      : unreadColumn(names, names[tags[0]], (at) => tagged.includes(at) && !tags.includes(at)),
  };
}
