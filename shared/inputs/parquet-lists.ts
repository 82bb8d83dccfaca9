// Nearly all values of a corpus are the words and tags in its lists. hyparquet makes an object of each, which takes several
// times as long as scoring them. So it only unpacks such a column's pages, and the values are numbered here.

import { readPage } from "hyparquet/src/column.js";
import { convert } from "hyparquet/src/convert.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import { getMaxDefinitionLevel, isListLike } from "hyparquet/src/schema.js";
import type { ColumnDecoder, DataReader, PageHeader, SchemaTree } from "hyparquet/src/types.js";
import { ByteList } from "../text/byte-list.js";
import { CLOSE_LIST, COMMA, OPEN_LIST } from "../text/bytes.js";
import { IntList } from "../text/int-list.js";
import { addJsonString } from "../text/json-bytes.js";
import { copyWords, viewOf } from "../text/words.js";

/** A page's header, and the place of what follows it. */
export type Page = { header: PageHeader; offset: number };

/** The number of the text `null`. A dictionary's values come next. */
const NULL = 0;
/** The only item of a row that has no list. */
const NO_LIST = -1;

const encodingOf = (header: PageHeader): string =>
  (header.data_page_header ?? header.data_page_header_v2)?.encoding ?? "";

function holdsStrings({ type, element }: ColumnDecoder): boolean {
  const isString =
    (element.converted_type ?? "UTF8") === "UTF8" && (element.logical_type?.type ?? "STRING") === "STRING";
  return type === "BYTE_ARRAY" && isString;
}

/** Whether a column is a list of single values, each of which is a string or in a dictionary. */
export function isPlainList(column: ColumnDecoder, pages: Page[]): boolean {
  const [, list, , item, deeper] = column.schemaPath as (SchemaTree | undefined)[];
  const repeatsOnce = [list, item].every((node) => node && node.element.repetition_type !== "REPEATED");
  const canRead = ({ header }: Page, at: number): boolean =>
    header.type === "DICTIONARY_PAGE"
      ? at === 0
      : encodingOf(header).endsWith("_DICTIONARY") || (encodingOf(header) === "PLAIN" && holdsStrings(column));
  return repeatsOnce && deeper === undefined && isListLike(list as SchemaTree) && pages.every(canRead);
}

/** One group's rows of a column that `isPlainList`. */
export class ListColumn {
  /** Values as JSON, each with a comma. Text `at` starts at `starts.get(at)`. */
  private readonly texts = new ByteList();
  private readonly starts = new IntList();
  /** The rows' values, by the numbers of their texts, and where each row starts among them. */
  private readonly items = new IntList();
  private readonly rows = new IntList();
  private entries = 0;

  /** Throws if the pages are damaged. */
  constructor(view: DataView, pages: Page[], column: ColumnDecoder, jsonOf: (value: unknown) => string) {
    this.starts.push(0);
    this.addText("null");
    for (const { header, offset } of pages) {
      const packed = new Uint8Array(view.buffer, view.byteOffset + offset, header.compressed_page_size);
      if (header.type !== "DICTIONARY_PAGE") this.readValues(packed, header, column);
      else {
        this.entries = header.dictionary_page_header?.num_values ?? 0;
        if (holdsStrings(column))
          this.addStrings(unpacked(packed, header.uncompressed_page_size, column), this.entries);
        else {
          const { data = [] } = readPage({ view, offset }, header, column, undefined, 0);
          for (const value of convert(data, column)) this.addText(jsonOf(value));
        }
      }
    }
    this.rows.push(this.items.length);
  }

  get length(): number {
    return this.rows.length - 1;
  }

  addJson(json: ByteList, row: number): void {
    const [items, starts] = [this.items.values, this.starts.values];
    const [first, last] = [this.rows.get(row), this.rows.get(row + 1)];
    if (first === last || items[first] === NO_LIST) {
      json.addString(first === last ? "[]" : "null");
      return;
    }
    let size = 0;
    for (let at = first; at < last; at++) size += starts[items[at] + 1] - starts[items[at]];
    json.push(OPEN_LIST);
    json.reserve(size);
    const [source, target] = [this.texts.view, json.view];
    let to = json.length;
    for (let at = first; at < last; at++) {
      const start = starts[items[at]];
      const length = starts[items[at] + 1] - start;
      copyWords(source, start, target, to, length);
      to += length;
    }
    json.bytes[to - 1] = CLOSE_LIST;
    json.length = to;
  }

  /** Parquet's levels say of each place in a list whether it starts a row, and how much of it is not null. */
  private readValues(packed: Uint8Array, header: PageHeader, column: ColumnDecoder): void {
    const full = getMaxDefinitionLevel(column.schemaPath);
    const empty = Number(column.schemaPath[1].element.repetition_type !== "REQUIRED");
    const { repetitions, definitions, reader } = levelsOf(packed, header, column, full);
    const values = this.numbersOf(reader, occurrences(definitions, full), encodingOf(header) === "PLAIN");
    this.items.length = this.addItems(repetitions, definitions, values, empty, full);
  }

  /** `empty` is the level of an empty list, and `full` that of a value. Gives the number of items. */
  private addItems(
    repetitions: Uint8Array,
    definitions: Uint8Array,
    values: Int32Array,
    empty: number,
    full: number,
  ): number {
    const items = this.items.reserve(definitions.length);
    let to = this.items.length;
    for (let at = 0, next = 0; at < definitions.length; at++) {
      const level = definitions[at];
      if (repetitions[at] === 0) this.rows.push(to);
      else if (level <= empty || this.rows.length === 0) throw new RangeError("a list goes on that has not begun");
      if (level !== empty) items[to++] = level === full ? values[next++] : level > empty ? NULL : NO_LIST;
    }
    return to;
  }

  /** The numbers of the texts of a page's values. */
  private numbersOf(reader: DataReader, count: number, isPlain: boolean): Int32Array {
    const numbers = new Int32Array(count);
    const first = this.starts.length - 1;
    if (isPlain) this.addStrings(reader, count);
    else if (count > 0) {
      const width = reader.view.getUint8(reader.offset++);
      if (width > 0) readRleBitPackedHybrid(reader, width, numbers, reader.view.byteLength - reader.offset);
    }
    for (let at = 0; at < count; at++) {
      if (!isPlain && numbers[at] >>> 0 >= this.entries) throw new RangeError("a value is not in its dictionary");
      numbers[at] = isPlain ? first + at : NULL + 1 + numbers[at];
    }
    return numbers;
  }

  /** Each has its length before it. */
  private addStrings({ view, offset }: DataReader, count: number): void {
    for (let left = count, at = offset; left > 0; left--) {
      const end = at + 4 + view.getUint32(at, true);
      if (end > view.byteLength) throw new RangeError("a string is longer than its page");
      addJsonString(this.texts, view, at + 4, end);
      this.endText();
      at = end;
    }
  }

  private addText(json: string): void {
    this.texts.addString(json);
    this.endText();
  }

  private endText(): void {
    this.texts.push(COMMA);
    this.starts.push(this.texts.length);
  }
}

function occurrences(levels: Uint8Array, level: number): number {
  let count = 0;
  for (let at = 0; at < levels.length; at++) if (levels[at] === level) count++;
  return count;
}

function unpacked(packed: Uint8Array, size: number, { codec, compressors }: ColumnDecoder): DataReader {
  return { view: viewOf(decompressPage(packed, size, codec, compressors)), offset: 0 };
}

/** `reader` is left at the values. The second version of a page has the levels' sizes in its header, and packs only the rest. */
function levelsOf(
  packed: Uint8Array,
  { data_page_header: first, data_page_header_v2: second, uncompressed_page_size: size }: PageHeader,
  column: ColumnDecoder,
  full: number,
): { repetitions: Uint8Array; definitions: Uint8Array; reader: DataReader } {
  const count = (first ?? second)?.num_values ?? 0;
  const [repetitions, definitions] = [new Uint8Array(count), new Uint8Array(count)];
  const reader = second ? { view: viewOf(packed), offset: 0 } : unpacked(packed, size, column);
  readRleBitPackedHybrid(reader, 1, repetitions, second?.repetition_levels_byte_length);
  readRleBitPackedHybrid(reader, 32 - Math.clz32(full), definitions, second?.definition_levels_byte_length);
  const isPacked = second !== undefined && second.is_compressed !== false && reader.offset < size;
  return {
    repetitions,
    definitions,
    reader: isPacked ? unpacked(packed.subarray(reader.offset), size - reader.offset, column) : reader,
  };
}
