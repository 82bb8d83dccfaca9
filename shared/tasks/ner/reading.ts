import { Batch } from "../../spans/batch.js";
import { untilTooManyErrors } from "../../text/error-limit.js";
import type { InputFile } from "../../text/input-file.js";
import { InputError, Problems, quote } from "../../text/problems.js";
import { type Decision, namedFormat } from "../format.js";
import type { Side } from "../scorer.js";
import { refuseUnread } from "../unread-formats.js";
import { columns } from "./formats/columns/index.js";
import { NER_FORMATS } from "./formats/index.js";
import type { Labels } from "./labels.js";
import { formatOfFolder } from "./plan/folder.js";
import { decide, type Plan, type PlanContext } from "./plan/plan.js";
import { hasZeroForO, type Sample, takeSample } from "./plan/sample.js";
import type { NerFormat } from "./reader/format.js";
import { type Scheme, Tagging } from "./reader/tagging.js";
import { Writer } from "./reader/writer.js";
import type { NerSettings } from "./settings.js";

/** A file with all that is known of how to read it. */
export type Planned = {
  file: InputFile;
  side: Side;
  settings: NerSettings;
  format: NerFormat;
  plan: Plan;
  decisions: Decision[];
};

/** Throws `InputError` where the sample leaves open how to read the file. */
export async function planFile(file: InputFile, side: Side, given: NerSettings, gold?: Plan): Promise<Planned> {
  const sample = await takeSample(file);
  const tagColumn = side === "gold" ? given.tagColumn : (given.predColumn ?? given.tagColumn);
  const settings = { ...given, tagColumn, tagList: given.tagList ?? (hasZeroForO(sample) ? ["O"] : undefined) };
  const context: PlanContext = { side, settings, gold, decisions: [] };
  const asked = side === "gold" ? settings.goldFormat : settings.predFormat;
  if (asked === undefined)
    refuseUnread(
      file.name,
      sample.lines,
      NER_FORMATS.map(({ name }) => name),
    );
  const shownBy = (each: Sample): NerFormat | undefined =>
    NER_FORMATS.find((format) => format !== columns && format.fits(each, context));
  const own = asked === undefined ? (shownBy(sample) ?? columns) : undefined;
  const ofFolder = own === columns ? await formatOfFolder(sample, shownBy) : undefined;
  const rules = [
    {
      name: "option",
      reason: "an option names it",
      apply: () => (asked === undefined ? undefined : namedFormat(NER_FORMATS, file.name, asked)),
    },
    { name: "folder", reason: "it is plain text, and the other files of its folder have tags", apply: () => ofFolder },
    ...NER_FORMATS.map((each) => ({
      name: each.name,
      reason: each.sign,
      apply: () => (each === own ? each : undefined),
    })),
  ];
  const format = decide("format", rules, sample, context.decisions) as NerFormat;
  const plan = { ...(await format.plan?.(sample, context)), ...(ofFolder && { isLikeFolder: true }) };
  return { file: sample.file, side, settings, format, plan, decisions: context.decisions };
}

export type ReadContext = {
  labels: Labels;
  /** Whether a file with tokens alone will do. */
  allowBlind?: boolean;
  /** What an earlier reading of the whole file has shown. */
  scheme?: Scheme;
  respelt?: ReadonlyMap<string, string>;
};

class Stopped extends Error {}

/** One reading of a file, batch by batch. The reader waits between chunks of the file until its batches are taken. */
export class Reading {
  readonly problems = new Problems();
  readonly tagging: Tagging;
  readonly out: Writer;
  /** With what the reader has added, once the file has been read. */
  plan: Plan;
  /** Whether the reader came to the file's end. */
  isWhole = false;
  private readonly ready: Batch[] = [];
  private readonly spare: Batch[] = [];
  private running: Promise<void> | undefined;
  private state: "reading" | "stopping" | "done" = "reading";
  private wakeReader = (): void => {};
  private wakeTaker = (): void => {};

  constructor(
    readonly planned: Planned,
    { labels, allowBlind, scheme, respelt }: ReadContext,
  ) {
    const { file, side, settings, plan } = planned;
    const context = {
      file: file.name,
      side,
      settings,
      labels,
      allowBlind,
      respelt,
      tagList: settings.tagList,
      problems: this.problems,
    };
    this.plan = plan;
    this.tagging = new Tagging(context, settings.decode ?? "conlleval", scheme);
    this.out = new Writer(context, this.tagging, this);
  }

  /** Takes a full batch from the reader, and gives it an empty one. */
  swap(full: Batch): Batch {
    this.ready.push(full);
    return this.spare.pop() ?? new Batch();
  }

  /** Bad input ends the batches, and is recorded in `problems`. Any other fault is thrown. */
  async next(): Promise<Batch | undefined> {
    while (this.ready.length === 0 && this.state !== "done") {
      const woken = new Promise<void>((resolve) => (this.wakeTaker = resolve));
      this.running ??= this.run();
      this.wakeReader();
      await Promise.race([woken, this.running]);
    }
    if (this.ready.length === 0) await this.running;
    return this.ready.shift();
  }

  /** Whether the file has been read to its end, and its last batch taken. */
  get isUsedUp(): boolean {
    return this.isWhole && this.ready.length === 0;
  }

  /** Takes back a batch that is no longer needed. */
  recycle(batch: Batch): void {
    batch.clear();
    this.spare.push(batch);
  }

  /** Closes the file, if it has not been read to its end. */
  async stop(): Promise<void> {
    if (this.state === "reading") this.state = "stopping";
    this.wakeReader();
    await this.running;
  }

  private async run(): Promise<void> {
    const { file, format, plan } = this.planned;
    try {
      await this.problems.attempt(async () => {
        const findings = await format.read(
          { ...file, open: (borrow) => this.paced(untilTooManyErrors(file, this.problems).open(borrow)) },
          this.out,
          plan,
        );
        this.plan = { ...plan, ...findings };
        this.finish();
        this.isWhole = true;
      });
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
    } finally {
      if (this.out.batch.size > 0) this.ready.push(this.out.batch);
      this.state = "done";
    }
  }

  private async *paced(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      if (this.ready.length > 0 && this.state === "reading") {
        const woken = new Promise<void>((resolve) => (this.wakeReader = resolve));
        this.wakeTaker();
        await woken;
      }
      if (this.state === "stopping") throw new Stopped();
      yield chunk;
    }
  }

  /** Records what shows only at the end of the file. */
  private finish(): void {
    const { file, side, settings } = this.planned;
    const { blindLine, names = [], hasChosen, read } = this.plan;
    if (blindLine !== undefined && !this.out.context.allowBlind) throw withoutTags(file.name, blindLine, side);
    // A row that could not be read may be why there is no sentence, or why the tags after it seem ill-formed.
    if (this.problems.errorCount === 0) {
      if (this.out.summary.units === 0) throw emptyFile(file.name);
      this.tagging.finish(this.problems);
    }
    const isOwn = side !== "gold" && settings.predColumn !== undefined;
    if (settings.tagColumn === undefined || hasChosen || blindLine !== undefined || !(isOwn || names.length > 0))
      return;
    // The numbers of the gold's columns say nothing of records.
    if (side !== "gold" && !isOwn && this.plan.columns === undefined && /^[\d, ]+$/.test(settings.tagColumn)) return;
    const message = `there is no column ${quote(settings.tagColumn)} here. Give a name from the first row, a JSON key or, without names, a number.`;
    const options: Record<string, string> =
      side === "gold"
        ? { tagColumn: read ?? "", predColumn: settings.predColumn ?? settings.tagColumn }
        : { predColumn: read ?? "" };
    const fixes = read === undefined ? undefined : [{ label: `Read ${quote(read)} here`, options }];
    throw new InputError("no-column", { file: file.name }, message, { fixes });
  }
}

export function emptyFile(file: string): InputError {
  const message = "the file has no sentences. Check that the program which writes it has finished.";
  return new InputError("empty-file", { file }, message);
}

function withoutTags(file: string, line: number, side: Side): InputError {
  if (side === "gold") return blindGold(file, line, "has words but no tags or list of entities");
  const message =
    'the file has words but no tags or entities. Put each token\'s predicted tag in the last column, or give JSON records "tags" or "entities".';
  return new InputError("no-tags", { file, line }, message);
}

export function blindGold(file: string, line: number, sign: string): InputError {
  const remedy = "Give the labelled file as gold. To check predictions against this one, use `spantally validate`.";
  return new InputError("blind-gold", { file, line }, `the gold ${sign}, like the blind test file. ${remedy}`);
}
