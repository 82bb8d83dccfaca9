import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

/** The texts in a folder, by their paths in it. */
export function textsIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
}

/** The gold and the runs of a folder of examples/, by their keys in a bucket. */
export const exampleFiles = (example, dataset) =>
  Object.fromEntries(
    ["gold", "runs"].flatMap((side) =>
      Object.entries(textsIn(`examples/${example}/${side}`)).map(([path, text]) => [
        `${side}/${dataset}/${path}`,
        text,
      ]),
    ),
  );
