import type { Mark } from "../../../statistics/schema.js";
import { addTo, groupBy } from "../../review/groups.js";
import { boundsOf, holds, isSame, keyOf, overlap } from "../../review/marks.js";
import type { Correction } from "../../review/reviewer.js";
import { GOLD_CHANGED, skipContradictions } from "../../review/rewrite.js";

/** A mention of the corrected document. `old` is the position of the one that it is, or that it `replaces`. */
export type Edited = { mark: Mark; old?: number; replaces?: number };

/** Mentions that end up in one chain, as a tree. */
type Group = { parent?: Group };
type Node = Edited & { group: Group; isRemoved?: boolean; isMoved?: boolean };

const rootOf = (group: Group): Group => (group.parent ? rootOf(group.parent) : group);

const UNDONE = "other accepted suspects join these mentions again. Dismiss it, or them.";

/** A document's mentions after its corrections. The mentions that a correction names leave their chain together. */
export function editedMentions(
  old: Mark[],
  corrections: Correction[],
  newLabel: () => string,
  skipped: Map<string, string>,
): Edited[] {
  const chains = new Map(old.map(({ label }): [string, Group] => [label, {}]));
  const nodes = old.map((mark, at): Node => ({ mark, old: at, group: chains.get(mark.label) as Group }));
  const byBounds = groupBy(nodes, ({ mark }) => boundsOf(mark));
  const index = (node: Node): void => addTo(byBounds, boundsOf(node.mark), node);
  // A chain's label may have changed since the audit.
  const find = (mark: Mark): Node | undefined => {
    const alike = byBounds.get(boundsOf(mark)) ?? [];
    return alike.find((node) => node.mark.label === mark.label) ?? alike[0];
  };
  const fits = ({ id, remove, add, regroup }: Correction): boolean => {
    const isDone = !remove.some(find) && add.every(find) && remove.length > 0;
    const named =
      add.length > 0
        ? remove
        : [...remove, ...(regroup?.mentions.slice(0, 1) ?? []), ...(regroup?.joins ? [regroup.joins] : [])];
    if (!isDone && !named.every(find)) skipped.set(id, GOLD_CHANGED);
    return !isDone && !skipped.has(id);
  };
  const left = skipContradictions(corrections, contradict, skipped).filter(fits);

  // First the chains are split, then new mentions come, and then chains are joined.
  for (const { regroup } of left.filter(({ add }) => add.length === 0)) {
    const group = {};
    for (const node of regroup?.mentions.flatMap((mark) => find(mark) ?? []) ?? [])
      Object.assign(node, { group, isMoved: true });
  }
  const joined = left.map(({ remove, add, regroup }): [Node | undefined, Mark | undefined] => {
    const [replaced] = remove.map(find);
    if (replaced) replaced.isRemoved = true;
    const [mark] = add;
    if (mark === undefined) return [regroup?.mentions.map(find).find((node) => node), regroup?.joins];
    const known = find(mark);
    if (known && known !== replaced) return [known, regroup?.joins];
    const node = { mark, replaces: replaced?.old, group: replaced?.group ?? {}, isMoved: !replaced };
    nodes.push(node);
    index(node);
    return [node, replaced ? undefined : regroup?.joins];
  });
  for (const [node, joins] of joined) {
    if (node === undefined || joins === undefined) continue;
    // New mentions of one chain stay together, even if its first was not accepted.
    if (!find(joins)) index({ mark: joins, group: {} });
    const [own, other] = [node, find(joins) as Node].map(({ group }) => rootOf(group));
    if (own !== other) own.parent = other;
  }
  for (const [at, { id, add, regroup }] of left.entries()) {
    const [node] = joined[at];
    if (!node || add.length > 0 || regroup?.joins) continue;
    const rest = chains.get(node.mark.label) as Group;
    if (rootOf(node.group) === rootOf(rest)) skipped.set(id, UNDONE);
  }
  return labelled(
    nodes.filter(({ isRemoved }) => !isRemoved),
    old,
    newLabel,
  );
}

/** A chain keeps the label of the mentions that were not moved, or else takes a free one of its own mentions. */
function labelled(nodes: Node[], old: Mark[], newLabel: () => string): Edited[] {
  const labels = new Map<Group, string>();
  const taken = new Set<string>();
  for (const node of [...nodes.filter(({ isMoved }) => !isMoved), ...nodes]) {
    const label = old[node.old ?? node.replaces ?? -1]?.label;
    if (label === undefined || taken.has(label) || labels.has(rootOf(node.group))) continue;
    labels.set(rootOf(node.group), label);
    taken.add(label);
  }
  return nodes.map(({ mark, old: position, replaces, group }) => {
    const label = labels.get(rootOf(group)) ?? newLabel();
    labels.set(rootOf(group), label);
    return { mark: { ...mark, label }, old: position, replaces };
  });
}

function contradict(a: Correction, b: Correction): boolean {
  const [[removed], [added]] = [a.remove, a.add];
  if (removed && b.remove.some((mark) => isSame(mark, removed)))
    return added ? b.add.some((mark) => overlap(mark, added)) : b.add.length > 0;
  if (added) return b.add.some((mark) => overlap(mark, added) && !holds(mark, added) && !holds(added, mark));
  if (!a.regroup || b.add.length > 0 || a.regroup.mentions[0]?.label !== b.regroup?.mentions[0]?.label || !b.regroup)
    return false;
  const these = new Set(a.regroup.mentions.map(keyOf));
  const common = b.regroup.mentions.filter((mark) => these.has(keyOf(mark))).length;
  return common > 0 && common < these.size;
}
