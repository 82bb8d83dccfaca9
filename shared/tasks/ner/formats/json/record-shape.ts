import type { Member, Shape } from "../../../../kernels/json-shape.js";
import { ANY_VALUE, ID_VALUE, TAG_LIST, TEXT_STRING, TOKEN_LIST } from "../../../../kernels/layout.js";
import { OPEN_OBJECT } from "../../../../text/bytes.js";
import { isJsonObject } from "../../../../text/json-value.js";
import type { RecordPlan } from "../../plan/records/index.js";
import { SLICE_KEYS } from "../../plan/records/names.js";

/** The general reader looks at the values under these keys: the slices, and the verdict of Prodigy's annotator. */
const INSPECTED_KEYS = [...SLICE_KEYS, "answer"];

/** What the kernel is to expect of records like this one, if it can read them. `spanKind` is for their list of spans. */
export function recordShape(
  record: unknown,
  { paths, sections, keys }: RecordPlan,
  spanKind: number,
): Shape | undefined {
  const { id, text, tokens, tags, spans, links, answer } = paths;
  if ((links ?? answer ?? sections) !== undefined || [id, text, tokens].some((path) => path?.includes(".")))
    return undefined;
  const listKind = tags === undefined ? spanKind : TAG_LIST;
  if ((tags ?? spans) === "")
    return Array.isArray(record) && (id ?? text ?? tokens) === undefined
      ? { opening: 0, members: [{ kind: listKind }] }
      : undefined;
  if (!isJsonObject(record) || !Array.isArray(record[(tags ?? spans) as string])) return undefined;

  const roles = [
    { path: id, kind: ID_VALUE, fits: (value: unknown) => typeof value !== "object" },
    { path: text, kind: TEXT_STRING, fits: (value: unknown) => typeof value === "string" },
    { path: tokens, kind: TOKEN_LIST, fits: isPlainList },
    { path: tags ?? spans, kind: listKind, fits: tags === undefined ? Array.isArray : isPlainList },
  ];
  const members = Object.entries(record).map(([key, value]): Member | undefined => {
    const [role, another] = roles.filter(({ path }) => path === key);
    const isUsual = keys.includes(key) && !INSPECTED_KEYS.includes(key) && !/[\\.*]/.test(key) && !another;
    return isUsual && (role?.fits(value) ?? true) ? { key, kind: role?.kind ?? ANY_VALUE } : undefined;
  });
  return members.every((member) => member !== undefined) ? { opening: OPEN_OBJECT, members } : undefined;
}

const isPlainList = (value: unknown): boolean =>
  Array.isArray(value) && value.length > 0 && typeof value[0] !== "object";
