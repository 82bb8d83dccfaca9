import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { generatedArticle, generatedRecord } from "./coref-shapes.js";
import { columnText, type SideWriter } from "./ner-formats.js";
import { generatedSentences, type Worded } from "./ner-sentences.js";

export type Sides = [gold: string, predictions: string];

/** The sentences of the thirteen MultiCoNER II test sets, in thousands. */
const TRACKS = {
  bn: 20,
  de: 20,
  en: 250,
  es: 247,
  fa: 219,
  fr: 250,
  hi: 18,
  it: 248,
  multi: 359,
  pt: 229,
  sv: 231,
  uk: 238,
  zh: 20,
};
const SAMPLE_SENTENCES = 871;

/** Where CorefUD names an entity: `(e1-person-2`, `e1)` and `e1<e2`. */
const ENTITY_ID = /(?<=[=()<,])[a-z]\d+/g;

const both = (make: (side: 0 | 1) => string): Sides => [make(0), make(1)];

export function write(path: string, content: string | Uint8Array, times = 1): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "");
  for (let left = times; left > 0; left--) appendFileSync(path, content);
  return path;
}

/** The texts of 871 sentences: real ones from a conformance folder, or else generated ones. */
export function nerSample(conformance?: string): Sides {
  if (conformance) {
    const path = (side: number): string => join(conformance, "ner/real-en-mconer", ["gold.conll", "pred.conll"][side]);
    return both((side) => `${readFileSync(path(side), "utf8").trimEnd()}\n\n`);
  }
  const sentences = generatedSentences(SAMPLE_SENTENCES);
  const rows = (tags: string[]): string => tags.map((tag, at) => `word${at} _ _ ${tag}\n`).join("");
  return both((side) => sentences.map((one, at) => `# id ${at}\n${rows(side ? one.predicted : one.gold)}\n`).join(""));
}

export const repeated = (folder: string, texts: Sides, times: number, ending = "conll"): Sides =>
  both((side) => write(join(folder, `${["gold", "pred"][side]}.${ending}`), texts[side], times));

export const inColumns = (folder: string, sentences: Worded[]): Sides =>
  repeated(
    folder,
    both((side) => columnText(sentences, side)),
    1,
  );

/** A folder for each side. */
export function writeSides<Data>(folder: string, files: SideWriter<Data>, data: Data): Sides {
  return both((side) => {
    const own = join(folder, ["gold", "run"][side]);
    for (const [name, text] of Object.entries(files(data, side))) write(join(own, name), text);
    return own;
  });
}

const numbered: SideWriter<string[][]> = (parts, side) =>
  Object.fromEntries(parts.map((texts, at) => [`${at}.conll`, texts[side]]));

/** A folder of gold and a zip of predictions. */
export function allTracks(folder: string, [gold, predictions]: Sides): Sides {
  const entries = Object.entries(TRACKS).map(([track, thousands]) => {
    const times = Math.round((1000 * thousands) / SAMPLE_SENTENCES);
    write(join(folder, "gold", `${track}_test.conll`), gold, times);
    return [`${track}.pred.conll`, Buffer.from(predictions.repeat(times))];
  });
  return [join(folder, "gold"), write(join(folder, "run.zip"), zipSync(Object.fromEntries(entries), { level: 1 }))];
}

/** Two folders with so many copies of thirty articles: CRAFT's from a conformance folder, or else generated ones. */
export function articles(folder: string, copies: number, conformance?: string): Sides {
  const real = (name: string): Sides =>
    both((side) =>
      readFileSync(join(`${conformance}/coref/craft`, ["gold", "synthetic-perturbed"][side], name), "utf8"),
    );
  const texts = conformance
    ? readdirSync(join(conformance, "coref/craft/gold")).map(real)
    : Array.from({ length: 30 }, (_, at) => generatedArticle(at));
  return writeSides(folder, numbered, Array(copies).fill(texts).flat());
}

/** So many times thirty generated articles, in one file for each side. */
export function jsonArticles(folder: string, copies: number): Sides {
  const records = Array.from({ length: 30 * copies }, (_, at) => generatedRecord(at));
  return repeated(
    folder,
    both((side) => records.map((record) => record[side]).join("")),
    1,
    "jsonl",
  );
}

/** GUM's development set against a synthetic response. Each copy has its own ids of documents, sentences and entities. */
export function corefudCopies(folder: string, copies: number, conformance: string): Sides {
  const texts = both((side) => {
    const path = join(conformance, "corefud/synthetic-gum-dev", ["key.conllu.gz", "response.conllu.gz"][side]);
    const text = String(gunzipSync(readFileSync(path)));
    const copy = (_: unknown, at: number): string =>
      text
        .replace(/^# (newdoc id|sent_id) = /gm, `$&c${at}`)
        .replace(/\b(?:Entity|Bridge|SplitAnte)=[^|\n]*/g, (field) => field.replace(ENTITY_ID, `c${at}$&`));
    return Array.from({ length: copies }, copy).join("");
  });
  return repeated(folder, texts, 1, "conllu");
}
