import { tagValue } from "../../shared/service/client/tag-value.js";
import type { Tags } from "../../shared/service/schema.js";

/** The tags that have fields of their own, with their labels. */
export const USUAL = { group: "Group", seed: "Seed", step: "Step" };

/** A saved or usual tag goes by its name, and one that the user has added by a number. */
export type RowId = string | number;
export type Row = { key: string; text: string };

/** Only the rows that the user has changed. The others follow the saved tags, whenever those arrive. */
export type TagEdits = ReadonlyMap<RowId, Row | "removed">;

const savedRow = (saved: Tags, key: string): Row => ({
  key,
  text: Object.hasOwn(saved, key) ? String(saved[key]) : "",
});

/** The usual tags first. */
export function rowsOf(saved: Tags, edits: TagEdits): (Row & { id: RowId })[] {
  const ids = new Set([...Object.keys(USUAL), ...Object.keys(saved), ...edits.keys()]);
  return [...ids].flatMap((id) => {
    const row = edits.get(id) ?? savedRow(saved, String(id));
    return row === "removed" ? [] : [{ ...row, id }];
  });
}

/** A row that is back at its saved value is no edit. */
export function withEdit(saved: Tags, edits: TagEdits, id: RowId, row: Row | "removed"): TagEdits {
  const changed = new Map(edits).set(id, row);
  if (row !== "removed" && id === row.key && row.text === savedRow(saved, row.key).text) changed.delete(id);
  return changed;
}

/** The edits as a merge patch, if there are any. */
export function tagsPatch(saved: Tags, edits: TagEdits): Record<string, Tags[string] | null> | undefined {
  const filled = rowsOf(saved, edits)
    .map(({ id, key, text }) => ({ id, key: key.trim(), text: text.trim() }))
    .filter(({ text }) => text !== "");
  if (filled.some(({ key }) => key === "")) throw new Error("Give each tag a name.");
  const twice = filled.find(({ key }, at) => filled.findIndex((other) => other.key === key) !== at);
  if (twice) throw new Error(`There are two tags named ${twice.key}.`);
  const entries = [
    ...[...edits.keys()].flatMap((id) => (typeof id === "string" ? [[id, null]] : [])),
    ...filled.filter(({ id }) => edits.has(id)).map(({ key, text }) => [key, tagValue(key, text)]),
  ];
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
