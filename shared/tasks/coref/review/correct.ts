import { Text } from "../../../spans/text.js";
import type { Mark } from "../../../statistics/schema.js";
import type { InputFile } from "../../../text/input-file.js";
import type { Problems } from "../../../text/problems.js";
import { groupBy } from "../../review/groups.js";
import { boundsOf, endOf, haveSameBounds, holds, overlap, startOf } from "../../review/marks.js";
import type { Correction, Rewritten } from "../../review/reviewer.js";
import { byUnit, inCharactersOf, rawBytes, rawLines, writeChecked } from "../../review/rewrite.js";
import { requireSentences, sentencesOf, writtenWords } from "../blind.js";
import { CONLLU } from "../formats/conllu/index.js";
import { pairsOf } from "../model/document.js";
import type { CorefOptions } from "../model/options.js";
import { CONLL, conllu, editBrackets, type NewMention } from "./brackets.js";
import { type Edited, editedMentions } from "./edits.js";
import { corpusOf, markOf, placesOf, type Source, tokenList, wordsIn } from "./ground.js";
import { editLinks } from "./links.js";

export type ReadSources = (
  file: InputFile,
  options: CorefOptions,
  problems: Problems,
) => Promise<{ sources: Source[]; format: string }>;

const NOT_TOKENS = "the gold marks whole tokens, and this mention cuts one or is an empty node.";
const NO_HEADS = "it changes only a head, and the gold has none.";
const CROSSES = "two mentions of one chain would overlap without nesting, which brackets cannot say.";

/** CoNLL and CoNLL-U with only the corrected brackets changed. Any other file becomes JSON Lines. */
export async function correctCoref(
  file: InputFile,
  corrections: Correction[],
  { options, read }: { options: CorefOptions; read: ReadSources },
  problems: Problems,
): Promise<Rewritten> {
  const { sources, format } = await read(file, options, problems);
  requireSentences(sources);
  const lines = format === "conll" || format === CONLLU ? await rawLines(file) : undefined;
  const dialect = lines && (format === CONLLU ? conllu(lines) : CONLL);
  const grounds = sources.map((source) => new Ground(source, dialect === undefined));
  const skipped = new Map<string, string>();
  const newLabel = labelMaker(sources);
  const edited = new Map<number, Edited[]>();
  for (const [unit, own] of byUnit(corrections)) {
    const ground = grounds[unit];
    for (const { id, add, remove } of own) {
      if (add.some((mark) => !ground.offsetsOf(mark))) skipped.set(id, NOT_TOKENS);
      else if (!dialect?.hasHeads && add.some((mark) => remove.some((old) => haveSameBounds(mark, old))))
        skipped.set(id, NO_HEADS);
    }
    const marks = ground.marks();
    for (let count = -1; count !== skipped.size; ) {
      const left = own.filter(({ id }) => !skipped.has(id));
      const mentions = editedMentions(marks, left, newLabel, skipped);
      edited.set(unit, mentions);
      count = skipped.size;
      const crossing = new Set(dialect ? crossingIn(mentions, marks).map(boundsOf) : []);
      for (const { id, regroup } of left)
        if (regroup?.mentions.some((mark) => crossing.has(boundsOf(mark)))) skipped.set(id, CROSSES);
    }
  }

  function write(units: Map<number, Edited[]>): Uint8Array {
    if (!lines || !dialect) {
      const records = grounds.map((ground, unit) =>
        ground.record(
          units.get(unit)?.map(({ mark }) => mark),
          options,
        ),
      );
      return Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(""));
    }
    const copy = [...lines];
    for (const [unit, own] of units) {
      const mentions = own.map((each) => grounds[unit].mentionOf(each));
      editBrackets(copy, sources[unit], mentions, dialect);
      if (format === CONLLU) editLinks(copy, sources[unit], mentions);
    }
    return rawBytes(copy);
  }

  const newOptions = dialect ? undefined : { goldFormat: undefined, goldOffsets: undefined };
  const old = corpusOf(sources);
  const bytes = await writeChecked({
    file,
    isInPlace: dialect !== undefined,
    old,
    corrections,
    skipped,
    edited,
    write,
    read: async (written, own) => corpusOf((await read(written, { ...options, ...newOptions }, own)).sources),
    isRight: (again, unit, mentions) =>
      chainsText(again.marks(unit)) === chainsText(mentions?.map(({ mark }) => mark) ?? old.marks(unit)),
  });
  return { bytes, newOptions, skipped };
}

const chainsOf = (marks: Mark[]): Mark[][] => [...groupBy(marks, ({ label }) => label).values()];

/** The new or moved mentions that overlap another of their chain, where neither lies in the other. */
function crossingIn(mentions: Edited[], old: Mark[]): Mark[] {
  const changed = new Set(mentions.flatMap(({ mark, old: at = -1 }) => (old[at]?.label === mark.label ? [] : [mark])));
  const cross = (a: Mark, b: Mark): boolean => overlap(a, b) && !holds(a, b) && !holds(b, a);
  // Suffixes tell the brackets of mentions with gaps apart.
  return chainsOf(mentions.map(({ mark }) => mark).filter(({ pieces }) => pieces.length === 1)).flatMap((chain) =>
    chain.filter((mark) => changed.has(mark) && chain.some((other) => cross(mark, other))),
  );
}

/** The same for the same chains under any labels. */
const chainsText = (marks: Mark[]): string =>
  chainsOf(marks)
    .map((chain) => chain.map(boundsOf).sort().join(";"))
    .sort()
    .join("\n");

/** Gives labels like the file's, which it does not have. */
function labelMaker(sources: Source[]): () => string {
  const labels = new Set(sources.flatMap(({ chains }) => chains));
  const [first = ""] = labels;
  const prefix = /^[a-z]*(?=\d+$)/i.exec(first)?.[0] ?? (first === "" ? "" : "e");
  let number = labels.size;
  return () => {
    while (labels.has(`${prefix}${++number}`));
    return `${prefix}${number}`;
  };
}

/** Takes marks back to the offsets of one document. */
class Ground {
  constructor(
    private readonly source: Source,
    private readonly isJson: boolean,
  ) {}

  private known:
    | { text?: Text; places: (token: number) => number; firsts: Map<number, number>; lasts: Map<number, number> }
    | undefined;

  private get tokens(): NonNullable<Ground["known"]> {
    if (this.known) return this.known;
    const { source } = this;
    const text = wordsIn(source);
    // JSON Lines count whole words.
    const list = tokenList(this.isJson ? writtenWords(source) : source.tokens);
    const places = placesOf(list, text);
    const filled = Array.from({ length: list.length || (text?.tokenCount ?? 0) }, (_, token) => token).filter(
      (token) => places(token) < places(token + 1),
    );
    const [firsts, lasts] = [0, 1].map((shift) => new Map(filled.map((token) => [places(token + shift), token])));
    this.known = { text, places, firsts, lasts };
    return this.known;
  }

  private get countsCharacters(): boolean {
    const { source } = this;
    return this.isJson && source.text !== undefined && (!writtenWords(source) || source.tokens?.parts !== undefined);
  }

  marks(): Mark[] {
    const { source } = this;
    const places = placesOf(tokenList(source.tokens), this.tokens.text);
    return source.mentions.map((mention) => markOf(mention, source, places));
  }

  /** Each piece's first and last token, or its characters with the end excluded. */
  offsetsOf(mark: Mark): number[] | undefined {
    const { text, firsts, lasts } = this.tokens;
    if (startOf(mark) === endOf(mark)) return undefined;
    if (text === undefined) return mark.pieces.flatMap(([start, end]) => [start, end - 1]);
    if (this.countsCharacters) return inCharactersOf(Text.of(this.source.text as string), text, mark).flat();
    const tokens = mark.pieces.flatMap(([start, end]) => [firsts.get(start), lasts.get(end)]);
    return tokens.every((token) => token !== undefined) ? tokens : undefined;
  }

  mentionOf({ mark, old, replaces }: Edited): NewMention {
    const { mentions } = this.source;
    if (old !== undefined) return { ...mentions[old], label: mark.label, old };
    const pieces = this.offsetsOf(mark) as number[];
    const isInside = (token = -1): boolean => pairsOf(pieces).some(([first, last]) => first <= token && token <= last);
    const head = [this.tokens.firsts.get(mark.head ?? -1), mentions[replaces ?? -1]?.head].find(isInside) ?? pieces[0];
    return { pieces, label: mark.label, head, replaces };
  }

  record(marks = this.marks(), { endExclusive }: CorefOptions): object {
    const { source, countsCharacters } = this;
    const words = countsCharacters ? undefined : writtenWords(source);
    const shift = endExclusive && !countsCharacters ? 1 : 0;
    const written = (mark: Mark): unknown => {
      const pairs = pairsOf(this.offsetsOf(mark) ?? []).map(([start, end]) => [start, end + shift]);
      return pairs.length > 1 ? pairs : pairs[0];
    };
    const chains = chainsOf(marks);
    const textOf = (mark: Mark): string =>
      mark.pieces.map(([start, end]) => this.tokens.text?.slice(start, end).trim()).join(" ");
    return {
      doc_key: source.unnamed ? undefined : source.name,
      text: source.text,
      sentences: words && sentencesOf(words),
      clusters: chains.map((chain) => chain.map(written)),
      clusters_strings: countsCharacters ? chains.map((chain) => chain.map(textOf)) : undefined,
    };
  }
}
