import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { thousands } from "../../shared/text/table.js";
import { type Query, replaceQuery, setQuery } from "../route.js";

const MAX_PAGE = 1e9;

/** The number of the first item of the page that the link has chosen. */
export function offsetOf(query: Query, size: number): number {
  return size * (Math.min(Math.max(Number.parseInt(query.page ?? "", 10) || 1, 1), MAX_PAGE) - 1);
}

export function turnTo(page: number): void {
  setQuery({ page: String(page) });
  // Only once the link has changed, so that Back finds the place that was left.
  addEventListener("hashchange", () => scrollTo(0, 0), { once: true });
}

/** A link to a page past the last leads to the last. */
export function Pager({ offset, size, total }: { offset: number; size: number; total: number }): VNode | null {
  const [page, last] = [offset / size + 1, Math.max(Math.ceil(total / size), 1)];
  useLayoutEffect(() => {
    if (page > last) replaceQuery({ page: String(last) });
  }, [page, last]);
  if (last === 1) return null;
  return (
    <nav class="pager" aria-label="Pages">
      <button type="button" disabled={page === 1} onClick={() => turnTo(page - 1)}>
        Previous
      </button>
      <span>{`Page ${thousands(page)} of ${thousands(last)}`}</span>
      <button type="button" disabled={page >= last} onClick={() => turnTo(page + 1)}>
        Next
      </button>
    </nav>
  );
}
