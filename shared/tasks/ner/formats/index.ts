import type { NerFormat } from "../reader/format.js";
import { brat } from "./brat.js";
import { columns } from "./columns/index.js";
import { conllu } from "./conllu.js";
import { inlineTags } from "./inline-tags.js";
import { inlineXml } from "./inline-xml.js";
import { json } from "./json/index.js";
import { tagLines } from "./tag-lines.js";

/** The first that fits a file's sample reads it. */
export const NER_FORMATS: NerFormat[] = [brat, json, conllu, inlineTags, inlineXml, tagLines, columns];
