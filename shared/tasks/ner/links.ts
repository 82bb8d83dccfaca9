/** A ranked list of ids in a knowledge base. */
export type Link = readonly string[] | undefined;

export const CUTOFFS = [1, 3, 5] as const;

const WIKIDATA = /^<?(?:(?:https?:\/\/)?(?:www\.|m\.)?wikidata\.org\/(?:entity|wiki)\/|wd:)?(Q\d+)\/?>?$/i;
const WIKIPEDIA = /^<?(?:(?:https?:)?\/\/)?(?:[a-z-]+\.){0,2}wikipedia\.org\/wiki\/([^#>]+)/i;
/** Entity linkers number the clusters of mentions that have no entry. */
const NIL = /^NIL[_-]?\d*$/i;

/** A ranked list of links. `_` or `-` is no link. */
export function parseLink(candidates: readonly string[]): Link {
  const ids = candidates
    .map((candidate) => candidate.trim())
    .filter((candidate) => candidate !== "" && candidate !== "_" && candidate !== "-")
    .slice(0, Math.max(...CUTOFFS))
    .map(idOf);
  return ids.length > 0 ? ids : undefined;
}

/** A Wikidata URL is its id, and a Wikipedia URL its page's title. A title has `_` for a space. */
function idOf(link: string): string {
  if (NIL.test(link)) return "NIL";
  const id = WIKIDATA.exec(link)?.[1];
  if (id !== undefined) return id.toUpperCase();
  const page = WIKIPEDIA.exec(link)?.[1];
  return (page === undefined ? link : unescaped(page)).replaceAll(" ", "_");
}

/** A title may hold a % that escapes nothing. */
function unescaped(page: string): string {
  try {
    return decodeURIComponent(page);
  } catch {
    return page;
  }
}
