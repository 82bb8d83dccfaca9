import { HASH, NINE, ZERO } from "../../../text/bytes.js";
import { Cells, hasSingleTabs } from "../../../text/cells.js";
import { FieldCache } from "../../../text/field-cache.js";
import type { Line } from "../../../text/line.js";
import { plural, quote } from "../../../text/problems.js";
import { type HeadRow, scanLines } from "../../../text/scanner.js";
import { type ConlluPlan, planConllu, WIDTH } from "../plan/columns/conllu.js";
import { describeColumns } from "../plan/columns/layout.js";
import { wrongTask } from "../plan/columns/table.js";
import { most } from "../plan/thresholds.js";
import { Comments, isHeader } from "../reader/comments.js";
import type { NerFormat } from "../reader/format.js";
import { isTag, prefixFirst } from "../tags/tags.js";

const FORM = 1;
const MISC = 9;

/** NorNE and DaNE write `name`, Stanza `ner`, and others `NE` or `Entity`. */
const MISC_KEYS = ["name", "ner", "ne", "entity"];

/** The numbers of a multiword token's first and last word, and its own tags. */
type Multiword = { first: number; last: number; tags: (string | undefined)[] };

/** Ten columns or more, with a word's number in the first and its head in the seventh. */
const isWordRow = ({ text }: HeadRow): boolean =>
  /^\d+([-.]\d+)?((\t[^\t]+){5}\t(\d+|_)(\t[^\t]+){3}|( +[^ \t]+){5} +(\d+|_)( +[^ \t]+){3})/.test(text);

/** CoNLL-U, with the tags in a column or in MISC. */
export const conllu: NerFormat<ConlluPlan> = {
  name: "conllu",
  sign: "most rows have CoNLL-U's ten columns",
  // A HIPE file's row with a number for its token looks the same, so it takes the first row and most others.
  fits: ({ rows }) => rows.length > 0 && isWordRow(rows[0]) && most(rows, isWordRow),
  plan: planConllu,

  async read(file, out, { tagColumns, firstLine, hasChosen }) {
    const { tagging } = out;
    const comments = new Comments(out);
    const misc = new MiscTags(out.context.settings.tagColumn);
    const texts = new FieldCache((text) => (text === "_" ? undefined : text));
    const cells = new Cells();
    let multiword: Multiword | undefined;
    const layers = Math.max(tagColumns.length, 1);
    const tagOf = (row: Line, layer: number): string | undefined =>
      tagColumns.length === 0
        ? misc.tagOf(row)
        : tagColumns[layer] < row.count
          ? texts.get(row, tagColumns[layer])
          : undefined;
    const readTag = (row: Line, layer: number): number =>
      tagging.read(tagOf(row, layer) ?? inheritedTag(multiword, row, layer), row.number);
    const allLayers = <T>(row: Line, of: (row: Line, layer: number) => T): T[] =>
      Array.from({ length: layers }, (_, layer) => of(row, layer));

    function readRow(row: Line): void {
      if (row.count >= WIDTH && isWord(row)) {
        out.batch.addToken(row, row.bounds[2 * FORM], row.bounds[2 * FORM + 1]);
        out.addRow(layers === 1 ? readTag(row, 0) : tagging.stacks.tagOf(allLayers(row, readTag)), row.number);
        return;
      }
      // 3-4 is a multiword token, and 3.1 an empty node.
      const [, first, joint, last] = /^(\d+)(?:([-.])(\d+))?$/.exec(row.field(0)) ?? [];
      if (first === undefined || row.count < WIDTH) {
        const fault = first === undefined ? "does not start with a number" : `has ${plural(row.count, "field")}`;
        const message = `the row ${quote(row.text())} ${fault}. Give each word its number and all ten columns of CoNLL-U.`;
        out.problems.error("row-width", out.place(row.number), message);
      } else if (joint === "-") multiword = { first: Number(first), last: Number(last), tags: allLayers(row, tagOf) };
    }

    function readLine(line: Line): void {
      if (line.count === 0) {
        multiword = undefined;
        out.endRows();
      } else if (line.initial(0) !== HASH)
        readRow(hasSingleTabs(line) || cells.splitAtTabs(line).count < WIDTH ? line : cells);
      else if (isHeader(line)) comments.readHeader(line);
      else comments.read(line);
    }
    await scanLines(file, readLine, undefined, true);
    out.endRows();

    if (misc.keys.size === 0 && misc.coreferenceLine !== undefined) throw wrongTask(file.name, misc.coreferenceLine);
    const names = [...misc.keys.values()];
    const place =
      tagColumns.length > 0 ? describeColumns(tagColumns) : names.map((key) => `${key}= in MISC`).join(", ");
    const fields = { tokens: describeColumns([FORM]), ...(place && { tags: place }) };
    return {
      fields,
      names,
      read: names[0],
      hasChosen: hasChosen || misc.hasChosen(),
      blindLine: place ? undefined : firstLine,
    };
  },
};

/** Only a whole number is a word's. */
function isWord({ bytes, bounds }: Line): boolean {
  for (let at = bounds[0]; at < bounds[1]; at++) if (bytes[at] < ZERO || bytes[at] > NINE) return false;
  return bounds[1] > bounds[0];
}

/** Stanza tags a multiword token, and not its words. Then only the first may open the entity, and the last close it. */
function inheritedTag(multiword: Multiword | undefined, row: Line, layer: number): string {
  const word = multiword ? Number(row.field(0)) : 0;
  if (multiword === undefined || word < multiword.first || word > multiword.last) return "O";
  const tag = multiword.tags[layer] ?? "O";
  if (tag === "O" || !isTag(tag)) return tag;
  const usual = prefixFirst(tag);
  const opens = word === multiword.first && /^[BSU]/i.test(usual);
  const closes = word === multiword.last && /^[ELSU]/i.test(usual);
  const prefix = opens ? "B" : closes ? "E" : "I";
  return usual === tag ? prefix + tag.slice(1) : tag.slice(0, -1) + prefix;
}

/** `entities` are NameTag's: those that a word is in, each with a number of its own, as in `ORG_1-LOC_2`. */
type Attribute = { value: string; entities?: string[] };

class MiscTags {
  /** Each key that was found, as the file first spells it. */
  readonly keys = new Map<string, string>();
  coreferenceLine: number | undefined;
  private readonly attributes = new FieldCache((text) => this.find(text.split("|")));
  private line = 0;
  private entitiesBefore: string[] = [];

  constructor(private readonly chosen: string | undefined) {}

  hasChosen(): boolean {
    return this.keys.has(this.chosen?.toLowerCase() ?? "");
  }

  tagOf(row: Line): string | undefined {
    this.line = row.number;
    const attribute = this.attributes.get(row, MISC);
    if (attribute?.entities === undefined) return attribute?.value;
    const tags = attribute.entities.map(
      (entity) => `${this.entitiesBefore.includes(entity) ? "I" : "B"}-${entity.replace(/_\d+$/, "")}`,
    );
    // A multiword token repeats the entities of its first word.
    if (isWord(row)) this.entitiesBefore = attribute.entities;
    return tags.join("|");
  }

  private find(fields: string[]): Attribute | undefined {
    for (const key of this.chosen === undefined ? MISC_KEYS : [this.chosen.toLowerCase(), ...MISC_KEYS]) {
      // Where the chosen key is there, a word without it is outside entities.
      if (this.hasChosen() && key !== this.chosen?.toLowerCase()) return undefined;
      const field = fields.find((text) => text[key.length] === "=" && text.slice(0, key.length).toLowerCase() === key);
      if (field === undefined) continue;
      if (/^entity=.*[()]/i.test(field)) {
        this.coreferenceLine ??= this.line;
        continue;
      }
      if (!this.keys.has(key)) this.keys.set(key, field.slice(0, key.length));
      const value = field.slice(key.length + 1);
      const entities = value.split(/(?<=_\d{1,9})-/);
      return key === "ne" && !isTag(value) && entities.every((entity) => /._\d+$/.test(entity))
        ? { value, entities }
        : { value };
    }
    return undefined;
  }
}
