import { byBoundaries, overlap, type Piece } from "../../../spans/spans.js";
import type { Mark } from "../../../statistics/schema.js";
import { IntList } from "../../../text/int-list.js";
import { type Finding, FindingsWriter } from "../../review/findings.js";
import { haveSameBounds, holds } from "../../review/marks.js";
import type { Explanation } from "../../review/reviewer.js";
import type { Placed } from "../align/aligned.js";
import type { Walk } from "../align/walk.js";
import { LEFT_OUT, UNLABELLED } from "../labels.js";
import { idInKb, isSameLink, NIL, withoutPrefix } from "../links.js";
import { CommonGround } from "./ground.js";

/** That there is an entity which the gold lacks; that one of the gold's is none; or that it has another link. */
type Says = "entity" | "missed" | "link";
type Claim = [says: Says, label: string, pieces?: Piece[] | null, link?: string];
/** The gold's spans that it is about, by their positions in the unit, and the link as the run has it. */
type Detail = [gold: number[], link?: string];

/** Notes where a run differs from the gold. It does nothing for a span that both have. */
export class Finder {
  readonly out = new FindingsWriter();
  private readonly ground = new CommonGround();
  /** The units of the batches before this one. */
  private passed = 0;
  /** The spans of the unit in hand that only one side has. */
  private readonly lacked = new IntList();
  private readonly extra = new IntList();
  /** The numbers of the usual claims, by label, and of the usual details, by the one span that they name. */
  private readonly claims: Record<Says, number[]> = { entity: [], missed: [], link: [] };
  private readonly details: number[] = [];
  private unlabelled = -1;
  private comparesLinks = false;

  constructor(private readonly walk: Walk) {}

  visit(): void {
    const { aligned, labels, gold } = this.walk;
    const { lacked, extra } = this;
    this.unlabelled = labels.names.indexOf(UNLABELLED);
    const haveLinks = aligned.gold.extras.link !== undefined && aligned.predicted.extras.link !== undefined;
    this.comparesLinks = haveLinks && gold.planned.settings.links !== "ignore";
    for (let at = 0; at < aligned.size; at++) {
      this.compare(at);
      if (lacked.length + extra.length === 0) continue;
      this.ground.moveTo(aligned, at);
      for (let p = 0; p < extra.length; p++) this.noteEntity(at, extra.get(p));
      for (let g = 0; g < lacked.length; g++) this.noteMissed(at, lacked.get(g));
    }
    this.passed += aligned.size;
  }

  private compare(at: number): void {
    const { aligned, labels } = this.walk;
    const { gold, predicted } = aligned;
    const { lacked, extra, unlabelled } = this;
    lacked.length = extra.length = 0;
    let g = gold.firstOf(at);
    let p = predicted.firstOf(at);
    const lastGold = gold.lastOf(at);
    const lastPredicted = predicted.lastOf(at);
    while (g < lastGold && p < lastPredicted) {
      let sign = byBoundaries(gold, g, predicted, p);
      if (sign === 0 && gold.label[g] !== unlabelled && predicted.label[p] !== unlabelled)
        sign = labels.compare(gold.label[g], predicted.label[p]);
      if (sign === 0 && this.comparesLinks) this.noteLink(at, g, p);
      if (sign < 0) lacked.push(g);
      if (sign > 0) extra.push(p);
      if (sign <= 0) g++;
      if (sign >= 0) p++;
    }
    while (g < lastGold) lacked.push(g++);
    while (p < lastPredicted) extra.push(p++);
  }

  private noteEntity(at: number, span: number): void {
    const { aligned, predictions } = this.walk;
    const { predicted } = aligned;
    // Spans that lie in no one unit of the gold are the last of some unit.
    const strays = predictions?.pairing.strays.get(aligned.unit(at).at);
    const strayCount = strays?.label.subarray(0, strays.length).filter((label) => label !== LEFT_OUT).length ?? 0;
    if (!this.ground.isPlaced(predicted, span) || span >= predicted.lastOf(at) - strayCount) return;
    const isGoldUnlabelled = this.unlabelled >= 0 && this.walk.labels.inGold[this.unlabelled] === 1;
    const label = isGoldUnlabelled ? this.unlabelled : predicted.label[span];
    const link = this.comparesLinks ? predicted.extras.link?.[span]?.[0] : undefined;
    this.note(at, predicted, span, this.claim("entity", predicted, span, label), this.replacedBy(span), link);
  }

  private noteMissed(at: number, span: number): void {
    const { gold, predicted } = this.walk.aligned;
    for (let p = 0; p < this.extra.length; p++) if (overlap(gold, span, predicted, this.extra.get(p))) return;
    this.note(at, gold, span, this.claim("missed", gold, span, gold.label[span]), [span]);
  }

  private noteLink(at: number, g: number, p: number): void {
    const { gold, predicted } = this.walk.aligned;
    const link = idInKb(predicted, p) ?? NIL;
    if (isSameLink(idInKb(gold, g) ?? NIL, link)) return;
    this.ground.moveTo(this.walk.aligned, at);
    this.note(at, gold, g, this.claim("link", gold, g, gold.label[g], withoutPrefix(link)), [g], link);
  }

  /** The gold spans that the run lacks, and has this one in place of. Of nested ones, that is only the most alike. */
  private replacedBy(span: number): number[] {
    const { gold, predicted } = this.walk.aligned;
    const found: number[] = [];
    for (let at = 0; at < this.lacked.length; at++) {
      const g = this.lacked.get(at);
      if (overlap(gold, g, predicted, span)) found.push(g);
    }
    if (found.every((g, at) => at === 0 || gold.end[found[at - 1]] <= gold.start[g])) return found;
    const distance = (g: number): number =>
      Math.abs(gold.start[g] - predicted.start[span]) +
      Math.abs(gold.end[g] - predicted.end[span]) +
      (gold.label[g] === predicted.label[span] ? 0 : 0.5);
    return [found.reduce((best, g) => (distance(g) < distance(best) ? g : best))];
  }

  private claim(says: Says, spans: Placed, span: number, label: number, link?: string): number {
    const { numbers } = this.out;
    const name = this.walk.labels.names[label];
    if (link === undefined && !spans.hasGaps(span)) {
      this.claims[says][label] ??= numbers.of(JSON.stringify([says, name] satisfies Claim));
      return this.claims[says][label];
    }
    const pieces = spans.hasGaps(span) ? this.ground.piecesOf(spans, span) : null;
    return numbers.of(JSON.stringify([says, name, pieces, link] satisfies Claim));
  }

  private note(at: number, spans: Placed, span: number, claim: number, about: number[], link?: string): void {
    const { ground, out } = this;
    const first = this.walk.aligned.gold.firstOf(at);
    let detail = 0;
    if (link === undefined && about.length === 1) {
      this.details[about[0] - first] ??= out.numbers.of(JSON.stringify([[about[0] - first]] satisfies Detail));
      detail = this.details[about[0] - first];
    } else if (link !== undefined || about.length > 0) {
      detail = out.numbers.of(JSON.stringify([about.map((g) => g - first), link] satisfies Detail));
    }
    out.add(this.passed + at, ground.placeOf(spans.start[span]), ground.placeOf(spans.end[span]), claim, detail);
  }
}

const withoutLink = ({ pieces, label }: Mark): Mark => ({ pieces, label });

export function explain(
  { start, end, claim, detail }: Finding,
  all: Mark[],
  quoted: (mark: Mark) => string,
): Explanation {
  const [says, label, gapped] = JSON.parse(claim) as Claim;
  const pieces = (gapped ?? [[start, end]]).map(([from, to]): [number, number] => [from, to]);
  const [positions, link] = JSON.parse(detail || "[[]]") as Detail;
  const gold = positions.map((at) => all[at]);
  const [old] = gold;
  const named = (mark: Mark): string => `${quoted(mark)}${mark.label === UNLABELLED ? "" : ` (${mark.label})`}`;
  const isRelabelled = gold.length === 1 && haveSameBounds(old, { pieces });
  // A run without labels or links says nothing against the gold's.
  const isSameEntity = isRelabelled || (gold.length === 1 && [old.label, UNLABELLED].includes(label));
  const ownLink = link ?? (isSameEntity ? old.link : undefined);
  const span: Mark = {
    pieces,
    label: label === UNLABELLED && old ? old.label : label,
    ...(ownLink != null && { link: ownLink }),
  };
  const own = old ?? span;
  const isNested = all.some((other) => other !== own && (holds(other, own) || holds(own, other)));
  const shape = own.pieces.length > 1 ? "discontinuous" : isNested ? "nested" : "flat";
  const explained = (kind: string, action: string, predicted = [span]): Explanation => {
    const edit = { remove: gold.map(withoutLink), add: predicted };
    return { kind, shape, gold, predicted, edit, action };
  };
  if (says === "missed") return explained("missed", `Remove ${named(old)}.`, []);
  if (says === "link") return explained("link", `Link ${quoted(old)} to ${link}, not to ${old.link ?? NIL}.`);
  if (old === undefined) return explained("spurious", `Add ${named(span)}.`);
  if (isRelabelled) return explained("label", `Relabel ${quoted(old)} from ${old.label} to ${span.label}.`);
  const kind = gold.some((mark) => mark.label === span.label) ? "boundary" : "both";
  return explained(kind, `Replace ${gold.map(named).join(" and ")} by ${named(span)}.`);
}
