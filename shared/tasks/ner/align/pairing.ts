import { type Batch, UNKNOWN_LENGTH } from "../../../spans/batch.js";
import { Spans } from "../../../spans/spans.js";
import { Unit } from "../../../spans/unit.js";
import { Occurrences } from "../../../text/occurrences.js";
import { type Place, plural, quote } from "../../../text/problems.js";
import { SAMPLE_SIZE } from "../../../text/sample-size.js";
import type { Reading } from "../reading.js";
import { Resplitter } from "./resplit.js";
import { takeAsStrays } from "./strays.js";

/** Which predicted unit goes with which of the gold. */
export type PairingRule = {
  /** By default, units pair by position until two ids differ, and by id from there on if the format does. */
  by?: "position" | "id";
  /** Whether the predictions hold a lone O for each `-DOCSTART-` of the gold. */
  hasMarkers?: boolean;
  /** Whether they lack the units that the gold's annotator declined. */
  lacksDeclined?: boolean;
  /** Whether an empty list of tags stands for a sentence that has no prediction. */
  keepsEmpty?: boolean;
  /** Whether their sentences are to be split anew, as the gold's are. */
  isResplit?: boolean;
};

const MAX_IDS = 20_000;
export const NO_PARTNER = -1;

/** Only a record without tokens and text can stand for an empty sentence. */
const mayBeEmpty = ({ length, text }: Unit): boolean => length === UNKNOWN_LENGTH && text === undefined;

const withoutWords = (name = ""): string => name.replace(/(?<=\d)([-_.]\p{L}+)+$/u, "");

/** pandas and spreadsheets take an id such as `007` for a number, and write `7` or `7.0`. */
const asNumber = (id: string): string => id.replace(/^0+(?=\d)|(?<=\d)\.0$/g, "");

/** Walks through the predictions beside the gold. It holds only the batches in hand, unless it has to pair by id. */
export class Pairing {
  /** The units of each side that are not empty, and the predicted ones that have been used up. */
  goldCount = 0;
  predictedCount = 0;
  used = 0;
  documentStarts = 0;
  declined = 0;
  hasOwnMarkers = false;
  /** Whether something other than a lone O stood in for a `-DOCSTART-`. */
  hasStrayMarker = false;
  /** The gold's units without a partner. */
  readonly missing = new Occurrences();
  /** For each side, the numbers of its empty units. */
  readonly empty = { gold: [] as number[], predicted: [] as number[] };
  /** Where the predictions have no words: their first ids, and the first units whose partner has another id or none. */
  readonly firstIds: string[] = [];
  readonly withOtherIds: { id: string; goldId?: string; length: number; place: Place }[] = [];
  hasWords = false;
  isFirstTagged = false;
  isFirstInRows = false;
  lastPlace: Place;
  /** For each unit of the gold's batch: its partner's position in the queue. */
  readonly partners: number[] = [];
  /** For a few units of the gold's batch: predicted spans that lie in no one unit, and count as spurious there. */
  readonly strays = new Map<number, Spans>();
  readonly rule: PairingRule;
  private readonly resplitter: Resplitter | undefined;
  /** Two folders pair by name, unless each has only one document. */
  private readonly areFolders: boolean;
  /** Whether a side leaves out its units without spans. */
  private readonly isSparse: boolean;
  private byId: Map<string, number> | undefined;
  private mayPairById: boolean;
  private hasIds = false;
  /** Where the gold is sparse: its ids without a partner, by their numbers. */
  private readonly lacking = new Map<string, string>();
  /** What an id pairs by. */
  private keyOf = (id = ""): string => id;
  /** Of the last predicted unit that has a partner: whether they share their id, and the length that they share. */
  private last = { hasSameId: false, length: UNKNOWN_LENGTH };
  /** The lengths of the gold's units without a partner. */
  private readonly missingLengths = new Set<number>();
  /** The queue of predicted units: the batch of each, and its position there. */
  private batches: Batch[] = [];
  private positions: number[] = [];
  private head = 0;
  private readonly unit: Unit;

  constructor(
    private readonly predictions: Reading,
    rule: PairingRule,
    private readonly gold: Reading,
  ) {
    const { file, format } = predictions.planned;
    const formats = [gold.planned.format, format];
    this.areFolders = formats.every(({ isFolder }) => isFolder);
    this.isSparse = formats.some(({ isSparse }) => isSparse);
    this.rule = this.isSparse ? { by: "id" } : rule;
    this.resplitter = this.rule.isResplit ? new Resplitter(predictions) : undefined;
    this.unit = new Unit(file.name);
    this.lastPlace = { file: file.name };
    const { by, isResplit } = this.rule;
    this.mayPairById = !isResplit && (by === undefined ? format.pairsById === true : by === "id");
  }

  get isById(): boolean {
    return this.byId !== undefined;
  }

  /** Once the gold has ended: whether every unit has found a partner. */
  get isComplete(): boolean {
    return !this.hasStrayMarker && this.missing.count === 0 && this.used === this.predictedCount;
  }

  /** Once the gold has ended: whether the last predicted unit has its partner's id, and a length that fits no later one. */
  lastUnit(mayBeCut: boolean): { hasSameId: boolean; hasOwnLength: boolean } {
    const { hasSameId, length } = this.last;
    const fitsLater = [...this.missingLengths].some((later) => later === length || (mayBeCut && later > length));
    return { hasSameId, hasOwnLength: length !== UNKNOWN_LENGTH && !fitsLater };
  }

  /** Once the gold has ended: the id of a predicted unit that it lacks. */
  get surplusId(): string | undefined {
    return this.byId?.keys().next().value;
  }

  /** The batches that the partners are in. */
  batchesInHand(): Batch[] {
    const inHand = new Set<Batch>();
    let last: Batch | undefined;
    for (const partner of this.partners) {
      if (partner === NO_PARTNER || this.batches[partner] === last) continue;
      last = this.batches[partner];
      inHand.add(last);
    }
    return [...inHand];
  }

  /** It holds until another is asked for. */
  predicted(partner: number): Unit {
    return this.unit.moveTo(this.batches[partner], this.positions[partner]);
  }

  /** Finds the partners of a batch. `gold` is the view to look at it with. */
  async pair(batch: Batch, gold: Unit): Promise<void> {
    this.release();
    this.partners.length = 0;
    const markers = [...batch.notes.values()].reduce((count, notes) => count + (notes.documentStarts ?? 0), 0);
    this.strays.clear();
    if (this.resplitter) this.enqueue(await this.resplitter.cut(batch, gold, this.strays));
    else if (this.isSparse && !this.byId) await this.indexById();
    else await this.fill(batch.size + markers);
    for (let at = this.takeInOrder(batch); at < batch.size; at++) {
      gold.moveTo(batch, at);
      if (this.mayPairById && this.hasOtherId(gold)) await this.tryIds(gold, batch);
      this.partners.push(this.partnerOf(gold.moveTo(batch, at)));
    }
    if (this.gold.planned.format.isSparse && this.gold.isUsedUp && this.used > 0) this.takeSurplus(batch.size - 1);
  }

  /** `documentStarts` are the gold's `-DOCSTART-` lines after its last unit. */
  async finish(documentStarts: number): Promise<void> {
    if (this.resplitter) this.enqueue(await this.resplitter.finish());
    await this.fill(documentStarts + 1);
    this.passMarkers(documentStarts);
    if (this.head < this.batches.length && !this.isById) this.lastPlace = this.predicted(this.head).place();
    const { lastPlace } = this;
    for (let left = this.batches.length - this.head; left > 0 && !this.isById; left = this.batches.length) {
      this.head = this.batches.length;
      this.release();
      await this.fill(1);
    }
    this.lastPlace = lastPlace;
  }

  /** Pairs the batch's first units by position, for as long as `partnerOf` could do nothing else. Gives their number. */
  private takeInOrder(batch: Batch): number {
    const idsMatter = this.hasIds && (!this.hasWords || (this.mayPairById && batch.ids.length > 0));
    if (this.byId || idsMatter || batch.notes.size > 0) return 0;
    // The last in the queue may be the last of all, of which `partnerOf` takes note.
    const most = Math.min(batch.size, this.batches.length - this.head - 1);
    let count = 0;
    for (; count < most && batch.lengthOf(count) !== 0; count++) this.partners.push(this.head++);
    this.used += count;
    this.goldCount += count;
    return count;
  }

  private partnerOf(gold: Unit): number {
    const { notes } = gold;
    if (notes?.documentStarts) this.passMarkers(notes.documentStarts);
    if (notes?.isDeclined) this.declined++;
    if (gold.length === 0) this.empty.gold.push(this.goldCount + this.empty.gold.length);
    if (notes?.isDeclined && this.rule.lacksDeclined) return NO_PARTNER;
    const partner = this.byId ? this.takeById(gold) : this.takeNext(gold);
    if (partner !== NO_PARTNER) this.used++;
    if (gold.length === 0) return NO_PARTNER;
    this.goldCount++;
    if (partner === NO_PARTNER) this.missingLengths.add(gold.length);
    if (partner === this.batches.length - 1 && partner !== NO_PARTNER) {
      const own = this.predicted(partner);
      this.last = {
        hasSameId: own.hasId && gold.hasSameId(own),
        length: own.length === gold.length ? own.length : UNKNOWN_LENGTH,
      };
    }
    const mayLack = this.predictions.planned.format.isSparse || (notes?.isDeclined && this.byId);
    if (partner === NO_PARTNER && !mayLack) this.missing.add(gold.place(), 1, gold.id);
    if (partner !== NO_PARTNER && !this.hasWords) this.noteIds(gold, this.predicted(partner));
    return partner;
  }

  private takeById({ id }: Unit): number {
    const partner = this.byId?.get(this.keyOf(id)) ?? NO_PARTNER;
    this.byId?.delete(this.keyOf(id));
    if (partner === NO_PARTNER && id && this.gold.planned.format.isSparse) this.lacking.set(asNumber(id), id);
    return partner;
  }

  private takeNext(gold: Unit): number {
    if (this.head === this.batches.length) return NO_PARTNER;
    return gold.length !== 0 || mayBeEmpty(this.predicted(this.head)) ? this.head++ : NO_PARTNER;
  }

  /** Only where the predictions have no words does it take their ids to show their order. */
  private noteIds(gold: Unit, predicted: Unit): void {
    if (!predicted.hasId || gold.hasSameId(predicted) || this.withOtherIds.length === MAX_IDS) return;
    this.withOtherIds.push({
      id: predicted.id as string,
      goldId: gold.id,
      length: predicted.length,
      place: predicted.place(),
    });
  }

  private hasOtherId(gold: Unit): boolean {
    if (!gold.hasId || this.head === this.batches.length) return false;
    const predicted = this.predicted(this.head);
    return predicted.hasId && !gold.hasSameId(predicted) && (gold.length !== 0 || mayBeEmpty(predicted));
  }

  /** Pairs the rest by id, if the rest of the predictions have different ones and share some with the gold. */
  private async tryIds(gold: Unit, batch: Batch): Promise<void> {
    this.mayPairById = false;
    await this.fill(Number.POSITIVE_INFINITY);
    if (this.rule.by === undefined && batch.size === 1 && this.predictedCount === 1) return;
    const ids = Array.from({ length: batch.size }, (_, at) => gold.moveTo(batch, at).id);
    const own = this.restById();
    const isShared = ids.some((id) => own.has(id ?? ""));
    // Each side may end its files' names in a word of its own, as in 12-gold.ann and 12_pred.json.
    if (this.areFolders && !isShared && new Set([...own.keys()].map(withoutWords)).size === own.size)
      this.keyOf = withoutWords;
    const byId = this.restById();
    // With `pad`, all of this batch may be missing, and the shared ids come later.
    const mayShare = isShared || this.rule.by === "id" || this.areFolders || this.predictions.planned.settings.pad;
    if (mayShare && byId.size === this.batches.length - this.head) this.byId = byId;
  }

  private async indexById(): Promise<void> {
    this.mayPairById = false;
    await this.fill(Number.POSITIVE_INFINITY);
    this.byId = this.restById();
  }

  private restById(): Map<string, number> {
    const byId = new Map<string, number>();
    for (let at = this.head; at < this.batches.length; at++) byId.set(this.keyOf(this.predicted(at).id), at);
    return byId;
  }

  /** The gold keeps its units whatever a run predicts, so the spans of the documents that it lacks go to one of them. */
  private takeSurplus(at: number): void {
    const [strays, surplus] = [new Spans(), new Occurrences()];
    for (const [id, partner] of this.byId ?? []) {
      if (id === "") continue;
      const unit = this.predicted(partner);
      const goldId = this.lacking.get(asNumber(id));
      if (goldId !== undefined) {
        const message = `the document ${quote(id)} is ${quote(goldId)} in the gold. Write its id as the gold does: in pandas, read the ids with dtype=str.`;
        this.predictions.problems.error("other-ids", unit.place(), message);
      }
      takeAsStrays(unit, strays);
      if (unit.last > unit.first) surplus.add(unit.place(), 1, id);
      this.byId?.delete(id);
      this.used++;
    }
    this.strays.set(at, strays);
    if (surplus.first === undefined) return;
    const message = `the gold's table has no row for ${plural(surplus.count, "document")} with predictions, such as ${quote(surplus.sample)} here. Their entities count as spurious, and are listed with the gold's last document.`;
    this.predictions.problems.warn("other-documents", surplus.first, message);
  }

  private passMarkers(count: number): void {
    this.documentStarts += count;
    for (let left = this.rule.hasMarkers ? count : 0; left > 0; left--, this.used++) {
      const isThere = this.head < this.batches.length;
      this.hasStrayMarker ||= !isThere || this.predicted(this.head).length !== 1;
      if (isThere) this.head++;
    }
  }

  private async fill(wanted: number): Promise<void> {
    while (this.batches.length - this.head < wanted) {
      const batch = await this.predictions.next();
      if (batch === undefined) return;
      this.enqueue(batch);
    }
  }

  private enqueue(batch: Batch): void {
    const { empty, unit } = this;
    if (batch.size === 0) return;
    this.hasWords ||= batch.words.length + batch.texts.length > 0;
    this.hasIds ||= batch.ids.length > 0;
    this.hasOwnMarkers ||= [...batch.notes.values()].some(({ documentStarts }) => documentStarts !== undefined);
    if (this.predictedCount === 0)
      [this.isFirstTagged, this.isFirstInRows] = [unit.moveTo(batch, 0).isTagged, unit.isInRows];
    for (let at = 0; at < batch.size; at++) {
      if (this.hasIds && !this.hasWords && this.firstIds.length < SAMPLE_SIZE && unit.moveTo(batch, at).hasId)
        this.firstIds.push(unit.id as string);
      if (batch.lengthOf(at) === 0 && !this.rule.keepsEmpty)
        empty.predicted.push(this.predictedCount + empty.predicted.length);
      else {
        this.batches.push(batch);
        this.positions.push(at);
        this.predictedCount++;
      }
    }
    this.lastPlace = unit.moveTo(batch, batch.size - 1).place();
  }

  /** Gives back the batches that are used up. */
  private release(): void {
    if (this.byId) return;
    const inHand = this.batches[this.head];
    for (let at = 0; at < this.head; at = this.batches.lastIndexOf(this.batches[at]) + 1)
      if (this.batches[at] !== inHand) this.predictions.recycle(this.batches[at]);
    this.batches = this.batches.slice(this.head);
    this.positions = this.positions.slice(this.head);
    this.head = 0;
  }
}
