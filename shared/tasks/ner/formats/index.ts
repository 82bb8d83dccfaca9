import type { NerFormat } from "../reader/format.js";
import { biocJson } from "./bioc-json.js";
import { biocXml } from "./bioc-xml.js";
import { brat } from "./brat.js";
import { columns } from "./columns/index.js";
import { conllu } from "./conllu.js";
import { documents } from "./documents.js";
import { i2b2 } from "./i2b2.js";
import { inlineTags } from "./inline-tags.js";
import { inlineXml } from "./inline-xml.js";
import { json, parquet } from "./json/index.js";
import { listTable } from "./list-table.js";
import { pubtator } from "./pubtator.js";
import { spanTable } from "./span-table.js";
import { tagLines } from "./tag-lines.js";

/** The first that fits a file's sample reads it. */
export const NER_FORMATS: NerFormat[] = [
  documents,
  pubtator,
  biocXml,
  biocJson,
  i2b2,
  brat,
  listTable,
  spanTable,
  parquet,
  json,
  conllu,
  inlineTags,
  inlineXml,
  tagLines,
  columns,
];
