import { InputError } from "../../../../text/problems.js";
import type { Plan } from "../plan.js";

/** What is known of a layout before its columns are. */
export type Frame = {
  file: string;
  /** Whether only tabs, or the delimiter, separate the cells. Otherwise spaces do too. */
  tabs: boolean;
  delimiter?: string;
  /** The line that set the width. */
  widthLine: number;
};

/** Where things stand in a file with one token on each row. Columns count from 0, and -1 is none. */
export type Layout = Frame & {
  width: number;
  /** From the row of column names, which is at `widthLine`. */
  names?: string[];
  token: number;
  /** One column, or several layers of nested entities. A blind test file has none. */
  tags: number[];
  /** Whether `tags` were asked for as layers, of which a row may lack the later ones. */
  layered: boolean;
  link: number;
  /** Other columns of tags. If one has the same labels, nothing says which is meant. Absent where that is settled. */
  otherTags?: number[];
  /** The column that numbers the sentences, and then any that numbers the documents. */
  breaks: number[];
  /** Whether a blank row ends a sentence. */
  blanksEnd: boolean;
  /** Whether each row starts with pandas' index, which is then all that a blank row holds. */
  indexed: boolean;
  /** The tags of the first rows. They tell a token that starts with # from a comment. */
  firstTags: string[];
};

/** A file without rows has no layout. */
export type ColumnPlan = Plan & { layout?: Layout };

/** `column 4`, or `columns "outer" and "inner"`. */
export function describeColumns(columns: number[], names?: string[]): string {
  const each = columns.map((at) => (names?.[at] ? JSON.stringify(names[at]) : String(at + 1)));
  return each.length === 1 ? `column ${each[0]}` : `columns ${each.slice(0, -1).join(", ")} and ${each.at(-1)}`;
}

/** As the options `tagColumn` and `predColumn` take them. */
export const optionFor = (columns: number[], names?: string[]): string =>
  columns.map((at) => (/^[\w-]+$/.test(names?.[at] ?? "") ? names?.[at] : at + 1)).join(",");

export function fieldsOf({ names, token, tags, link, breaks }: Layout): Plan["fields"] {
  const fields = Object.entries({ tokens: [token], tags, links: [link], sentences: breaks });
  return Object.fromEntries(
    fields.filter(([, at]) => at[0] >= 0).map(([key, at]) => [key, describeColumns(at, names)]),
  );
}

export function severalTagColumns(file: string, line: number, columns: number[], names?: string[]): InputError {
  const message = `${describeColumns(columns, names)} hold tags, and nothing says which to read. For gold beside predictions, as Flair writes them and spantally-conlleval reads them, name those with the predColumn option (--pred-column), or give the file alone: \`spantally score FILE\`.`;
  const fixes = [
    { label: "Read them as layers of nested entities", options: { tagColumn: optionFor(columns, names) } },
    { label: "Read only the first", options: { tagColumn: optionFor(columns.slice(0, 1), names) } },
  ];
  return new InputError("merged-file", { file, line }, message, { fixes });
}
