import { isJsonObject, type JsonObject } from "../../../../text/json-value.js";
import { quote } from "../../../../text/problems.js";

// A path is keys joined by dots. In a list, `0` is the first item, `-1` the last and `*` each. The empty path is the whole.

export type Getter = (value: unknown) => unknown;

/** What each of some values has at each path. Paths nearer the top come first. */
export type Columns = Map<string, unknown[]>;

const MAX_COLUMNS = 1000;

/** A value that cannot be read. The message says what is wrong with it. */
export class BadValue extends Error {
  override name = "BadValue";
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const isText = (value: unknown): value is string => typeof value === "string";
export const isGiven = (value: unknown): boolean => value !== undefined && value !== null;
export const isFilled = (value: unknown): boolean => isGiven(value) && (value as string).length !== 0;
export const isListOf = (value: unknown, fits: (item: unknown) => boolean): value is unknown[] =>
  Array.isArray(value) && value.every(fits);

export const pathTo = (parent: string, key: string): string =>
  `${parent}${parent && "."}${key.replace(/[\\.*]/g, "\\$&")}`;

export const stepsOf = (path: string): string[] => path.match(/(?:[^\\.]|\\.)+/gs) ?? [];
export const keyOf = (step: string): string => step.replace(/\\(.)/gs, "$1");
export const isInList = (path: string): boolean => /\.-?\d+(\.|$)/.test(path);
export const parentOf = (path: string): string => stepsOf(path).slice(0, -1).join(".");
/** The last key, which is no place in a list. */
export const nameOf = (path: string): string =>
  keyOf(stepsOf(path).findLast((step) => !/^(-?\d+|\*)$/.test(step)) ?? "");

/** A path that the sample gave goes into a list only as that had one item. With `isFound`, a second is an error. */
export function getter(path: string | undefined, isFound = false): Getter {
  if (path === undefined) return () => undefined;
  const getters = stepsOf(path).reduceRight<Getter | undefined>((next, step, depth) => {
    if (step === "*") return (list) => (Array.isArray(list) && next ? list.map(next) : list);
    const key = keyOf(step);
    const index = /^-?\d+$/.test(key) ? Number(key) : undefined;
    const isOnly = isFound && index === 0 && depth > 0;
    const own: Getter = (value) => {
      if (typeof value !== "object" || value === null) return undefined;
      if (!Array.isArray(value)) return (value as JsonObject)[key];
      if (isOnly && value.length > 1)
        throw new BadValue("bad-value", `${quote(path)} is read, and that list has several items here. Keep one.`);
      return index === undefined ? undefined : value.at(index);
    };
    return next === undefined ? own : (value) => next(own(value));
  }, undefined);
  return getters ?? ((value) => value);
}

export function columnsOf(values: unknown[]): Columns {
  const columns: Columns = new Map([["", values]]);
  for (const [path, column] of columns) {
    const children = new Map<string, unknown[]>();
    const add = (key: string, value: unknown, at: number): void => {
      if (key === "" || !isGiven(value)) return;
      let child = children.get(key);
      if (child === undefined && columns.size === MAX_COLUMNS) return;
      if (child === undefined) {
        child = new Array(values.length).fill(undefined);
        children.set(key, child);
        columns.set(pathTo(path, key), child);
      }
      child[at] = value;
    };
    const index = column.every((value) => !Array.isArray(value) || value.length <= 1) ? "0" : "-1";
    for (const [at, value] of column.entries()) {
      if (isJsonObject(value)) for (const key in value) add(key, value[key], at);
      else if (path !== "" && Array.isArray(value) && isJsonObject(value.at(-1))) add(index, value.at(-1), at);
    }
  }
  return columns;
}

const plain = (path: string): string => keyOf(path).toLowerCase().replace(/[ -]/g, "_");

/** The path that an option names, in any letter case, if some value has it. It is then among the columns. */
export function namedPath(columns: Columns, written: string | undefined): string | undefined {
  if (!written) return undefined;
  const known = columns.has(written) ? written : [...columns.keys()].find((path) => plain(path) === plain(written));
  if (known !== undefined) return known;
  const column = (columns.get("") as unknown[]).map(getter(written));
  if (column.some(isGiven)) columns.set(written, column);
  return columns.has(written) ? written : undefined;
}
