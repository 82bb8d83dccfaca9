import type { Spans } from "../../spans/spans.js";

/** A ranked list of ids in a knowledge base. */
export type Link = readonly string[] | undefined;

export const CUTOFFS = [1, 3, 5] as const;

const WIKIDATA = /^<?(?:(?:https?:\/\/)?(?:www\.|m\.)?wikidata\.org\/(?:entity|wiki)\/|wd:)?(Q\d+)\/?>?$/i;
const WIKIPEDIA = /^<?(?:(?:https?:)?\/\/)?(?:[a-z-]+\.){0,2}wikipedia\.org\/wiki\/([^#>]+)/i;
/** The link of a mention that has no entry in the knowledge base. */
export const NIL = "NIL";
/** Some linkers number the clusters of such mentions. */
const NIL_SPELLINGS = /^(?:NIL[_-]?\d*|<NIL>|<NO_MAPPING>|--NME--|CUI-less|(?:\w+:)?-1)$/i;

/** What columns and scripts write for a missing value. The letter case sets them apart from titles, such as `NaN`. */
const NO_LINK = new Set(["", "_", "-", "None", "none", "nan", "null", "NULL", "N/A", "<NA>"]);

/** It joins the ids of a mention of several concepts, such as "breast and ovarian cancer". */
const AND = "|";

/** As in `MESH:D003924`. What follows it must look like a code, since a page's title may hold a colon too. */
const PREFIX = /^[A-Za-z][\w.-]*:(?=[A-Z]*\d[\w.]*$)/;

/** A ranked list of links. An empty one is NIL. */
export function parseLink(candidates: readonly string[]): Link {
  if (candidates.length === 1 && candidates[0].trim() === "") return [NIL];
  const ids = candidates
    .map((candidate) => candidate.trim())
    .filter((candidate) => !NO_LINK.has(candidate))
    .slice(0, Math.max(...CUTOFFS))
    .map(idOf);
  return ids.length > 0 ? ids : undefined;
}

/** One link, in which `D1|D2` is both ids and no ranking, as in PubTator and BioC. */
export function parseCompositeLink(written: string): Link {
  const ids = new Set(written.split(AND).flatMap((id) => parseLink([id]) ?? []));
  if (ids.size > 1) ids.delete(NIL);
  return ids.size > 0 ? [[...ids].sort().join(AND)] : undefined;
}

export const conceptsOf = (link: string): string[] => link.split(AND);

export const withoutPrefix = (id: string): string => id.replace(PREFIX, "");

/** A prefix counts only if both ids have one. */
export function isSameLink(a: string, b: string): boolean {
  if (a === b || !(a.includes(":") || b.includes(":"))) return a === b;
  const [these, those] = [a, b].map(conceptsOf);
  const isAmongThose = (id: string): boolean =>
    those.some((other) => other === id || other === withoutPrefix(id) || withoutPrefix(other) === id);
  return these.length === those.length && these.every(isAmongThose);
}

/** A span's first id, unless that is NIL. */
export function idInKb(spans: Spans, span: number): string | undefined {
  const id = spans.extras.link?.[span]?.[0];
  return id === NIL ? undefined : id;
}

export const kindOfId = (id: string): string =>
  /^Q\d+$/.test(id) ? "Wikidata" : /^[A-Z]*\d+$/.test(id) ? "code" : "title";

/** A Wikidata URL is its id, and a Wikipedia URL its page's title. A title has `_` for a space. */
function idOf(link: string): string {
  if (NIL_SPELLINGS.test(link)) return NIL;
  const id = WIKIDATA.exec(link)?.[1];
  if (id !== undefined) return id.toUpperCase();
  const page = WIKIPEDIA.exec(link)?.[1];
  return (page === undefined ? link.replace(PREFIX, (prefix) => prefix.toUpperCase()) : unescaped(page)).replaceAll(
    " ",
    "_",
  );
}

/** A title may hold a % that escapes nothing. */
function unescaped(page: string): string {
  try {
    return decodeURIComponent(page);
  } catch {
    return page;
  }
}
