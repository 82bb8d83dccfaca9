import { enterLink } from "./history.js";
import { createStore } from "./store.js";

export type Query = Record<string, string | undefined>;

/** The page's links and the API's paths have the same form. */
export function pathOf(steps: string[], query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `/${steps.map(encodeURIComponent).join("/")}${given.length > 0 ? `?${new URLSearchParams(given)}` : ""}`;
}

export const datasetPath = (dataset: string, rest: string[] = [], query?: Query): string =>
  pathOf(["datasets", dataset, ...rest], query);

/** A chosen metric goes along to every view of its dataset, and through those that have no use for it. */
export function datasetLink(dataset: string, rest?: string[], query?: Query): string {
  const { steps, query: now } = route.get();
  const isInside = steps[0] === "datasets" && steps[1] === dataset;
  return `#${datasetPath(dataset, rest, isInside && now.metric ? { metric: now.metric, ...query } : query)}`;
}

export type Route = { steps: string[]; query: Query };

function currentRoute(): Route {
  const [path, ...search] = location.hash.slice(1).split("?");
  const query = Object.fromEntries(new URLSearchParams(search.join("?")));
  try {
    return { steps: path.split("/").filter(Boolean).map(decodeURIComponent), query };
  } catch {
    // A broken escape leads to no view.
    return { steps: [path], query };
  }
}

export const route = createStore(currentRoute());
addEventListener("hashchange", () => {
  enterLink();
  route.set(currentRoute());
});

export function go(link: string): void {
  location.hash = link;
}

function changedLink(change: Query): string {
  const { steps, query } = currentRoute();
  return `#${pathOf(steps, { ...query, ...change })}`;
}

/** A view's settings are kept in its link. */
export const setQuery = (change: Query): void => go(changedLink(change));

/** As `setQuery`, for a change that Back should not stop at. */
export const replaceQuery = (change: Query): void => location.replace(changedLink(change));

/** A name that the user typed. These could not be a step of a path, so the server would never see them. */
export function checkedName(kind: string, typed: string): string {
  const name = typed.trim();
  if (/^\.{0,2}$|[%?#/]/.test(name))
    throw new Error(`Choose a ${kind} name that is not . or .. and has none of % ? # /.`);
  return name;
}
