import { runInNewContext } from "node:vm";
import type { ColumnMetaData, Compressors, RowGroup, SchemaElement } from "hyparquet";
import { parquetHeader, readColumn } from "hyparquet/src/column.js";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { getSchemaPath } from "hyparquet/src/schema.js";

/** Dozens of times what a sound group needs. */
const millisecondsFor = (values: number): number => Math.ceil(5000 + values / 200);

export const valuesIn = ({ columns }: RowGroup): number =>
  columns.reduce((sum, { meta_data }) => sum + Math.abs(Number(meta_data?.num_values ?? 0)), 0);

/**
 * Throws if a group's pages are damaged. hyparquet trusts the counts in them, so one wrong byte can keep it busy for
 * minutes, inside promises that nothing can interrupt. Here they are decoded without promises, under a time limit.
 */
export function checkPages(
  bytes: ArrayBuffer,
  schema: SchemaElement[],
  group: RowGroup,
  compressors: Compressors,
): void {
  const rows = Number(group.num_rows);
  function decode(column: ColumnMetaData): void {
    const start = Number(column.dictionary_page_offset || column.data_page_offset);
    const view = new DataView(bytes, start, Number(column.total_compressed_size));
    checkHeaders(view, column);
    const { path_in_schema: pathInSchema } = column;
    const schemaPath = getSchemaPath(schema, pathInSchema);
    const { element } = schemaPath[schemaPath.length - 1];
    readColumn(
      { view, offset: 0 },
      { groupStart: 0, selectStart: 0, selectEnd: rows, groupRows: rows },
      { ...column, pathInSchema, schemaPath, element, compressors, parsers: DEFAULT_PARSERS },
    );
  }
  const decodeAll = (): void => {
    for (const { meta_data } of group.columns) if (meta_data) decode(meta_data);
  };
  runInNewContext("decodeAll()", { decodeAll }, { timeout: millisecondsFor(valuesIn(group)) });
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
