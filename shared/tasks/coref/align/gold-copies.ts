import { type Problems, quote } from "../../../text/problems.js";
import type { WrittenFile } from "../model/written.js";
import { type Answered, isCopy } from "./doubts.js";

/** A prediction file that could be read, and the gold documents that it answers. */
export type AnsweringFile = Pick<WrittenFile, "readAs" | "documents"> & { name: string; answered: Answered[] };

const copiesGold = ({ answered }: AnsweringFile): boolean =>
  answered.some(({ gold }) => gold.mentions.length > 0) && answered.every(isCopy);

/** Raises a doubt where a file is a copy of the gold, and the other files show that it may be the system's input. */
export function doubtGoldCopies(files: AnsweringFile[], problems: Problems): void {
  const used = files.filter(({ answered }) => answered.length > 0);
  const unused = files.find(
    ({ answered, documents }) =>
      answered.length === 0 && documents.some(({ unnamed, mentions }) => unnamed && mentions.length > 0),
  );
  if (unused && used.length > 0 && used.every(copiesGold)) {
    const message = `the predictions are a copy of the gold, and ${unused.name}, which has clusters too, is not scored. Keep only the system's output, or choose it with the pattern predFiles (--pred-files).`;
    problems.doubt("gold-copy", { file: used[0].name }, message);
    return;
  }
  const keyed = used.flatMap((file) => {
    const key = file.readAs.format === "json" ? file.readAs.fields?.clusters : undefined;
    return key === undefined ? [] : [{ ...file, key }];
  });
  if (keyed.every(({ key }) => key === keyed[0].key)) return;
  const other = keyed.find((file) => !copiesGold(file));
  const copy = other && keyed.find((file) => file.key !== other.key && copiesGold(file));
  if (copy === undefined || other === undefined) return;
  const message = `this file's ${quote(copy.key)} is a copy of the gold, and ${other.name} has its predictions in ${quote(other.key)}. Use one key in every file, with [] for no clusters.`;
  problems.doubt("mixed-cluster-keys", { file: copy.name }, message);
}
