import type { Mark } from "../../../statistics/schema.js";
import { plural } from "../../../text/problems.js";
import type { JudgedUnit } from "../../judged.js";
import type { Finding, FindingsWriter } from "../../review/findings.js";
import { addTo } from "../../review/groups.js";
import { boundsOf, endOf, haveSameBounds, startOf } from "../../review/marks.js";
import type { Explanation } from "../../review/reviewer.js";
import { isLinkedIn, onPlaces, type Places } from "./ground.js";

type Pieces = Mark["pieces"];
/** `target` is the first mention of the gold chain that a link leads to, so that all links to one chain meet. */
type Claim = [says: "mention" | "missed" | "missed-link" | "wrong-link", pieces: Pieces, target?: Pieces];
type Detail = {
  /** The gold's chain of the mention that is meant, or replaced. */
  chain?: string;
  replaces?: Pieces;
  /** The mentions of that chain which the run keeps together with it. */
  mates?: Pieces[];
  joins?: Mark;
  head?: number;
};

type Noting = { unit: number; places: Places; hasHeads: boolean; dropsSingletons: boolean };

const NEW_CHAIN = "(new)";

/** Notes where a run differs from one document. Its mentions are matched as scoring has matched them. */
export function noteFindings(
  judged: JudgedUnit,
  { unit, places, hasHeads, dropsSingletons }: Noting,
  out: FindingsWriter,
): void {
  const { partners = [] } = judged;
  const [gold, predicted] = [judged.gold, judged.predicted].map((marks) => marks.map((mark) => onPlaces(mark, places)));
  const firstOfChain = (marks: Mark[]): Map<string, Mark> =>
    new Map(marks.toReversed().map((mark) => [mark.label, mark]));
  const [firstInGold, firstInRun] = [gold, predicted].map(firstOfChain);
  /** For each chain of the run, the gold's mentions that it has. */
  const shared = new Map<string, Mark[]>();
  for (const [key, response] of partners.entries()) {
    const label = predicted[response]?.label;
    if (label !== undefined) addTo(shared, label, gold[key]);
  }
  const matesOf = (key: number): Mark[] =>
    (shared.get(predicted[partners[key]].label) ?? []).filter(({ label }) => label === gold[key].label);
  /** A mention of the gold chain that the run puts a new one in, or else the first of the run's own chain. */
  const chainFor = (found: Mark): Mark | undefined => {
    const inGold = shared.get(found.label) ?? [];
    const nearest = inGold.findLast((mark) => startOf(mark) <= startOf(found)) ?? inGold[0];
    if (nearest === undefined) return { ...(firstInRun.get(found.label) as Mark), label: NEW_CHAIN };
    return inGold.find(({ label }) => label === nearest.label);
  };
  const headOf = (mark?: Mark): number | undefined =>
    hasHeads && mark?.head !== undefined ? places(mark.head) : undefined;
  const note = (mark: Mark, claim: Claim, detail: Detail): void => {
    const [ofClaim, ofDetail] = [claim, detail].map((value) => out.numbers.of(JSON.stringify(value)));
    out.add(unit, startOf(mark), endOf(mark), ofClaim, ofDetail);
  };

  const [isLinkedInGold, isLinkedInRun] = [gold, predicted].map(isLinkedIn);
  for (const error of judged.errors) {
    const [own, found] = [gold[error.gold[0]], predicted[error.predicted[0]]];
    if (dropsSingletons && !(own && isLinkedInGold(own)) && !(found && isLinkedInRun(found))) continue;
    if (error.kind === "missed") note(own, ["missed", own.pieces], { chain: own.label });
    if (error.kind !== "spurious" && error.kind !== "near-miss") continue;
    const head = headOf(judged.predicted[error.predicted[0]]);
    // The two differ only in empty nodes, which have no places.
    if (own && haveSameBounds(own, found) && head === headOf(judged.gold[error.gold[0]])) continue;
    const detail = own ? { chain: own.label, replaces: own.pieces } : { joins: chainFor(found) };
    note(found, ["mention", found.pieces], { ...detail, head });
  }

  // A run says nothing of the links of a mention that it lacks, so these are between those that it has.
  const [lastInGold, lastInRun] = [new Map<string, number>(), new Map<string, number>()];
  for (const [key, own] of gold.entries()) {
    const chain = predicted[partners[key]]?.label;
    if (chain === undefined) continue;
    const [inGold, inRun] = [lastInGold.get(own.label), lastInRun.get(chain)];
    const detail = (): Detail => ({ chain: own.label, mates: matesOf(key).map(({ pieces }) => pieces) });
    if (inGold !== undefined && predicted[partners[inGold]].label !== chain)
      note(own, ["missed-link", own.pieces], detail());
    if (inRun !== undefined && gold[inRun].label !== own.label) {
      const target = firstInGold.get(gold[inRun].label)?.pieces;
      note(own, ["wrong-link", own.pieces, target], { ...detail(), joins: matesOf(inRun)[0] });
    }
    lastInGold.set(own.label, key);
    lastInRun.set(chain, key);
  }
}

export function explain({ claim, detail }: Finding, all: Mark[], quoted: (mark: Mark) => string): Explanation {
  const [says, pieces] = JSON.parse(claim) as Claim;
  const { chain = NEW_CHAIN, replaces, mates = [], joins, head } = JSON.parse(detail) as Detail;
  const own: Mark = { pieces, label: says === "mention" && joins ? joins.label : chain };
  const shape = startOf(own) === endOf(own) ? "zero" : pieces.length > 1 ? "discontinuous" : "contiguous";
  if (says === "missed") {
    const action = `Remove the mention ${quoted(own)}.`;
    return { kind: says, shape, gold: [own], predicted: [], edit: { remove: [own], add: [] }, action };
  }
  if (says === "mention") {
    const old = replaces ? [{ pieces: replaces, label: chain }] : [];
    const edit = {
      remove: old,
      add: [{ ...own, ...(head !== undefined && { head }) }],
      regroup: { mentions: [own], joins: old[0] ?? joins },
    };
    const where = joins && !haveSameBounds(joins, own) ? `to the chain of ${quoted(joins)}` : "in a new chain";
    let action = old[0]
      ? `Replace the mention ${quoted(old[0])} by ${quoted(own)}.`
      : `Add the mention ${quoted(own)} ${where}.`;
    if (old[0] && haveSameBounds(old[0], own)) action = `Give the mention ${quoted(own)} the runs' head.`;
    return { kind: replaces ? "near-miss" : "spurious", shape, gold: old, predicted: [own], edit, action };
  }
  const mentions = mates.map((each) => ({ pieces: each, label: chain }));
  const subject =
    quoted(own) + (mates.length > 1 ? ` and ${plural(mates.length - 1, "more mention")} of its chain` : "");
  const leaving = new Set(mentions.map(boundsOf));
  const isOther = (mark: Mark): boolean => mark.label === (joins?.label ?? chain) && !leaving.has(boundsOf(mark));
  const linked =
    all.findLast((mark) => isOther(mark) && startOf(mark) <= startOf(own)) ?? all.find(isOther) ?? joins ?? own;
  return {
    kind: says,
    shape,
    gold: [own, linked],
    predicted: joins ? [{ ...own, label: joins.label }, linked] : [{ ...own, label: NEW_CHAIN }],
    edit: { remove: [], add: [], regroup: { mentions, joins } },
    action: joins ? `Move ${subject} to the chain of ${quoted(linked)}.` : `Split ${subject} from ${quoted(linked)}.`,
  };
}
