const TAG = /<(\/?)(\p{L}[^<>]{0,300})>/gu;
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
  isWrapper?: boolean;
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

/** The tags that have a partner, in order. Any other is part of the text, as a tweet's `<url>` is. */
export function pairedTags(line: string): { marks: Mark[]; unpaired: string[] } {
  const open = new Map<string, Mark[]>();
  const marks: Mark[] = [];
  const unpaired: string[] = [];
  const [first, last] = [line.length - line.trimStart().length, line.trimEnd().length];
  for (const { 0: tag, 1: slash, 2: content, index } of line.matchAll(TAG)) {
    const { name, label, closes } = parseTag(slash, content);
    const mark = { index, length: tag.length, label, offset: 0 };
    const opening = closes ? open.get(name)?.pop() : undefined;
    if (opening) {
      opening.isWrapper = opening.index === first && index + tag.length === last && WRAPPERS.includes(opening.label);
      marks.push(opening, { ...mark, opening });
    } else if (closes) unpaired.push(tag);
    else if (!open.get(name)?.push(mark)) open.set(name, [mark]);
  }
  for (const { index, length } of [...open.values()].flat()) unpaired.push(line.slice(index, index + length));
  return { marks: marks.sort((a, b) => a.index - b.index), unpaired };
}

export function unescaped(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(/&(?:(amp|lt|gt|quot|apos|nbsp)|#(\d{1,6}|x[\da-fA-F]{1,5}));/g, (_, name?: string, code = "") =>
    name === undefined ? String.fromCodePoint(Number(`0${code}`)) : ESCAPES[name],
  );
}
