import { createContext, runInContext } from "node:vm";
import type { ColumnMetaData, Compressors, RowGroup, SchemaElement } from "hyparquet";
import { flatten } from "hyparquet";
import { assembleColumn } from "hyparquet/src/assemble.js";
import { parquetHeader, readColumn } from "hyparquet/src/column.js";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { getSchemaPath, isFlatColumn } from "hyparquet/src/schema.js";

const OTHER_ROWS = "a column has another number of rows";

/** The words of a list are only written out again, so they stay bytes. */
const KEEPING_BYTES = { ...DEFAULT_PARSERS, stringFromBytes: (bytes: Uint8Array) => bytes };

const timed = createContext();

/** Dozens of times what a sound group needs. */
const millisecondsFor = (values: number): number => Math.ceil(5000 + values / 200);

export const valuesIn = ({ columns }: RowGroup): number =>
  columns.reduce((sum, { meta_data }) => sum + Math.abs(Number(meta_data?.num_values ?? 0)), 0);

/**
 * A group's columns, by name. Throws if its pages are damaged. hyparquet trusts the counts in them, so one wrong byte can
 * keep it busy for minutes, inside promises that nothing can interrupt. Here they are decoded without, under a time limit.
 */
export function decodeGroup(
  bytes: ArrayBuffer,
  schema: SchemaElement[],
  group: RowGroup,
  compressors: Compressors,
): [name: string, values: ArrayLike<unknown>][] {
  const rows = Number(group.num_rows);
  function decode(column: ColumnMetaData): ReturnType<typeof readColumn> {
    const start = Number(column.dictionary_page_offset || column.data_page_offset);
    const view = new DataView(bytes, start, Number(column.total_compressed_size));
    checkHeaders(view, column);
    const { path_in_schema: pathInSchema } = column;
    const schemaPath = getSchemaPath(schema, pathInSchema);
    const { element } = schemaPath[schemaPath.length - 1];
    const isInList = schemaPath.length === 4 && schemaPath[1].element.converted_type === "LIST";
    const parsers = isInList ? KEEPING_BYTES : DEFAULT_PARSERS;
    return readColumn(
      { view, offset: 0 },
      { groupStart: 0, selectStart: 0, selectEnd: rows, groupRows: rows },
      { ...column, pathInSchema, schemaPath, element, compressors, parsers },
    );
  }
  function decodeAll(): ReturnType<typeof decodeGroup> {
    const columns = group.columns.flatMap(({ meta_data }) => meta_data ?? []);
    const leaves = new Map(columns.map((column) => [column.path_in_schema.join("."), decode(column)]));
    if ([...leaves.values()].some(({ numRows = rows }) => numRows !== rows)) throw new RangeError(OTHER_ROWS);
    const [root] = getSchemaPath(schema, []);
    return root.children.map((child) => {
      const values = isFlatColumn([root, child])
        ? flatten(leaves.get(child.element.name)?.data)
        : assembleColumn(child, leaves, DEFAULT_PARSERS, 0, rows);
      if (values.length !== rows) throw new RangeError(OTHER_ROWS);
      return [child.element.name, values];
    });
  }
  timed.decodeAll = decodeAll;
  try {
    return runInContext("decodeAll()", timed, { timeout: millisecondsFor(valuesIn(group)) });
  } finally {
    timed.decodeAll = undefined;
  }
}

/** Room is taken for the values that a page says it has. A dictionary's take a byte each at least. */
function checkHeaders(view: DataView, { num_values, total_uncompressed_size }: ColumnMetaData): void {
  let left = Number(num_values);
  for (const reader = { view, offset: 0 }; reader.offset < view.byteLength - 1; ) {
    const header = parquetHeader(reader);
    const values = (header.data_page_header ?? header.data_page_header_v2)?.num_values ?? 0;
    const entries = header.dictionary_page_header?.num_values ?? 0;
    left -= values;
    const fits = entries <= header.uncompressed_page_size && header.uncompressed_page_size <= total_uncompressed_size;
    if (!(fits && left >= 0 && values >= 0 && header.compressed_page_size >= 0))
      throw new RangeError("a page is larger than its column");
    reader.offset += header.compressed_page_size;
  }
}
