import { isFence } from "../../plan/records/answers.js";
import type { Sample } from "../../plan/sample.js";

const LOOKED_AT = 4000;

/** `{"` or `[{"`, also with Python's quotes, which get their error later. */
const OPENS_OBJECT = /^(\[\s*)*\{\s*["']/;
const ONLY_BRACKETS = /^[[{][[\]{}\s,]*$/;
/** A list whose first member is an object, an empty list, a string or a number. */
const OPENS_LIST = /^(\[\s*)+(\{|\]\s*[,\]]|"[^"]*"\s*[,\]]|"\S*\\"|-?\d+\s*[,\]])/;
/** A model's answer that was written as a JSON string. */
const OPENS_QUOTED_ANSWER = /^"(```\w*\\n|\[\]"$|[[{\s]+(\\n\s*[[{]?)*\\")/;
const WHOLE_RECORD = /^\{\s*".*\}$|^\[\s*(\{\s*"|\[\s*["\d]).*\]$/;

/** A column file's first token can be `{` or `[` too, but a tag follows it. */
function opensJson(row: string): boolean {
  const start = row.slice(0, LOOKED_AT);
  if (OPENS_OBJECT.test(start) || OPENS_QUOTED_ANSWER.test(start)) return true;
  if (ONLY_BRACKETS.test(start)) return row !== "[," && row !== "{,";
  return OPENS_LIST.test(start) && (/[\]},]$/.test(row) || row.includes('", '));
}

export function isJson({ lines }: Sample): boolean {
  const [first = "", ...next] = lines.map(({ text }) => text).filter((text) => !text.startsWith("#"));
  if (opensJson(first)) return true;
  // Below a code fence, a comment, a title or a model's prose it is still JSON.
  if ((isFence(first) || first.startsWith("// ")) && opensJson(next[0] ?? "")) return true;
  const filled = next.filter((row) => row !== "[]" && row !== "{}");
  return filled.slice(0, 3).some((row) => WHOLE_RECORD.test(row));
}
