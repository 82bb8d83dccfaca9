// The last cell of a row of CoNLL-U has attributes, as in `Entity=(e1)|SpaceAfter=No`.

const MISC = /[^\t\r\n]+(?=[\r\n]*$)/;

const attributesOf = (line: string): string[] =>
  (MISC.exec(line)?.[0] ?? "_").split("|").filter((each) => each !== "_");

/** It is empty if the row has none. */
export const attributeOf = (line: string, name: string): string =>
  attributesOf(line)
    .find((each) => each.startsWith(`${name}=`))
    ?.slice(name.length + 1) ?? "";

/** A new attribute goes where the alphabet has it, and an empty one is left out. */
export function withAttribute(line: string, name: string, value: string): string {
  const key = `${name}=`;
  const attributes = attributesOf(line);
  const known = attributes.findIndex((each) => each.startsWith(key));
  const at = known >= 0 ? known : attributes.findIndex((each) => each > key);
  attributes.splice(at < 0 ? attributes.length : at, Number(known >= 0), ...(value === "" ? [] : [key + value]));
  return line.replace(MISC, () => attributes.join("|") || "_");
}
