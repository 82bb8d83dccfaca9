import { prf } from "../../../../statistics/ratios.js";
import { InputError, type Place } from "../../../../text/problems.js";
import { Cells, reweighted, type SparseTable, sparseTable } from "../../match/sparse-table.js";
import type { EmptyNode } from "../../model/conllu-document.js";

const MAX_ZEROS = 500;
const MAX_DEPENDENCIES = 100;

/** A zero's `parent:relation` items, and its parents. */
type Attachment = { items: Set<string>; parents: Set<string> };

/** What each gold zero (a row) weighs with each predicted one of its sentence, by how alike their dependencies are. */
export function zeroWeights(gold: EmptyNode[], predicted: EmptyNode[], files: [string, string]): SparseTable {
  const ours = bySentence(gold, files[0]);
  const theirs = bySentence(predicted, files[1]);
  let count = 0;
  for (const [sentence, rows] of ours) count += rows.length * (theirs.get(sentence)?.length ?? 0);
  const cells = new Cells(count);
  for (const [sentence, rows] of ours) {
    for (const row of rows) for (const column of theirs.get(sentence) ?? []) cells.add(row, column, 1);
  }
  const keys = gold.map((zero) => attachmentOf(zero, files[0]));
  const responses = predicted.map((zero) => attachmentOf(zero, files[1]));
  return reweighted(sparseTable(gold.length, predicted.length, cells), (_, row, column) => {
    const [key, response] = [keys[row], responses[column]];
    return 10 * fScore(key.items, response.items) + fScore(key.parents, response.parents);
  });
}

export function hasDependencies({ dependencies }: EmptyNode): boolean {
  return dependencies !== "_" && dependencies !== "";
}

function bySentence(zeros: EmptyNode[], file: string): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  zeros.forEach(({ sentence, line }, at) => {
    const group = groups.get(sentence) ?? [];
    groups.set(sentence, group);
    if (group.push(at) > MAX_ZEROS) throw pastLimit({ file, line }, `the sentence has more than ${MAX_ZEROS} zeros`);
  });
  return groups;
}

function attachmentOf(zero: EmptyNode, file: string): Attachment {
  const items = hasDependencies(zero) ? zero.dependencies.split("|", MAX_DEPENDENCIES + 1) : [];
  if (items.length > MAX_DEPENDENCIES) {
    throw pastLimit({ file, line: zero.line }, `the zero has more than ${MAX_DEPENDENCIES} dependencies`);
  }
  return { items: new Set(items), parents: new Set(items.map((item) => item.split(":", 1)[0])) };
}

function fScore(key: Set<string>, response: Set<string>): number {
  let shared = 0;
  for (const item of key) if (response.has(item)) shared++;
  return shared === 0 ? 0 : prf(shared / key.size, shared / response.size).f1;
}

function pastLimit(place: Place, what: string): InputError {
  const message = `${what}, which is the limit for matching by dependencies. Match zeros by position: set the option zeros to linear.`;
  return new InputError("too-many-zeros", place, message, {
    fixes: [{ label: "Match zeros by position", options: { zeros: "linear" } }],
  });
}
