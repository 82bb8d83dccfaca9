import { CLOSE, HYPHEN, OPEN } from "../../../../text/bytes.js";
import { InputError, type Problems, quote } from "../../../../text/problems.js";
import type { Declaration } from "./sentences.js";

/** Where the label and the head stand among an opening bracket's fields. */
export type Fields = {
  /** An `eid` names an entity throughout the file, and a `GRP` within a document. */
  labelName: "eid" | "GRP";
  label: number;
  /** -1 if the file has no heads. */
  head: number;
};

export type Bracket = {
  /** As written. */
  text: string;
  opens: boolean;
  closes: boolean;
  entity: string;
  /** 2 and 3 in `e1[2/3]`. A mention in one piece is part 1 of 1. */
  part: number;
  parts: number;
  head: string | undefined;
};

const PART = /^(.+)\[(\d+)\/(\d+)\]$/s;
export const USUAL_DECLARATION = '"# global.Entity = eid-etype-head-other"';

export function fieldsIn({ fields }: Declaration): Fields {
  const names = fields.split("-");
  const labelName = names.includes("GRP") ? "GRP" : "eid";
  return { labelName, label: names.indexOf(labelName), head: names.indexOf("head") };
}

export const areSameFields = (a: Fields | undefined, b: Fields | undefined): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** The file's last declaration governs it all, as in the official scorer. */
export function declaredFields(file: string, declarations: Declaration[], problems: Problems): Fields | undefined {
  const last = declarations.at(-1);
  if (last === undefined) return undefined;
  const fields = fieldsIn(last);
  if (fields.label < 0) {
    const message = `global.Entity is ${quote(last.fields)}, which has no field for the entity's label. Name it eid, as in ${USUAL_DECLARATION}.`;
    throw new InputError("bad-declaration", { file, line: last.line }, message);
  }
  const other = declarations.find((declaration) => !areSameFields(fieldsIn(declaration), fields));
  if (other) {
    const message = `global.Entity is ${quote(other.fields)} here, and ${quote(last.fields)} on line ${last.line}. The official scorer would read the whole file by the last. Write all brackets with the same fields.`;
    problems.doubt("mixed-declarations", { file, line: other.line }, message);
  }
  return fields;
}

/** The bracket that starts at some place in an `Entity=` value. Text outside all brackets neither opens nor closes. */
export function bracketAt(cell: string, start: number, fields: Fields): Bracket {
  const opens = cell.charCodeAt(start) === OPEN;
  let label = "";
  let head: string | undefined;
  let field = 0;
  let fieldStart = opens ? start + 1 : start;
  let end = fieldStart;
  for (; ; end++) {
    const code = end < cell.length ? cell.charCodeAt(end) : OPEN;
    if (code !== OPEN && code !== CLOSE && (code !== HYPHEN || !opens)) continue;
    if (field === fields.label || !opens) label = cell.slice(fieldStart, end);
    else if (field === fields.head) head = cell.slice(fieldStart, end);
    if (code !== HYPHEN) break;
    field++;
    fieldStart = end + 1;
  }
  const closes = end < cell.length && cell.charCodeAt(end) === CLOSE;
  const numbered = label.endsWith("]") ? PART.exec(label) : null;
  return {
    text: cell.slice(start, closes ? end + 1 : end),
    opens,
    closes,
    entity: numbered ? numbered[1] : label,
    part: numbered ? Number(numbered[2]) : 1,
    parts: numbered ? Number(numbered[3]) : 1,
    head,
  };
}
