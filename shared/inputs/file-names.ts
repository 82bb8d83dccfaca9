import { InputError, quote } from "../text/problems.js";

export const SPLITS = ["train", "dev", "test"];
const MAX_WILDCARDS = 3;

export type FileName = { part: string; split?: string };

/** `EN_test.pred.conll.gz` is the part `en` of the split `test`. `chosenSplit` may be a name of the user's own. */
export function parseFileName(name: string, chosenSplit?: string): FileName {
  const stem = normalPart(name.slice(name.lastIndexOf("/") + 1))
    .replace(/\.gz$/, "")
    .replace(/(?<=.)\.[^.]*$/, "")
    .replace(/(?<=.)\.pred$/, "");
  for (const split of chosenSplit === undefined ? SPLITS : [normalPart(chosenSplit), ...SPLITS]) {
    if (stem === split) return { part: stem, split };
    const part = stem.slice(0, -split.length - 1);
    if (part !== "" && stem.endsWith(split) && "-_.".includes(stem[part.length])) return { part, split };
  }
  return { part: stem };
}

/**
 * The part whose name stands as whole words in a file's name, as `en` does in `en-train-kb.conll`. Of `en` and `en_gum`
 * it is the longer. A name that holds two unrelated parts has none.
 */
export function partInName(name: string, parts: Iterable<string>): string | undefined {
  const words = (text: string): string => `-${text.replace(/[-_. ]+/g, "-")}-`;
  const stem = words(parseFileName(name).part);
  const [longest, ...others] = [...parts]
    .filter((part) => stem.includes(words(part)))
    .sort((a, b) => b.length - a.length);
  return others.every((other) => other.length < longest.length && words(longest).includes(words(other)))
    ? longest
    : undefined;
}

/** macOS writes accents apart from their letters, and other systems do not. */
export function normalPart(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/** A file's folders, the nearest first. A zip is a folder without its `.zip`. */
export function foldersOf(name: string): string[] {
  return name
    .split("/")
    .slice(0, -1)
    .reverse()
    .map((folder) => normalPart(folder).replace(/\.zip$/, ""));
}

/**
 * A pattern matches the end of a path, in whole folder names and any letter case. `{part}` and `*` stand for text
 * within one name. The function gives `undefined` for a file that does not match.
 */
export function filePattern(pattern: string): (name: string) => { part?: string } | undefined {
  const pieces = normalPart(pattern)
    .replace(/^(\.\/|\*\*\/)+/, "")
    .split(/(\{part\}|\*+)/);
  if (pieces.length > 2 * MAX_WILDCARDS + 1) {
    throw new InputError(
      "bad-pattern",
      { file: "options" },
      `the pattern ${quote(pattern)} has more than ${MAX_WILDCARDS} wildcards. Use fewer.`,
    );
  }
  const firstPart = pieces.indexOf("{part}");
  const source = pieces.map((piece, at) => {
    if (at % 2 === 0) return piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return piece !== "{part}" ? "[^/]*" : at === firstPart ? "([^/]{1,255})" : "\\1";
  });
  const expression = new RegExp(`(?:^|/)${source.join("")}(?:\\.gz)?$`);
  return (name) => {
    const match = expression.exec(normalPart(name));
    return match ? { part: match[1] } : undefined;
  };
}
