import { isJsonObject, type JsonObject } from "../text/json-value.js";

/** JSON Merge Patch (RFC 7396). It goes by entries, since a tag or a label may be named `__proto__` or `constructor`. */
export function patched(target: unknown, patch: unknown): unknown {
  if (!isJsonObject(patch)) return patch;
  const entries = new Map(isJsonObject(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) entries.delete(key);
    else entries.set(key, patched(entries.get(key), value));
  }
  return Object.fromEntries(entries);
}

/** A run's tags or a dataset's options as a request gives them: all of them, or a patch, or neither. */
export type Edit = { whole?: unknown; patch?: unknown };

/** The value after the edit, if there is one. Only a patch needs the `stored` one. */
export async function edited({ whole, patch }: Edit, stored: () => Promise<JsonObject>): Promise<unknown> {
  return patch === undefined ? whole : patched(whole ?? (await stored()), patch);
}
