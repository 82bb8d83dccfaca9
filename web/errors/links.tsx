import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Cell, Table } from "../../shared/text/table.js";
import { Card } from "../components/blocks.js";
import { linkCell, withoutEmptyColumns } from "../components/cells.js";
import { DataTable } from "../components/table.js";
import type { Query } from "../route.js";

/** Links into a stored run's errors, or to a document. A report that is not stored has none, and its cards stay plain. */
export const ErrorLinks = createContext<((filters: Query, view?: "errors" | "document") => string) | undefined>(
  undefined,
);

type LinkedProps = { table: Table; column: number; filtersOf: (row: Cell[]) => Query };

/** A table in which the names of one column lead to their errors. */
export function LinkedTableCard({ table, column, filtersOf }: LinkedProps): VNode | null {
  const linkTo = useContext(ErrorLinks);
  if (table.rows.length === 0) return null;
  const rows = table.rows.map((row) =>
    row.map((cell, at) => (linkTo && at === column ? linkCell(String(cell), linkTo(filtersOf(row))) : cell)),
  );
  return (
    <Card title={table.title}>
      <DataTable table={withoutEmptyColumns({ ...table, rows })} />
    </Card>
  );
}
