import { expect } from "vitest";
import { evaluate } from "../../shared/evaluation/evaluate.js";
import { parseOptions } from "../../shared/evaluation/options.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { BARE_WRITERS, WRITERS } from "../formats/writers.js";
import { corpus, rightCounts } from "./slip-corpus.js";
import { jsonLines } from "./support.js";

const COUNT = { characters: (text) => [...text].length, utf16: (text) => text.length, utf8: Buffer.byteLength };

const textOf = ({ words, gaps }, end = words.length) =>
  words
    .slice(0, end)
    .map((word, at) => gaps[at] + word)
    .join("");

function spansOf(one, { width = "characters", from = 0, included = 0, number = Number }, inTokens = false) {
  return one.entities.map(([first, last, label]) => {
    const [before, whole] = [textOf(one, first) + one.gaps[first], textOf(one, last)];
    const [start, end] = inTokens ? [first, last] : [before, whole].map((text) => COUNT[width](text));
    return { start: number(start + from), end: number(end + from - included), label, text: whole.slice(before.length) };
  });
}

const triples = (...given) => spansOf(...given).map(({ start, end, label }) => [start, end, label]);

function tagsOf({ words, entities }, { scheme } = {}) {
  const tags = words.map(() => "O");
  for (const [start, end, label] of entities) {
    const follows = tags[start - 1]?.slice(2) === label;
    tags.fill(`I-${label}`, start, end);
    if (scheme === "IOBES") tags[end - 1] = `E-${label}`;
    if (scheme !== "IOB1" || follows) tags[start] = `${scheme === "IOBES" && end === start + 1 ? "S" : "B"}-${label}`;
  }
  return tags;
}

/** `fields` gives a record's fields, the one with its entities last. */
const records = (fields) => (sentences, style) =>
  jsonLines(
    sentences.map((one) => {
      const [key, entities] = Object.entries(fields(one, style)).at(-1);
      const own = { id: one.id, ...fields(one, style), ...(one.isDeclined && { answer: "ignore" }) };
      if (style.usualKey === undefined) return own;
      const usual = style.usualKey === "empty" ? [] : fields({ ...one, entities: one.truth }, style)[key];
      return { ...own, [key]: usual, system_output: entities };
    }),
  );

const rows = (sentences, style) =>
  sentences
    .map((one) => {
      const truth = style.usualKey === "copy" ? tagsOf({ ...one, entities: one.truth }) : one.words.map(() => "O");
      const columns = [one.words, tagsOf(one, style), ...(style.usualKey ? [truth] : [])];
      return `${one.words.map((_, at) => columns.map((column) => column[at]).join("\t")).join("\n")}\n\n`;
    })
    .join("");

const ANSWERS = {
  json: (pairs) => JSON.stringify(pairs),
  python: (pairs) => JSON.stringify(pairs).replaceAll('"', "'"),
  prose: (pairs) => `Here are the entities:\n${JSON.stringify(pairs)}\nI hope that this helps.`,
  brackets: (pairs) => pairs.map(({ text, label }) => `${text} (${label})`).join("\n"),
  colons: (pairs) => pairs.map(({ text, label }) => `${label}: ${text}`).join("\n"),
};

const answers = records((one, style) => ({
  response: ANSWERS[style.answer ?? "json"](spansOf(one, {}).map(({ text, label }) => ({ text, label }))),
}));

const format = (name, has, write) => ({ name, has: has.split(" "), write });
const IN_TEXT = "ids offsets characters keys";

/** `has` names what a slip needs of a format. One that has `words` can be the gold. */
const OWN_FORMATS = [
  format("rows", "words tags keys", rows),
  format(
    "spans with texts",
    `words ${IN_TEXT}`,
    records((one, style) => ({ text: textOf(one), entities: spansOf(one, style) })),
  ),
  format(
    "triples",
    `words ${IN_TEXT}`,
    records((one, style) => ({ text: textOf(one), entities: triples(one, style) })),
  ),
  format(
    "doccano",
    `words ${IN_TEXT}`,
    records((one, style) => ({ text: textOf(one), label: triples(one, style) })),
  ),
  format(
    "token spans",
    "words ids offsets keys",
    records((one, style) => ({ tokens: one.words, entities: triples(one, style, true) })),
  ),
  format(
    "lists of tags",
    "words ids tags",
    records((one, style) => ({ tokens: one.words, ner_tags: tagsOf(one, style) })),
  ),
  format(
    "tagged tokens",
    "words ids tags",
    records((one, style) => ({ entities: tagsOf(one, style).map((tag, at) => [one.words[at], tag]) })),
  ),
  format(
    "bare spans with texts",
    `bare ${IN_TEXT}`,
    records((one, style) => ({ entities: spansOf(one, style) })),
  ),
  format(
    "bare triples",
    `bare ${IN_TEXT}`,
    records((one, style) => ({ entities: triples(one, style) })),
  ),
  format("answers", "ids answers", answers),
];
const FORMATS = [
  ...OWN_FORMATS,
  ...WRITERS.map(([name, write]) => format(name, "other", (sentences) => write(sentences))),
  ...BARE_WRITERS.map(([name, write]) => format(name, "bare", (sentences) => write(sentences))),
];

const relabelled = (rename) => (one) => ({
  ...one,
  entities: one.entities.map(([a, b, label]) => [a, b, rename(label)]),
});
const respelt = (spell) => (one) => ({ ...one, words: one.words.map(spell) });
const isNext = (at, late) => at === late + 1;
const NAMES = { PER: "Person", LOC: "Place", ORG: "Company" };

/**
 * A slip sets a side's `style`, changes `each` predicted sentence from the late one on, or changes `all` of them, or the
 * `gold`. Two of one `kind` are never paired. With `mayBeRefused`, no option need mend it.
 */
export const SLIPS = [
  { name: "no slip" },
  { name: "UTF-16 units", kind: "width", needs: "characters", style: { width: "utf16" } },
  { name: "UTF-8 bytes", kind: "width", needs: "characters", style: { width: "utf8" } },
  { name: "ends included", needs: "offsets", style: { included: 1 } },
  { name: "offsets from 1", needs: "offsets", style: { from: 1 } },
  { name: "numbers as strings", needs: "offsets", style: { number: String } },
  { name: "a gold in UTF-16 units", goldNeeds: "characters", goldStyle: { width: "utf16" } },
  { name: "a gold with ends included", goldNeeds: "offsets", goldStyle: { included: 1 } },
  { name: "IOB1", kind: "scheme", needs: "tags", style: { scheme: "IOB1" }, options: { decode: "strict" } },
  { name: "IOBES", kind: "scheme", needs: "tags", style: { scheme: "IOBES" } },
  { name: "a copy of the gold", kind: "key", needs: "keys", style: { usualKey: "copy" } },
  { name: "an empty usual key", kind: "key", needs: "keys", style: { usualKey: "empty" } },
  ...["python", "prose", "brackets", "colons"].map((answer) => ({
    name: `answers with ${answer}`,
    kind: "answer",
    needs: "answers",
    style: { answer },
  })),
  { name: "labels in lower case", kind: "labels", each: relabelled((label) => label.toLowerCase()) },
  { name: "other names for labels", kind: "labels", all: (all) => all.map(relabelled((label) => NAMES[label])) },
  { name: "decomposed letters", kind: "spelling", lacks: "bare", each: respelt((word) => word.normalize("NFD")) },
  { name: "the Treebank's escapes", each: respelt((word) => (word === "(" ? "-LRB-" : word)) },
  { name: "wider spaces", lacks: "bare", each: (one) => ({ ...one, gaps: one.gaps.map((gap) => gap + gap) }) },
  {
    name: "another order",
    needs: "ids",
    goldNeeds: "ids",
    all: (all, late) => [...all.slice(0, late), ...all.slice(late).toReversed()],
  },
  {
    name: "masked words",
    mayBeRefused: true,
    kind: "spelling",
    needs: "words",
    each: respelt((word) => word.replace(/\p{L}/gu, "x")),
  },
  { name: "an empty sentence", kind: "empty", needs: "ids", goldNeeds: "ids", isEmpty: isNext },
  {
    name: "an empty sentence that is left out",
    kind: "empty",
    needs: "ids",
    goldNeeds: "ids",
    isEmpty: isNext,
    isLost: isNext,
  },
  { name: "a lost end", kind: "lost", isLost: (at, _, size) => at >= size - 3, options: { pad: true } },
  {
    name: "a lost stretch",
    goldNeeds: "ids",
    kind: "lost",
    needs: "ids",
    isLost: (at, late) => at >= late / 2 && at <= late + 2,
    options: { pad: true },
  },
  {
    name: "declined examples",
    needs: "ids",
    kind: "empty",
    goldNeeds: "ids",
    isDeclined: isNext,
    isLost: isNext,
  },
];

export const goTogether = (a, b) => a.kind === undefined || a.kind !== b.kind;

export const formatsFor = (slips) =>
  FORMATS.filter(({ has }) =>
    slips.every(({ needs, lacks }) => (!needs || has.includes(needs)) && !has.includes(lacks)),
  );

/** Bare offsets count in the gold's text, so it must have one. A folder has no order, so it needs the gold's ids. */
const goldFormatsFor = (slips, { has: own }) =>
  OWN_FORMATS.filter(({ has }) => {
    const needs = [
      "words",
      own.includes("bare") && "characters",
      own.includes("other") && "ids",
      ...slips.map(({ goldNeeds }) => goldNeeds),
    ];
    return needs.every((need) => !need || has.includes(need));
  });

const filesOf = (name, written) => (Array.isArray(written) ? written : [memoryFile(name, written)]);

/** Writes a run with these slips. What they change may start as late as sentence `late`. */
function runWith(slips, { format, language, size, late, seed }) {
  const goldFormats = goldFormatsFor(slips, format);
  const goldFormat = goldFormats[seed % goldFormats.length];
  const merged = (key) => Object.assign({}, ...slips.map((slip) => slip[key]));
  const holds = (key, at) => slips.some((slip) => slip[key]?.(at, late, size));
  const emptied = (one, at) => (holds("isEmpty", at) ? { ...one, words: [], gaps: [], entities: [] } : one);
  const [golds, predicted] = corpus(language, size, late, seed).map((side) => side.map(emptied));
  const gold = golds.map((one, at) => ({ ...one, isDeclined: holds("isDeclined", at) }));
  const changed = (one, at) => slips.reduce((own, { each }) => (each && at >= late ? each(own) : own), one);
  const isKept = (_, at) => !holds("isLost", at);
  const written = slips.reduce(
    (sentences, { all }) => all?.(sentences, late) ?? sentences,
    predicted.map((one, at) => changed({ ...one, truth: gold[at].entities }, at)).filter(isKept),
  );
  return {
    name: `${slips.map(({ name }) => name).join(" + ")}: ${format.name} against ${goldFormat.name}, ${size} in ${language}, seed ${seed}`,
    gold: filesOf("gold", goldFormat.write(gold, merged("goldStyle"))),
    predictions: filesOf("predictions", format.write(written, merged("style"))),
    options: merged("options"),
    right: rightCounts(gold, predicted.filter(isKept)),
  };
}

const MAX_REFUSALS = 4;

async function reportOn({ gold, predictions }, options, keepDoubts) {
  return (await evaluate({ gold, predictions, options, keepDoubts, skipInterval: true })).report;
}

function verdictOn(report, run) {
  const { gold, predicted, correct } = report.total.fine.micro;
  const [found, right] = [{ gold, predicted, correct }, run.right].map((counts) => JSON.stringify(counts));
  return found === right ? "right" : `${found} for ${right}`;
}

/** Scores a run, and then follows each option that a refusal proposes. Gives each way's end: "right", or what is wrong. */
async function endsOf(run, options, depth = 0) {
  const report = await reportOn(run, options);
  if (report.status !== "invalid") return [verdictOn(report, run)];
  const [{ code, message, fixes }] = report.problems;
  if (fixes === undefined || depth === MAX_REFUSALS) return [`refused, ${code}: ${message}`];
  const ends = [];
  for (const fix of fixes) {
    const parsed = parseOptions({ ...options, ...fix.options });
    expect(parsed, run.name).toHaveProperty("options");
    const further = await endsOf(run, parsed.options, depth + 1);
    const isInVain = further.every((end) => end.startsWith(`refused, ${code}`));
    ends.push(...(isInVain ? [`in vain: ${JSON.stringify(fix.options)}, ${further[0]}`] : further));
  }
  return ends;
}

/** A contest keeps a doubt to its staff, so a wrong score there must bear one. */
async function isMarkedInContest(run) {
  const report = await reportOn(run, run.options, true);
  return (
    report.status === "invalid" || report.problems.some(({ doubt }) => doubt) || verdictOn(report, run) === "right"
  );
}

/**
 * What is wrong with these runs. Each must get the right score, or a refusal whose options all work and of which one leads
 * to the right score. Only some slips may end in a refusal that proposes nothing.
 */
export async function faultsOf(slips, runs) {
  const faults = [];
  for (const given of runs) {
    const run = runWith(slips, given);
    const ends = await endsOf(run, run.options);
    const mayBeRefused = slips.some(({ mayBeRefused }) => mayBeRefused) && ends[0].startsWith("refused");
    const isSound = (ends.includes("right") || mayBeRefused) && !ends.some((end) => end.startsWith("in vain"));
    if (!isSound) faults.push(`${run.name}: ${ends.join(" | ")}`);
    else if (ends.length > 1 && !(await isMarkedInContest(run))) faults.push(`${run.name}: wrong in a contest`);
  }
  return faults;
}
