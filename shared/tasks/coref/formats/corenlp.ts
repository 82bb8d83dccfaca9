import { offsetOf } from "../../../spans/written-offset.js";
import type { InputFile } from "../../../text/input-file.js";
import { readJsonRecords } from "../../../text/json-records.js";
import { isJsonObject, scalarText } from "../../../text/json-value.js";
import { InputError, type Place } from "../../../text/problems.js";
import { readXml } from "../../../text/xml.js";
import { isCoreNlp } from "../../../text/xml-root.js";
import type { Format, Head } from "../../format.js";
import { docKeyKeys } from "../model/names.js";
import { tokensOf } from "../model/tokens.js";
import type { ReadContext, Reader, WrittenDocument } from "../model/written.js";

/** A mention's sentence, start and end. They count from 1, and the end is excluded. */
type Triple = number[];

/** `chains` are absent where no resolver has run. */
type Output = { name: string; place: Place; sentences: string[][]; chains?: Triple[][] };

const isJson = ({ rows, keys = [] }: Head): boolean => {
  const head = rows.map(({ text }) => text.slice(0, 2000)).join("");
  return keys.includes("corefs")
    ? keys.includes("sentences") && /"index" ?:/.test(head)
    : /^\{ *("docId" ?: ?"[^"]*", *)?"sentences" ?: ?\[ *\{ *"index"/.test(head);
};

/** What Stanford CoreNLP writes for a document, as XML or as JSON. */
export const corenlp: Format<Reader> = {
  name: "corenlp",
  fits: (head) => isCoreNlp(head.rows) || isJson(head),
  async read(file, context, { rows }) {
    const documents: WrittenDocument[] = [];
    await (rows[0]?.text.startsWith("<") ? fromXml : fromJson)(file, (output) => {
      documents.push(documentOf(output, context));
    });
    return { documents, readAs: { format: "corenlp" }, usualOffsets: "tokens", valid: true };
  },
};

function documentOf({ name, place, sentences, chains }: Output, { admit }: ReadContext): WrittenDocument {
  if (chains === undefined)
    throw new InputError("no-clusters", place, "CoreNLP has written no chains here. Add coref to its annotators.");
  const words = sentences.flat();
  admit(place);
  admit(place, words.length, "tokens");
  admit(place, chains.flat().length, "mentions");
  if (chains.flat(2).some(Number.isNaN))
    throw new InputError(
      "bad-clusters",
      place,
      "a mention lacks its sentence, start or end. Give each as a whole number.",
    );
  let count = 0;
  const starts = sentences.map(({ length }) => {
    count += length;
    return count - length;
  });
  return {
    name,
    keys: docKeyKeys(name),
    place,
    tokens: tokensOf(words, starts, true),
    ownTokens: true,
    chains: chains.map((_, chain) => String(chain)),
    mentions: chains.flatMap((triples, chain) =>
      triples.map(([sentence, start, end]) => ({ chain, sentence: sentence - 1, pieces: [start - 1, end - 1] })),
    ),
  };
}

const FIELDS = ["sentence", "start", "end"];

function fromXml(file: InputFile, visit: (output: Output) => void): Promise<void> {
  let output: Output = { name: "", place: { file: file.name }, sentences: [] };
  const textOf = ["docId", "word"];
  return readXml(file, {
    textOf,
    open({ name, line }, ancestors) {
      const parent = ancestors.at(-1)?.name;
      if (name === "document") output = { name: "", place: { file: file.name, line }, sentences: [] };
      else if (name === "sentence" && parent === "sentences") output.sentences.push([]);
      else if (name === "coreference" && parent === "document") output.chains = [];
      else if (name === "coreference") output.chains?.push([]);
      else if (name === "mention" && parent === "coreference") {
        output.chains?.at(-1)?.push(FIELDS.map(() => Number.NaN));
        // Only in a mention does a `sentence` hold a text.
        textOf.push(...FIELDS);
      }
    },
    close({ name, text }, ancestors) {
      const mention = ancestors.at(-1)?.name === "mention" ? output.chains?.at(-1)?.at(-1) : undefined;
      if (name === "document") visit(output);
      else if (name === "docId") output.name = text.trim().replace(/\.txt$/, "");
      else if (name === "word") output.sentences.at(-1)?.push(text);
      else if (name === "mention") textOf.length = 2;
      else if (mention && FIELDS.includes(name)) mention[FIELDS.indexOf(name)] = offsetOf(text);
    },
  });
}

function fromJson(file: InputFile, visit: (output: Output) => void): Promise<unknown> {
  const objectsIn = (list: unknown): Record<string, unknown>[] =>
    [list].flat().map((item) => (isJsonObject(item) ? item : {}));
  return readJsonRecords(file, { isRecord: isJsonObject }, ({ value, line }) => {
    const [{ docId, sentences, corefs }] = objectsIn([value]);
    visit({
      name: (scalarText(docId) ?? "").replace(/\.txt$/, ""),
      place: { file: file.name, line },
      sentences: objectsIn(sentences).map(({ tokens }) => objectsIn(tokens).map(({ word }) => scalarText(word) ?? "")),
      chains: isJsonObject(corefs)
        ? Object.values(corefs).map((chain) =>
            objectsIn(chain).map(({ sentNum, startIndex, endIndex }) => [sentNum, startIndex, endIndex].map(offsetOf)),
          )
        : undefined,
    });
  });
}
