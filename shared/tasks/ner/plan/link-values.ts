import { most } from "./thresholds.js";

const LINK = /^<?(Q\d+|NIL\w*|[A-Z]\d{6,}|[A-Za-z_]+:[A-Z]*\d+|https?:\/\/\S*(wiki|dbpedia)\S*)>?(\||$)/;

export const looksLikeLinks = (values: unknown[]): boolean =>
  most(values.filter(Boolean), (id) => LINK.test(String(id)));
