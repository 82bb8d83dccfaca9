import { createContext, runInContext } from "node:vm";
import type { ColumnMetaData, Compressors, RowGroup, SchemaElement, SchemaTree } from "hyparquet";
import { flatten } from "hyparquet";
import { assembleColumn } from "hyparquet/src/assemble.js";
import { parquetHeader, readColumn } from "hyparquet/src/column.js";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { getSchemaPath, isFlatColumn } from "hyparquet/src/schema.js";
import { type Column, jsonWriter } from "./parquet-json.js";
import { isPlainList, ListColumn, type Page } from "./parquet-lists.js";

/** `features` are what Hugging Face's datasets say of each column. */
export type ParquetFile = {
  bytes: ArrayBuffer;
  schema: SchemaElement[];
  compressors: Compressors;
  features: Record<string, unknown>;
};

const OTHER_ROWS = "a column has another number of rows";

const timed = createContext();

/** Dozens of times what sound groups need. */
const millisecondsFor = (values: number): number => Math.ceil(5000 + values / 200);

export const valuesIn = ({ columns }: RowGroup): number =>
  columns.reduce((sum, { meta_data }) => sum + Math.abs(Number(meta_data?.num_values ?? 0)), 0);

/**
 * Each group's columns. Throws if its pages are damaged. hyparquet trusts the counts in them, so one wrong byte can
 * keep it busy for minutes, inside promises that nothing can interrupt. Here they are decoded without, under a time limit.
 */
export function decodeGroups(file: ParquetFile, groups: RowGroup[]): Column[][] {
  const [root] = getSchemaPath(file.schema, []);
  const values = groups.reduce((sum, group) => sum + valuesIn(group), 0);
  timed.decode = (): Column[][] =>
    groups.map((group) =>
      root.children.map((field) => {
        const values = decodeField(file, group, [root, field]);
        if (values.length !== Number(group.num_rows)) throw new RangeError(OTHER_ROWS);
        return { key: Buffer.from(`${JSON.stringify(field.element.name)}:`), values };
      }),
    );
  try {
    return runInContext("decode()", timed, { timeout: millisecondsFor(values) });
  } finally {
    timed.decode = undefined;
  }
}

/** A field of the rows is stored as one column for each of its leaves. */
function decodeField(file: ParquetFile, group: RowGroup, [root, field]: SchemaTree[]): Column["values"] {
  const { bytes, schema, compressors, features } = file;
  const rows = Number(group.num_rows);
  const { name } = field.element;
  const jsonOf = jsonWriter(features[name]);
  const leaves = new Map<string, ReturnType<typeof readColumn>>();
  for (const { meta_data: column } of group.columns) {
    if (column?.path_in_schema[0] !== name) continue;
    const start = Number(column.dictionary_page_offset || column.data_page_offset);
    const view = new DataView(bytes, start, Number(column.total_compressed_size));
    const pages = pagesOf(view, column);
    const { path_in_schema: pathInSchema } = column;
    const schemaPath = getSchemaPath(schema, pathInSchema);
    const { element } = schemaPath[schemaPath.length - 1];
    const decoder = { ...column, pathInSchema, schemaPath, element, compressors, parsers: DEFAULT_PARSERS };
    if (isPlainList(decoder, pages)) return new ListColumn(view, pages, decoder, jsonOf);
    const all = { groupStart: 0, selectStart: 0, selectEnd: rows, groupRows: rows };
    const leaf = readColumn({ view, offset: 0 }, all, decoder);
    if ((leaf.numRows ?? rows) !== rows) throw new RangeError(OTHER_ROWS);
    leaves.set(pathInSchema.join("."), leaf);
  }
  const values: ArrayLike<unknown> = isFlatColumn([root, field])
    ? flatten(leaves.get(name)?.data)
    : assembleColumn(field, leaves, DEFAULT_PARSERS, 0, rows);
  return { length: values.length, addJson: (json, row) => json.addString(jsonOf(values[row])) };
}

/** Room is taken for the values that a page says it has, so that is checked. A dictionary's take a byte each at least. */
function pagesOf(view: DataView, { num_values, total_uncompressed_size }: ColumnMetaData): Page[] {
  const pages: Page[] = [];
  let left = Number(num_values);
  for (const reader = { view, offset: 0 }; reader.offset < view.byteLength - 1; ) {
    const header = parquetHeader(reader);
    const values = (header.data_page_header ?? header.data_page_header_v2)?.num_values ?? 0;
    const entries = header.dictionary_page_header?.num_values ?? 0;
    left -= values;
    const fits = entries <= header.uncompressed_page_size && header.uncompressed_page_size <= total_uncompressed_size;
    if (!(fits && left >= 0 && values >= 0 && header.compressed_page_size >= 0))
      throw new RangeError("a page is larger than its column");
    pages.push({ header, offset: reader.offset });
    reader.offset += header.compressed_page_size;
  }
  return pages;
}
