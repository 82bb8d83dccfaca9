import { type OptionName, optionKind, optionsSchema } from "../../shared/evaluation/options.js";
import { flagOf } from "../../shared/tasks/option.js";
import { capitalised } from "../../shared/text/table.js";

const OPTIONS = Object.keys(optionsSchema.shape) as OptionName[];

/** The label of an option's field. */
export const fieldName = (option: string): string =>
  option === "merged" ? "One file holds both sides" : capitalised(flagOf(option).slice(2).replaceAll("-", " "));

/** The values that an option can have, where it has a list of them. */
export function choicesOf(option: OptionName): string[] | undefined {
  const schema = optionsSchema.shape[option].def.innerType.def;
  return schema.type === "enum" ? Object.keys(schema.entries) : undefined;
}

const NAME = `(?:${OPTIONS.join("|")})`;
const FLAG = `(?:${OPTIONS.map(flagOf).join("|")})(?![\\w-])`;

/** The ways in which a message speaks of an option. What is quoted is the user's own text, or a whole command. */
const MENTION = new RegExp(
  [
    '"(?:[^"\\\\\\n]|\\\\.)*"|`spantally [^`]*`',
    // the tagColumn option (--tag-column 3), the option split (--split test), predColumn (--pred-column)
    `(?:\\b(?:the )?(?:option |pattern )?${NAME} (?:option )?)?\\((${FLAG})(?: ([^)]+))?\\)`,
    // `--pred-offsets none`
    `\`(${FLAG})(?: ([^\`]+))?\``,
    // --pred-offsets none
    `(?<![\\w-])(${FLAG})(?: (\\S*[^\\s.,;:)]))?`,
    // the parts option, the option keys, option labelMap:
    `\\bthe (${NAME}) option\\b|\\b(?:the )?option (${NAME})\\b`,
  ].join("|"),
  "g",
);

const field = (option: string): string => `the field “${fieldName(option)}”`;

/** After a flag in running text comes its value, or else the next word of the sentence. */
const isValue = (option: OptionName, word: string): boolean =>
  optionKind(option) !== "flag" &&
  (choicesOf(option)?.includes(word) ?? !/^(to|or|and|if|for|with|as|so|is|in)$/.test(word));

/** A message for the page, where the command's flags are fields. */
export function withFieldNames(message: string): string {
  const worded = message.replace(MENTION, (whole: string, ...groups: (string | undefined)[]) => {
    const [bracketed, inBrackets, ticked, inTicks, bare, next, before, after] = groups;
    const flag = bracketed ?? ticked ?? bare;
    const option = OPTIONS.find((name) => flagOf(name) === flag || name === (before ?? after));
    if (option === undefined) return whole;
    if (next !== undefined && !isValue(option, next)) return `${field(option)} ${next}`;
    const value = inBrackets ?? inTicks ?? next;
    return value === undefined || value === "FILE" ? field(option) : `${field(option)} (${value})`;
  });
  // Flags that go together stand side by side.
  return worded.replace(/(”(?: \([^()]*\))?) (?=the field “)/g, "$1 and ");
}
