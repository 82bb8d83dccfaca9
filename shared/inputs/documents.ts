import type { InputFile } from "../text/input-file.js";
import { isJsonObject, MAX_RECORD_SIZE, parseJson, recordTooLarge } from "../text/json-value.js";
import { refuseNonText } from "../text/not-text.js";
import { InputError } from "../text/problems.js";
import { readHead, scanTexts } from "../text/scanner.js";
import { headKeeper } from "./heads.js";

/** `name` is that of the `.ann` file, and `id` the same without its folder and ending. */
export type BratDocument = { name: string; id: string; annotations: string; text?: string };

const ANNOTATIONS = /\.ann(\.gz)?$/i;
const TEXT = /\.txt(\.gz)?$/i;

/** An entity, or a relation, event, attribute, normalisation or note. */
export const isBratLine = (line: string): boolean =>
  /^T\d\S*[ \t]+\S+ +\d+ +\d+([ \t;]|$)|^([RENAM#]\d+|\*)[ \t]+\S+ +\S*[TER]\d/.test(line);

export const folderOf = (name: string): string => name.slice(0, name.lastIndexOf("/") + 1);
const stemOf = (name: string): string => name.replace(ANNOTATIONS, "").replace(TEXT, "").normalize("NFC");

/**
 * A folder of brat documents is one part, so its files become one, with a line of JSON for each document. Limits,
 * digests and threads then need to know nothing of it. Other files stay as they are.
 */
export async function joinBratFolders(files: InputFile[]): Promise<InputFile[]> {
  if (!files.some(({ name }) => ANNOTATIONS.test(name))) {
    await refuseBioNlp(files);
    return files;
  }
  const joined: InputFile[] = [];
  const folders = new Map<string, InputFile[]>();
  for (const file of files) {
    if (!folders.get(folderOf(file.name))?.push(file)) folders.set(folderOf(file.name), [file]);
  }
  for (const [folder, members] of folders) {
    const annotations = members.filter(({ name }) => ANNOTATIONS.test(name));
    if (annotations.length === 0 || !(await areBrat(annotations))) {
      joined.push(...members);
      continue;
    }
    const texts = members.filter(({ name }) => TEXT.test(name));
    const others = members.filter(({ name }) => ![ANNOTATIONS, TEXT, /\.conf$/i].some((kind) => kind.test(name)));
    joined.push(headKeeper()(joinDocuments(folder, annotations, texts)), ...others);
  }
  return joined;
}

/** Which of a task's two files holds the entities to be scored differs between BioNLP's tasks. */
async function refuseBioNlp(files: InputFile[]): Promise<void> {
  const standoff = files.filter(({ name }) => /\.a[12](\.gz)?$/i.test(name));
  if (files.length < 2 || standoff.length === 0 || !(await areBrat(standoff))) return;
  const message =
    "BioNLP's files are brat's under another name: save the T lines to be scored as x.ann beside x.txt, and give their folder.";
  throw new InputError("unread-format", { file: standoff[0].name }, message);
}

async function areBrat(files: InputFile[]): Promise<boolean> {
  for (const file of files) {
    const rows = await readHead(file, 1000);
    if (rows.length > 0) return rows.some(({ text }) => isBratLine(text));
  }
  return true;
}

function joinDocuments(folder: string, annotations: InputFile[], texts: InputFile[]): InputFile {
  const textOf = new Map(texts.map((file) => [stemOf(file.name), file]));
  const stems = new Set(annotations.map(({ name }) => stemOf(name)));
  const lone = texts.find(({ name }) => !stems.has(stemOf(name)));
  if (lone !== undefined) {
    const message =
      "this text lies among brat documents, but has no .ann file. Give it one, which may be empty, or remove it.";
    throw new InputError("no-annotations", { file: lone.name }, message);
  }
  const topName = annotations.length === 1 ? annotations[0].name : "documents.ann";
  return {
    name: folder === "" ? topName : `${folder.slice(0, -1).replace(/\.zip$/i, "")}.ann`,
    size: [...annotations, ...texts].reduce((size, file) => size + (file.size ?? 0), 0),
    async *open() {
      for (const file of annotations) {
        const [stem, text] = [stemOf(file.name), textOf.get(stemOf(file.name))];
        const document = {
          id: stem.slice(folderOf(stem).length),
          annotations: await wholeText(file),
          text: text && (await wholeText(text)),
        };
        yield Buffer.from(`${JSON.stringify({ brat: file.name.slice(folder.length), ...document })}\n`);
      }
    },
  };
}

export async function wholeText(file: InputFile): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file.open()) {
    size += chunk.length;
    if (size > MAX_RECORD_SIZE) throw recordTooLarge({ file: file.name });
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  refuseNonText(file.name, bytes);
  return bytes.toString();
}

/** The documents of a joined folder, each with its line in that. Any other file is one document's annotations. */
export async function readBratDocuments(
  file: InputFile,
  visit: (document: BratDocument, line: number) => void,
): Promise<void> {
  const [first] = await readHead(file, 1);
  if (!first?.text.startsWith('{"brat":')) {
    return visit({ name: file.name, id: stemOf(file.name), annotations: await wholeText(file) }, 1);
  }
  await scanTexts(file, (record, line) => {
    if (record === "") return;
    const place = { file: file.name, line };
    const value = parseJson(record, place);
    const { brat: name, id, annotations, text } = isJsonObject(value) ? value : ({} as Record<string, unknown>);
    if (typeof name !== "string" || typeof id !== "string" || typeof annotations !== "string") {
      throw new InputError("bad-json", place, "this is no brat document. Give x.ann and x.txt as files.");
    }
    visit({ name, id, annotations, text: typeof text === "string" ? text : undefined }, line);
  });
}
