import { isUtf8 } from "node:buffer";
import type { Batch } from "../../../spans/batch.js";
import type { Counting } from "../../../spans/offsets.js";
import { Unit } from "../../../spans/unit.js";
import { listed, type Place } from "../../../text/problems.js";
import type { Decision, ReadAs } from "../../format.js";
import { Labels, LEFT_OUT } from "../labels.js";
import type { Scheme } from "../reader/tagging.js";
import { type Planned, Reading } from "../reading.js";
import { Aligned, type Placed } from "./aligned.js";
import { Aligner } from "./aligner.js";
import { CountingFinder } from "./counting.js";
import { checkEncoding } from "./encoding.js";
import { isPackedTightly, refuseTooLarge } from "./look-ahead.js";
import { OtherOffsets } from "./other-offsets.js";
import { OwnText } from "./own-text.js";
import { NO_PARTNER, Pairing, type PairingRule } from "./pairing.js";
import { Placer } from "./placer.js";
import { addStrays } from "./strays.js";

/** What only a whole reading shows of one file. */
type Revision = { scheme?: Scheme; counting?: Counting; respelt?: ReadonlyMap<string, string> };

/** What an earlier walk has shown, where that contradicts the samples. */
export type Revisions = { gold?: Revision; predictions?: Revision; pairing?: PairingRule };

/** How much of the files an option is tried on: the first batch, or all. */
export type Trial = "start" | "whole";

export type WalkOptions = {
  /** Whether a gold with tokens alone will do. */
  allowBlind?: boolean;
  trial?: Trial;
};

/** One file's share of a walk. */
export class WalkedFile {
  readonly reading: Reading;
  readonly finder: CountingFinder;
  readonly placer: Placer;
  /** For predictions: where each label first stands. */
  readonly labelPlaces: Place[] = [];

  constructor(
    readonly planned: Planned,
    labels: Labels,
    out: Placed,
    private readonly known: Revision = {},
    allowBlind = false,
  ) {
    this.reading = new Reading(planned, { labels, allowBlind, ...known });
    this.finder = new CountingFinder(planned, known.counting);
    this.placer = new Placer(planned.side, this.finder, out, labels);
  }

  /** What the next walk should know, and whether that is news. */
  revision(): Revision & { isNew: boolean } {
    const { known, finder } = this;
    const scheme = known.scheme ? undefined : this.reading.tagging.contradiction();
    const counting = finder.isContradicted ? finder.counting : undefined;
    return {
      ...known,
      ...(scheme && { scheme }),
      ...(counting && { counting }),
      isNew: (scheme ?? counting) !== undefined,
    };
  }

  readAs(moreNotes: string[] = []): ReadAs {
    const { fields, offsets, notes: ownNotes = [] } = this.reading.plan;
    const scheme = this.reading.tagging.scheme();
    const respelt = [...(this.known.respelt ?? [])].map(([written, meant]) => `${written} as ${meant}`);
    const notes = [
      ...ownNotes,
      ...(respelt.length > 0 ? [`labels in the gold's letter case (${listed(respelt, 5)})`] : []),
      ...moreNotes,
    ];
    return {
      format: this.planned.format.name,
      ...(fields && { fields }),
      ...(scheme && { scheme }),
      ...(this.finder.hasOffsets && !offsets?.isCertain && { offsets: this.finder.counting.unit }),
      ...(notes.length > 0 && { notes }),
    };
  }

  decisions(): Decision[] {
    return [...this.planned.decisions, ...this.finder.decisions()];
  }
}

/** One walk through a file, or through the gold and the predictions side by side. */
export class Walk {
  readonly labels: Labels;
  readonly aligned: Aligned;
  readonly gold: WalkedFile;
  readonly predictions: (WalkedFile & { pairing: Pairing; aligner: Aligner; otherOffsets: OtherOffsets }) | undefined;
  /** The gold's units that are not empty. */
  units = 0;
  declined = 0;
  /** Whether the gold has tokens or texts. */
  hasWords = false;
  private readonly ownText: OwnText;
  private readonly unit: Unit;

  constructor(
    gold: Planned,
    predictions: Planned | undefined,
    readonly revisions: Revisions,
    private readonly options: WalkOptions,
  ) {
    const { settings } = gold;
    const labels = new Labels(settings);
    const aligned = new Aligned(gold.file.name);
    [this.labels, this.aligned, this.unit] = [labels, aligned, new Unit(gold.file.name)];
    this.gold = new WalkedFile(gold, labels, aligned.gold, revisions.gold, options.allowBlind);
    this.ownText = new OwnText(this.gold.placer, settings.everyOccurrence === true);
    if (predictions === undefined) return;
    const walked = new WalkedFile(predictions, labels, aligned.predicted, revisions.predictions);
    this.predictions = Object.assign(walked, {
      pairing: new Pairing(walked.reading, { by: settings.pairBy, ...revisions.pairing }, this.gold.reading),
      aligner: new Aligner(aligned, this.ownText, walked.placer, settings, predictions.format.mayBeRewritten === true),
      otherOffsets: new OtherOffsets([this.gold.placer, walked.placer]),
    });
  }

  /** Calls `visit` each time that `aligned` holds a batch. */
  async run(visit: (batch: Batch) => void): Promise<this> {
    const { gold, predictions, options } = this;
    let isWithinLimits = false;
    try {
      for (let batch = await gold.reading.next(); batch !== undefined; batch = await gold.reading.next()) {
        await predictions?.pairing.pair(batch, this.unit);
        this.chooseOffsets(batch);
        this.align(batch);
        visit(batch);
        if (options.trial === "start" && !gold.reading.isWhole) return this;
        gold.reading.recycle(batch);
        if (isWithinLimits || !isPackedTightly(gold.reading)) continue;
        await refuseTooLarge(gold.reading);
        isWithinLimits = true;
      }
      await predictions?.pairing.finish(gold.reading.out.documentStarts);
      return this;
    } finally {
      await Promise.all([gold.reading.stop(), predictions?.reading.stop()]);
    }
  }

  /** What this walk has shown to be read wrongly, if anything. */
  revised(): Revisions | undefined {
    const [gold, predictions] = [this.gold.revision(), this.predictions?.revision()];
    const mayRespell = predictions !== undefined && !predictions.respelt && !this.gold.planned.settings.exactLabels;
    const respelt = mayRespell ? this.labels.respellings() : undefined;
    if (!gold.isNew && !predictions?.isNew && !respelt?.size) return undefined;
    return { ...this.revisions, gold, predictions: { ...predictions, ...(respelt?.size && { respelt }) } };
  }

  private chooseOffsets(batch: Batch): void {
    const { gold, predictions, unit } = this;
    const weigh = (finder: CountingFinder, look: () => boolean, ownOf: (at: number) => Unit | undefined): void => {
      for (let at = 0, isWanted = look(); isWanted && at < batch.size; at++) {
        const own = ownOf(at);
        if (own !== undefined && !finder.weigh(own, unit.moveTo(batch, at))) isWanted = look();
      }
      finder.choose();
    };
    weigh(
      gold.finder,
      () => gold.finder.look([batch], batch, "tokens"),
      (at) => unit.moveTo(batch, at),
    );
    if (predictions === undefined) return;
    const { finder, pairing } = predictions;
    const batches = pairing.batchesInHand();
    const partnerOf = (at: number): Unit | undefined =>
      pairing.partners[at] === NO_PARTNER ? undefined : pairing.predicted(pairing.partners[at]);
    weigh(finder, () => finder.look(batches, batch, gold.finder.counting.unit), partnerOf);
  }

  private align(batch: Batch): void {
    const { aligned, unit, predictions, labels } = this;
    aligned.start(batch);
    this.hasWords ||= batch.words.length + batch.texts.length > 0;
    const isAllUtf8 = isUtf8(batch.words.bytes.subarray(0, batch.words.length));
    for (let at = 0; at < batch.size; at++) {
      unit.moveTo(batch, at);
      if (unit.length !== 0) this.units++;
      if (unit.notes?.isDeclined && this.gold.planned.side === "gold") {
        this.declined++;
        continue;
      }
      const partner = predictions?.pairing.partners[at] ?? NO_PARTNER;
      let ground: number;
      if (predictions === undefined || partner === NO_PARTNER) ground = this.ownText.place(unit, false);
      else {
        const predicted = predictions.pairing.predicted(partner);
        if (!isAllUtf8) checkEncoding(unit, predicted, predictions.finder.counting, this.gold.reading.problems);
        ground = predictions.aligner.align(unit, predicted, this.units);
        for (let span = predicted.first; span < predicted.last; span++) {
          const label = predicted.spans.label[span];
          if (label !== LEFT_OUT) predictions.labelPlaces[label] ??= predicted.placeOfSpan(span);
        }
        if (predictions.aligner.isLinedUp) predictions.otherOffsets.note(unit, predicted);
      }
      const strays = predictions?.pairing.strays.get(at);
      if (strays !== undefined) addStrays(aligned, unit, strays);
      if (unit.length !== 0) aligned.add(at, this.units, ground);
    }
    for (let span = 0; span < aligned.gold.length; span++) labels.inGold[aligned.gold.label[span]] = 1;
  }
}
