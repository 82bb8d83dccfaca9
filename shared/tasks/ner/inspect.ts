import type { InputFile } from "../../text/input-file.js";
import type { Problems } from "../../text/problems.js";
import type { Sample } from "../format.js";
import type { Inspection, Side } from "../scorer.js";
import { withAdvice } from "./advice.js";
import { walkThrough } from "./align/index.js";
import type { Walk, WalkOptions } from "./align/walk.js";
import { MAX_KEYS, Slices } from "./counts/slices.js";
import { THRESHOLDS } from "./plan/thresholds.js";
import { blindGold, type Planned, planFile } from "./reading.js";
import type { NerSettings } from "./settings.js";

const MAX_SAMPLES = 10;

/** `listed` has the ids in the list of noisy sentences that the file has. */
export type NerInspection = Inspection & { listed: Set<string> };

/** Reads a file without the other side, for its problems. */
export async function readAlone(planned: Planned, options: WalkOptions & { problems: Problems }): Promise<Walk> {
  return (await walkThrough(planned, undefined, options, () => ({ visit() {} }))).walk;
}

/** Checks one file on its own. */
export async function inspectNer(
  file: InputFile,
  side: Side,
  given: NerSettings,
  log: Problems,
): Promise<NerInspection> {
  let found: NerInspection = { units: 0, tokens: 0, items: 0, samples: [], listed: new Set() };
  await withAdvice(given, log, async (settings, problems, trial) => {
    const planned = await planFile(file, side, settings);
    const { walk, visitor } = await walkThrough(planned, undefined, { problems, trial }, (each) => new Inspector(each));
    const { samples, slices, tokens, items } = visitor;
    const { gold } = walk;
    const all = side === "gold" ? items : gold.reading.out.summary.items;
    // The rules say most about a file that is refused.
    if (!trial) found.rules = gold.decisions();
    if (!trial && gold.reading.isWhole)
      found = {
        ...found,
        units: walk.units - walk.declined,
        tokens,
        items: all,
        readAs: gold.readAs(),
        samples,
        listed: slices.listed,
      };
    if (side === "gold" && problems.errorCount === 0) checkGold(walk, slices, trial !== undefined, problems);
  });
  return found;
}

/** Records what is wrong with the gold as a whole. */
export function checkGold(
  { gold, labels, units }: Walk,
  slices: Slices,
  mayBeEmpty: boolean,
  problems: Problems,
): void {
  const file = gold.planned.file.name;
  if (slices.overflowed)
    problems.warn("too-many-keys", { file }, `only the first ${MAX_KEYS} keys of the headers give slices.`);
  if (labels.goldNames().length > 0 || mayBeEmpty) return;
  if (units >= THRESHOLDS.blindSentences) throw blindGold(file, 1, `has no entity in ${units} sentences`);
  problems.warn("no-entities", { file }, "the gold has no entities, so every score is 0.");
}

export function requireTokens(file: InputFile, problems: Problems): void {
  const message =
    "the train option compares the text of entities, and this file has no tokens. Give a file with tokens.";
  problems.error("no-tokens", { file: file.name }, message);
}

class Inspector {
  readonly samples: Sample[] = [];
  readonly slices: Slices;
  tokens = 0;
  items = 0;

  constructor(private readonly walk: Walk) {
    this.slices = new Slices(walk.gold.planned.settings);
  }

  visit(): void {
    const { aligned } = this.walk;
    this.items += aligned.gold.length;
    for (let at = 0; at < aligned.size; at++) {
      this.slices.of(aligned, at);
      this.tokens += aligned.text(at)?.tokenCount ?? Math.max(aligned.unit(at).length, 0);
      if (this.samples.length < MAX_SAMPLES) this.addSamples(at);
    }
  }

  private addSamples(at: number): void {
    const { aligned, labels } = this.walk;
    const [unit, text] = [aligned.unit(at), aligned.text(at)];
    // Without words, the entities have only what the file says of them.
    const isPlaced = text !== undefined && (!unit.hasStrings() || aligned.gold.lastOf(at) > aligned.gold.firstOf(at));
    const [spans, first, last] = isPlaced
      ? [aligned.gold, aligned.gold.firstOf(at), aligned.gold.lastOf(at)]
      : [unit.spans, unit.first, unit.last];
    for (let span = first; span < last && this.samples.length < MAX_SAMPLES; span++) {
      const [start, label] = [spans.start[span], labels.names[spans.label[span]]];
      const written = isPlaced
        ? aligned.textOf(at, spans, span)
        : (spans.texts.get(span) ?? `[${start}, ${spans.end[span]}]`);
      const where = unit.id ?? `line ${unit.lineOf(isPlaced ? text.tokenAt(start) : Math.max(start, 0))}`;
      if (label !== undefined) this.samples.push({ where, label, texts: [written] });
    }
  }
}
