import { randomAt } from "../../shared/statistics/random.js";

export const LABELS = ["PER", "LOC", "ORG"];

/** Gives whole numbers below a limit. */
export function dice(seed) {
  let position = 0;
  return (limit) => Math.floor(randomAt(seed, position++) * limit);
}

/** Sentences with flat spans as `[start, end, label]`, some of which touch. No two have the same words. */
export function sentences(count, roll) {
  return Array.from({ length: count }, (_, number) => {
    const tokens = Array.from({ length: 6 + roll(8) }, (_, at) => `${["w", "é", "語", "𝒳"][roll(4)]}${number}x${at}y`);
    const spans = [];
    for (let start = roll(3); start < tokens.length; ) {
      const end = Math.min(start + 1 + roll(3), tokens.length);
      spans.push([start, end, LABELS[roll(3)]]);
      start = end + [0, 2, 3, 4][roll(4)];
    }
    return { tokens, spans };
  });
}

/** The sentence with one span dropped, relabelled, moved or added, or as it is where that does not fit. */
export function withError({ tokens, spans }, roll) {
  const at = roll(spans.length);
  const [start, end, label] = spans[at];
  const isFree = (token) => token < tokens.length && !spans.some(([from, to]) => from <= token && token < to);
  const changed = [
    [],
    [[start, end, LABELS[(LABELS.indexOf(label) + 1 + roll(2)) % 3]]],
    [[start, isFree(end) ? end + 1 : end, label]],
    [spans[at], ...(isFree(end) ? [[end, end + 1, LABELS[roll(3)]]] : [])],
  ][roll(4)];
  return { tokens, spans: spans.toSpliced(at, 1, ...changed) };
}

export const noisy = (all, oneIn, roll) => all.map((one) => (roll(oneIn) === 0 ? withError(one, roll) : one));

export function tagsOf({ tokens, spans }, scheme = "IOB2") {
  const tags = tokens.map(() => "O");
  for (const [start, end, label] of spans) {
    const touches = spans.some(([, to, other]) => to === start && other === label);
    const [single, first, inner, last] = {
      IOB2: "BBII",
      IOBES: "SBIE",
      BILOU: "UBIL",
      IOE2: "EIIE",
      IOE1: spans.some(([from, , other]) => from === end && other === label) ? "EIIE" : "IIII",
      IOB1: touches ? "BBII" : "IIII",
    }[scheme];
    for (let at = start; at < end; at++)
      tags[at] = `${end - start === 1 ? single : at === start ? first : at === end - 1 ? last : inner}-${label}`;
  }
  return tags;
}

export function columns(all, { scheme = "IOB2", row = (token, tag) => `${token} ${tag}`, end = "\n", head = "" } = {}) {
  const block = (one) =>
    tagsOf(one, scheme)
      .map((tag, at) => row(one.tokens[at], tag) + end)
      .join("") + end;
  return head + all.map(block).join("");
}

const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const textOf = (tokens) => tokens.join(" ");

export const WRITERS = {
  columns,
  tags: (all) => all.map((one) => `${tagsOf(one, "IOBES").join("\n")}\n\n`).join(""),
  tokenOffsets: (all) =>
    jsonLines(
      all.map(({ tokens, spans }) => ({
        tokens,
        entities: spans.map(([start, end, label]) => ({ start, end, label })),
      })),
    ),
  characters: (all) =>
    jsonLines(
      all.map(({ tokens, spans }) => {
        const before = (token) => [...tokens.slice(0, token).join("  ")].length;
        const entities = spans.map(([start, end, label]) => ({
          start: before(start) + (start && 2),
          end: before(end),
          label,
        }));
        return { text: tokens.join("  "), entities };
      }),
    ),
  strings: (all) =>
    jsonLines(
      all.map(({ tokens, spans }) => ({
        text: textOf(tokens),
        entities: spans.map(([start, end, label]) => ({ text: textOf(tokens.slice(start, end)), label })),
      })),
    ),
};
