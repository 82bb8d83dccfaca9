import type { NerFormat } from "../reader/format.js";
import { biocJson } from "./bioc-json.js";
import { biocXml } from "./bioc-xml.js";
import { brat } from "./brat.js";
import { columns } from "./columns/index.js";
import { conllu } from "./conllu.js";
import { i2b2 } from "./i2b2.js";
import { inlineTags } from "./inline-tags.js";
import { inlineXml } from "./inline-xml.js";
import { json } from "./json/index.js";
import { listTable } from "./list-table.js";
import { parquet } from "./parquet.js";
import { pubtator } from "./pubtator.js";
import { spanTable } from "./span-table.js";
import { tagLines } from "./tag-lines.js";

/** The first that fits a file's sample reads it. */
export const NER_FORMATS: NerFormat[] = [
  parquet,
  pubtator,
  biocXml,
  biocJson,
  i2b2,
  brat,
  json,
  listTable,
  spanTable,
  conllu,
  inlineTags,
  inlineXml,
  tagLines,
  columns,
];
