// seqeval 1.2.2 reads tags in its own way, ill-formed ones above all. A stand-in must give its numbers, so this follows it.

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

/** Each under the position after its last token. Sentences have a gap between. */
export type Entities = Map<number, { label: string; start: number }>;

type Tag = { prefix: string; label: string; moves: Map<Tag, Move> };
type Move = { opens: boolean; closes: boolean; continues: boolean };

function split(text: string, { suffix, scheme }: Reading): Tag {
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
  return { prefix, label: signs.join("").replace(outside, "") || "_", moves: new Map() };
}

export function detectScheme(gold: string[][], suffix: boolean): string {
  const tags = new Set<string>();
  for (const sentence of gold) for (const tag of sentence) tags.add(tag);
  const prefixes = [...new Set([...tags].map((tag) => split(tag, { suffix }).prefix))].sort().join("");
  const found = Object.entries(DETECTED).find(([, pattern]) => pattern.test(prefixes));
  if (found) return found[0];
  throw new TagError(`No scheme has just the prefixes ${[...prefixes].join(", ")}. Name one with scheme=.`);
}

/** `seen` collects the tags. */
export function entitiesOf(sentences: string[][], reading: Reading, seen: Set<string>): Entities {
  const rules = reading.scheme === undefined ? LENIENT : SCHEMES[reading.scheme];
  const known = new Map<string, Tag>();
  const tagOf = (text: string): Tag => {
    if (typeof text !== "string") throw new TagError(`${JSON.stringify(text)} is no tag. Map ids to tags first.`);
    const tag = split(text, reading);
    known.set(text, tag);
    seen.add(text);
    return tag;
  };
  const moveOf = (from: Tag, to: Tag): Move => {
    const written = from.prefix + to.prefix + (from.label === to.label ? "=" : "≠");
    const [opens, closes, continues] = [rules.opens, rules.closes, rules.continues].map(
      (rule) => rule?.test(written) === true,
    );
    from.moves.set(to, { opens, closes, continues });
    return { opens, closes, continues };
  };

  const found: Entities = new Map();
  const strict = rules.continues !== undefined;
  const outside = tagOf("O");
  let before = outside;
  let [at, start, isOpen] = [0, 0, false];
  for (const sentence of sentences) {
    for (let token = 0; token <= sentence.length; token++, at++) {
      const text = token < sentence.length ? sentence[token] : "O";
      // Most moves are from O to O, which does nothing under any rules.
      if (before === outside && text === "O") continue;
      const tag = known.get(text) ?? tagOf(text);
      const move = before.moves.get(tag) ?? moveOf(before, tag);
      if (!(isOpen && move.continues)) {
        if (move.closes && (isOpen || !strict)) found.set(at, { label: before.label, start });
        isOpen = move.opens;
        if (isOpen) start = at;
      }
      before = tag;
    }
  }
  return found;
}
