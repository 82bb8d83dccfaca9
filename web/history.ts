import { useReducer } from "preact/hooks";

/** What the reader left at one entry of the browser's history. The entries of one stay in a view share `settings`. */
type Visit = { path: string; scroll: number; settings: Map<string, unknown> };

const visits = new Map<number, Visit>();
const currentPath = (): string => location.hash.split("?")[0];

function newVisit(last?: Visit): Visit {
  const path = currentPath();
  const visit = { path, scroll: 0, settings: last?.path === path ? last.settings : new Map() };
  // The browser keeps an entry's state through a reload, so a count would repeat an id.
  const id = Math.random();
  history.replaceState(id, "");
  visits.set(id, visit);
  return visit;
}

// The browser would scroll at once, while the view is still empty. A saved report has no such delay.
if (!document.getElementById("embedded")) history.scrollRestoration = "manual";

let current = newVisit();
let cameBack = false;
let scrolling = new AbortController();

/** A view's data comes after the view, so this goes on until the page is long enough, or the reader takes over. */
function scrollOnceLoaded(top: number, done: AbortController): void {
  const observer = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) done.abort();
  });
  observer.observe(document.body);
  done.signal.addEventListener("abort", () => observer.disconnect());
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => done.abort(), { signal: done.signal });
}

/** To be called when the link has changed, while the old view is still on show. */
export function enterLink(): void {
  current.scroll = scrollY;
  scrolling.abort();
  const known = visits.get(history.state);
  cameBack = known !== undefined;
  current = known ?? newVisit(current);
  scrolling = new AbortController();
  if (known) scrollOnceLoaded(known.scroll, scrolling);
}

/** Whether Back or Forward led here, so that the view must not scroll by itself. */
export const isReturn = (): boolean => cameBack;

/** As `useState`, for a setting such as a table's order, which Back brings back. `name` is unique in its view. */
export function useRemembered<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const set = (value: Value): void => {
    current.settings.set(name, value);
    redraw();
  };
  return [current.settings.has(name) ? (current.settings.get(name) as Value) : initial, set];
}
