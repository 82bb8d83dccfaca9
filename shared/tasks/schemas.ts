import { corefudFieldsSchema } from "./coref/corefud/schema.js";
import { corefFieldsSchema } from "./coref/schema.js";
import { nerFieldsSchema } from "./ner/schema.js";

/** Each task's fields of a report. They stand apart from the list of tasks, so that scoring never loads zod's full build. */
export const TASK_FIELDS = [nerFieldsSchema, corefFieldsSchema, corefudFieldsSchema] as const;
