// seqeval 1.2.2 reads tags in its own way, ill-formed ones above all. A stand-in must give its numbers, so this follows it.

import { IntList } from "../../../text/int-list.js";

/** Tags that seqeval refuses too. The message is for the user. */
export class TagError extends Error {
  override name = "TagError";
}

/**
 * A move from one tag to the next is written as their two prefixes, and `=` if their labels are the same or else `≠`.
 * Each pattern matches the moves that do that thing.
 */
type Rules = { opens: RegExp; closes: RegExp; continues?: RegExp; prefixes?: string };

const LENIENT: Rules = { opens: /^(.[BS]|[ESO][EI]|.[^O.]≠)/su, closes: /^([ES]|[BI][BSO]|[^O.].≠)/su };

export const SCHEMES: Record<string, Required<Rules>> = {
  IOB1: { prefixes: "IOB", opens: /^([OB]I|II≠|[IB]B=)/, continues: /^[BI]I=/, closes: /^([IB](O|I≠)|IB|BB=)/ },
  IOB2: { prefixes: "IOB", opens: /^.B/, continues: /^[BI]I=/, closes: /^[IB]([OB]|I≠)/ },
  IOE1: { prefixes: "IOE", opens: /^([OE]I|II≠|EE=)/, continues: /^I[IE]=/, closes: /^(IO|I[IE]≠|E[IE]=)/ },
  IOE2: { prefixes: "IOE", opens: /^([OE][IE]|I[IE]≠)/, continues: /^I[IE]=/, closes: /^E/ },
  IOBES: { prefixes: "IOBES", opens: /^.[BS]/, continues: /^[BI][IE]=/, closes: /^[SE]/ },
  BILOU: { prefixes: "BILOU", opens: /^.[BU]/, continues: /^[BI][IL]=/, closes: /^[UL]/ },
};

/** By the prefixes that the gold has, in alphabetical order. */
const DETECTED = { IOB2: /^BI?O?$/, IOE2: /^EI?O?$/, IOBES: /^(BEI?O?S?|S)$/, BILOU: /^(BI?LO?U?|U)$/ };

export type Reading = { suffix: boolean; scheme?: string };

/** The tags of some sentences. Positions count their tokens, and a gap after each sentence. */
export type CodedTags = {
  /** Each that comes. */
  tags: string[];
  /** For each token whose tag is not O: its position, and its tag's place in `tags`. */
  positions: Int32Array;
  codes: Int32Array;
  lengths: Int32Array;
};

/** In the order of their ends, which all differ. An end is the position after the last token. */
export type Entities = { starts: IntList; ends: IntList; labels: IntList; labelNames: string[] };

/** `moves` are by the code of the next tag. */
type Tag = { code: number; prefix: string; label: string; moves: Move[] };
type Move = { opens: boolean; closes: boolean; continues: boolean };

function split(text: string, { suffix, scheme }: Reading): Pick<Tag, "prefix" | "label"> {
  if (typeof text !== "string") throw new TagError(`${JSON.stringify(text)} is no tag. Map ids to tags first.`);
  const signs = [...text];
  const prefix = suffix ? signs.pop() : signs.shift();
  const allowed = scheme === undefined ? undefined : SCHEMES[scheme].prefixes;
  if (prefix === undefined) throw new TagError("A tag is empty. Write O for a token outside entities.");
  if (allowed?.includes(prefix) === false) {
    throw new TagError(
      `${JSON.stringify(text)} is no tag of ${scheme}, whose prefixes are ${[...allowed].join(", ")}.`,
    );
  }
  const outside = allowed !== undefined ? /^-+|-+$/g : suffix ? /-[^-]*$/ : /^[^-]*-/;
  return { prefix, label: signs.join("").replace(outside, "") || "_" };
}

export function detectScheme({ tags }: CodedTags, suffix: boolean): string {
  const prefixes = [...new Set(tags.map((tag) => split(tag, { suffix }).prefix))].sort().join("");
  const found = Object.entries(DETECTED).find(([, pattern]) => pattern.test(prefixes));
  if (found) return found[0];
  throw new TagError(`No scheme has just the prefixes ${[...prefixes].join(", ")}. Name one with scheme=.`);
}

export function entitiesOf({ tags, positions, codes }: CodedTags, reading: Reading): Entities {
  const rules = reading.scheme === undefined ? LENIENT : SCHEMES[reading.scheme];
  const byCode = [...tags, "O"].map((text, code): Tag => {
    const { prefix, label } = split(text, reading);
    return { code, prefix, label, moves: [] };
  });
  const outside = byCode[tags.length];
  const moveOf = (from: Tag, to: Tag): Move => {
    const written = from.prefix + to.prefix + (from.label === to.label ? "=" : "≠");
    const [opens, closes, continues] = [rules.opens, rules.closes, rules.continues].map(
      (rule) => rule?.test(written) === true,
    );
    from.moves[to.code] = { opens, closes, continues };
    return from.moves[to.code];
  };

  const [starts, ends, labels] = [new IntList(), new IntList(), new IntList()];
  const strict = rules.continues !== undefined;
  let before = outside;
  let start = 0;
  let isOpen = false;
  function moveTo(tag: Tag, at: number): void {
    const move = before.moves[tag.code] ?? moveOf(before, tag);
    if (!(isOpen && move.continues)) {
      if (move.closes && (isOpen || !strict)) {
        starts.push(start);
        ends.push(at);
        labels.push(before.code);
      }
      isOpen = move.opens;
      if (isOpen) start = at;
    }
    before = tag;
  }
  // A move from O to O does nothing under any rules.
  for (let at = 0; at < codes.length; at++) {
    const next = positions[at] + 1;
    moveTo(byCode[codes[at]], positions[at]);
    if (at + 1 === codes.length || positions[at + 1] > next) moveTo(outside, next);
  }
  return { starts, ends, labels, labelNames: byCode.map(({ label }) => label) };
}
