const TAG = /^<(\/?)(\p{L}[^<>]*)>$/u;
const MAX_TAG = 304;
const MAX_OPEN = 100;
/** The attributes that may hold the label, the first winning. */
const LABEL_ATTRIBUTES = ["label", "type", "class"].map(
  (name) => new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)'|([^\\s"']+))`, "i"),
);
/** Around a whole line, these elements mark the sentence and no entity. */
const WRAPPERS = ["s", "p", "div", "sent", "sentence", "text", "output", "answer"];
const ESCAPES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\u00a0" };

/** A tag in a line. A closing one has its `opening`. The reader sets its `offset` in the text without tags. */
export type Mark = {
  index: number;
  length: number;
  label: string;
  offset: number;
  opening?: Mark;
  /** The tag of the same name that was open before this one. */
  outer?: Mark;
  isPaired: boolean;
  isWrapper: boolean;
};

/** `name` pairs a tag with its partner. */
function parseTag(slash: string, content: string): { name: string; label: string; closes: boolean } {
  // OpenNLP writes <START:person> Ada <END>.
  if (content === "END" && !slash) return { name: "START:", label: "", closes: true };
  if (content.startsWith("START:")) return { name: "START:", label: content.slice("START:".length), closes: false };
  const hasAttributes = /\s[^\s=]+\s*=/.test(content);
  const element = hasAttributes ? content.split(/\s/)[0] : content.trim();
  const value = hasAttributes ? LABEL_ATTRIBUTES.map((pattern) => pattern.exec(content)).find(Boolean) : undefined;
  return {
    name: element.toLowerCase(),
    label: value ? (value[1] ?? value[2] ?? value[3]) : element,
    closes: slash !== "",
  };
}

type Tag = ReturnType<typeof parseTag>;

const MAX_REMEMBERED = 10_000;
const known = new Map<string, Tag | undefined>();

/** What a text from one angle bracket to the next is, if it is a tag. */
function tagOf(written: string): Tag | undefined {
  const remembered = known.get(written);
  if (remembered !== undefined || known.has(written)) return remembered;
  const [, slash, content] = TAG.exec(written) ?? [];
  const tag = content === undefined ? undefined : parseTag(slash, content);
  if (known.size === MAX_REMEMBERED) known.clear();
  known.set(written, tag);
  return tag;
}

type LineTags = { marks: Mark[]; unpaired: string[] };

/** The tags of a trimmed line that have a partner, in order. Any other is part of the text, as a tweet's `<url>` is. */
export function pairedTags(line: string): LineTags {
  const marks: Mark[] = [];
  /** For each name, its last tag that is open. That leads to the one before. */
  const open = new Map<string, Mark | undefined>();
  for (let end = line.indexOf(">"), from = 0; end >= 0; from = end + 1, end = line.indexOf(">", from)) {
    let index = end - 1;
    while (index >= from && end - index < MAX_TAG && line[index] !== "<") index--;
    const tag = index >= from && line[index] === "<" ? tagOf(line.slice(index, end + 1)) : undefined;
    if (tag === undefined) continue;
    const last = open.get(tag.name);
    const opening = tag.closes ? last : undefined;
    const mark = {
      index,
      length: end + 1 - index,
      label: tag.label,
      offset: 0,
      opening,
      outer: last,
      isPaired: opening !== undefined,
      isWrapper: false,
    };
    marks.push(mark);
    open.set(tag.name, tag.closes ? last?.outer : mark);
    if (opening === undefined) continue;
    opening.isPaired = true;
    opening.isWrapper = opening.index === 0 && end + 1 === line.length && WRAPPERS.includes(opening.label);
  }
  if (marks.every(({ isPaired }) => isPaired)) return { marks, unpaired: [] };
  const unpaired = marks
    .filter(({ isPaired }) => !isPaired)
    .map(({ index, length }) => line.slice(index, index + length));
  return { marks: marks.filter(({ isPaired }) => isPaired), unpaired };
}

/** Finds the entities that open on one line of a paragraph and close on a later one. */
export class OpenTags {
  /** For each name, the last tag that its line left open. */
  private readonly open = new Map<string, { written: string; label: string; line: number }>();

  /** Takes each line in turn, with what `pairedTags` gave for it. Gives the tags of earlier lines that it closes. */
  closedBy(text: string, line: number, { marks, unpaired }: LineTags): { written: string; line: number }[] {
    const { open } = this;
    if (open.size + unpaired.length === 0) return [];
    // A tag alone on its line marks a part of the file, and no entity.
    const tags = unpaired
      .filter((written) => written !== text)
      .map((written) => ({ written, ...(tagOf(written) as Tag) }));
    const closed = tags.flatMap(({ name, closes }) => (closes && open.get(name)) || []);
    // One that was merely left open is followed by whole entities of its kind, not by its end.
    for (const [name, tag] of open)
      if (text === "" || closed.includes(tag) || marks.some(({ label }) => label === tag.label)) open.delete(name);
    for (const { name, label, written, closes } of tags)
      if (!closes && !WRAPPERS.includes(label) && open.size < MAX_OPEN) open.set(name, { written, label, line });
    return closed;
  }
}

export function unescaped(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:(amp|lt|gt|quot|apos|nbsp)|#(\d{1,6}|x[\da-fA-F]{1,5}));/g, (_, name?: string, code = "") =>
    name === undefined ? String.fromCodePoint(Number(`0${code}`)) : ESCAPES[name],
  );
}
