import type { VNode } from "preact";
import { cellText, columnGroups, filled, type Table, thousands } from "../../shared/text/table.js";
import { useRemembered } from "../history.js";
import { Card, type Children, Note } from "./blocks.js";
import type { PageCell, PageTable, RichCell } from "./cells.js";

const FIRST_ROWS = 200;

const isRich = (cell: PageCell): cell is RichCell => typeof cell === "object" && "content" in cell;

function sortKey(cell: PageCell): string | number | undefined {
  if (typeof cell !== "object") return cell === "" ? undefined : cell;
  return isRich(cell) ? cell.sortBy : Array.isArray(cell) ? cell[0] : cell.mean;
}

type Order = { at: number; descending: boolean };
const collator = new Intl.Collator("en", { numeric: true });

/** Rows without a value come last, either way. */
function sorted<Row extends { cells: PageCell[] }>(rows: Row[], { at, descending }: Order): Row[] {
  return rows.toSorted((one, other) => {
    const [a, b] = [sortKey(one.cells[at]), sortKey(other.cells[at])];
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const order = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
    return descending ? -order : order;
  });
}

/** A wide table scrolls by itself, with the keyboard too. */
export function Scroller({ label, children }: Children & { label: string }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: the arrow keys scroll what has the focus
    <div class="scroller" tabIndex={0} role="group" aria-label={label}>
      {children}
    </div>
  );
}

/** `nameAt` is the column that names the rows, and stays in view while the others scroll. */
export function DataTable({ table, nameAt }: { table: PageTable; nameAt?: number }): VNode {
  const { title, columns, rows, footer = [], note } = table;
  const [order, setOrder] = useRemembered<Order | undefined>(`order of ${title}`, undefined);
  const [showsAll, setShowsAll] = useRemembered(`all of ${title}`, false);
  const names = nameAt ?? (columns[0]?.kind === "text" ? 0 : undefined);
  const groups = columnGroups(columns);
  const starts = new Set(groups.filter((group) => group.title).map((group) => group.start));
  const classOf = (at: number): string =>
    [columns[at].kind === "text" ? "text" : "number", starts.has(at) && "group-start", at === names && "name"]
      .filter(Boolean)
      .join(" ");

  const heading = (text: string, at: number): VNode => {
    const sortable = text !== "" && rows.length > 1 && rows.some((row) => sortKey(row[at]) !== undefined);
    const active = order?.at === at;
    const descending = active ? !order.descending : columns[at].kind !== "text" && text !== "#";
    return (
      <th
        class={classOf(at)}
        scope="col"
        aria-sort={active ? (order.descending ? "descending" : "ascending") : undefined}
      >
        {sortable ? (
          <button type="button" class="sort" onClick={() => setOrder({ at, descending })}>
            {text}
          </button>
        ) : (
          <span>{text}</span>
        )}
      </th>
    );
  };
  const rowView = (cells: PageCell[], key: number): VNode => (
    <tr key={key}>
      {columns.map((column, at) => {
        const cell = cells[at];
        const Tag = at === names ? "th" : "td";
        const text = isRich(cell) ? undefined : cellText(cell, column);
        return (
          <Tag class={classOf(at)} scope={at === names ? "row" : undefined}>
            {isRich(cell) ? cell.content : column.kind === "text" ? <bdi>{text}</bdi> : text}
          </Tag>
        );
      })}
    </tr>
  );

  const numbered = rows.map((cells, key) => ({ cells, key }));
  const shown = (order ? sorted(numbered, order) : numbered).slice(0, showsAll ? undefined : FIRST_ROWS);
  return (
    <>
      <Scroller label={title}>
        <table>
          <thead>
            {groups.length > 0 && (
              <tr class="groups">
                {groups.map(({ title, span }) =>
                  title ? (
                    <th colSpan={span}>
                      <span>{title}</span>
                    </th>
                  ) : (
                    <td colSpan={span} />
                  ),
                )}
              </tr>
            )}
            <tr>{columns.map((column, at) => heading(column.title, at))}</tr>
          </thead>
          <tbody>{shown.map(({ cells, key }) => rowView(cells, key))}</tbody>
          {footer.length > 0 && <tfoot>{footer.map(rowView)}</tfoot>}
        </table>
      </Scroller>
      {shown.length < rows.length && (
        <div>
          <button type="button" onClick={() => setShowsAll(true)}>
            Show all {thousands(rows.length)}
          </button>
        </div>
      )}
      {note && <Note>{note}</Note>}
    </>
  );
}

/** Nothing for a table without rows. */
export function TableCard({ table }: { table: Table }): VNode | null {
  const [shown] = filled([table]);
  if (!shown) return null;
  return (
    <Card title={shown.title}>
      <DataTable table={shown} />
    </Card>
  );
}
