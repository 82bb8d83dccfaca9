import { corefud } from "./coref/corefud/index.js";
import { coref } from "./coref/index.js";
import { ner } from "./ner/index.js";

/** The list of tasks. The first takes the files that no other claims. */
export const TASKS = [ner, coref, corefud] as const;
