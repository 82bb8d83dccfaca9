import type { PredictionFile } from "../../../inputs/pairing.js";

const keyOf = (id: string, part = "0"): string => `(${id}); part ${part.replace(/^0+(?=\d)/, "")}`;

/** The one spelling of what follows `#begin document`. Without a part number, it is part 0. */
export function headerKey(name: string): string {
  const numbered = /\bpart[ \t]*(\d+)$/i.exec(name);
  const words = (numbered ? name.slice(0, numbered.index) : name).split(/[ \t]+/);
  const id = words.join(" ").replace(/ ?;? ?$/, "");
  return keyOf(id.replace(/^\((.*)\)$/s, "$1"), numbered?.[1]);
}

/** `x_1` is part 1 of `x` before it is part 0 of `x_1`, and so is scorch's `x-001`. */
export function docKeyKeys(docKey: string): string[] {
  const numbered = /^(.*)(?:_|-(?=\d{3}$))(\d+)$/s.exec(docKey);
  return [docKey, ...(numbered ? [keyOf(numbered[1], numbered[2])] : []), headerKey(docKey)];
}

export const isLaterPart = (keys: string[]): boolean => keys.some((key) => /\); part [1-9]\d*$/.test(key));

/** The key of part 1, if these are the keys of a part 0. */
export function secondPartKeys(keys: string[]): string[] {
  return keys.filter((key) => key.endsWith("); part 0")).map((key) => key.replace(/0$/, "1"));
}

/** The only document of a file also goes by the file's name. */
export function fileKeys({ part, file }: PredictionFile): string[] {
  const name = file.name.slice(file.name.lastIndexOf("/") + 1).replace(/\.gz$/i, "");
  return [name, name.replace(/\.[^.]*$/, ""), ...(part === undefined ? [] : [part])].map((id) => keyOf(id));
}
