import { type InputFile, memoryFile } from "../text/input-file.js";
import { readJsonRecords } from "../text/json-records.js";
import { isJsonObject } from "../text/json-value.js";
import { InputError, Problems } from "../text/problems.js";
import { readHead } from "../text/scanner.js";
import { isI2b2 } from "../text/xml-root.js";
import { headKeeper } from "./heads.js";
import { documentsIn, joined, wholeBytes } from "./joined.js";

/** `name` is that of the `.ann` file, and `id` the same without its folder and ending. */
export type BratDocument = { name: string; id: string; annotations: Buffer; text?: Buffer };

const ANNOTATIONS = /\.ann(\.gz)?$/i;
const TEXT = /\.txt(\.gz)?$/i;
const XML = /\.xml(\.gz)?$/i;

/** An entity, or a relation, event, attribute, normalisation or note. */
export const isBratLine = (line: string): boolean =>
  /^T\d\S*[ \t]+\S+ +\d+ +\d+([ \t;]|$)|^([RENAM#]\d+|\*)[ \t]+\S+ +\S*[TER]\d/.test(line);

export const folderOf = (name: string): string => name.slice(0, name.lastIndexOf("/") + 1);
const stemOf = (name: string): string => name.replace(ANNOTATIONS, "").replace(TEXT, "").normalize("NFC");

/** Makes one file of each folder of brat's or i2b2's documents. Other files stay as they are. */
export async function joinFolders(files: InputFile[]): Promise<InputFile[]> {
  if (!files.some(({ name }) => ANNOTATIONS.test(name))) await refuseBioNlp(files);
  const parts: InputFile[] = [];
  const annotated = new Set<string>();
  const folders = new Map<string, InputFile[]>();
  for (const file of files) {
    if (!folders.get(folderOf(file.name))?.push(file)) folders.set(folderOf(file.name), [file]);
  }
  for (const [folder, members] of folders) {
    const [annotations, texts, xml] = [ANNOTATIONS, TEXT, XML].map((kind) =>
      members.filter(({ name }) => kind.test(name)),
    );
    const but = (...kinds: RegExp[]): InputFile[] =>
      members.filter(({ name }) => !kinds.some((kind) => kind.test(name)));
    if (annotations.length > 0 && (await areBrat(annotations))) {
      parts.push(headKeeper()(joinDocuments(folder, annotations, texts)), ...but(ANNOTATIONS, TEXT, /\.conf$/i));
      if (annotations.length > 1) for (const { name } of annotations) annotated.add(stemOf(name));
    } else if (xml.length > 1 && isI2b2(await readHead(xml[0], 1000)))
      parts.push({ ...joinFiles(xml), name: `${nameOfFolder(folder)}.xml` }, ...but(XML, /\.dtd$/i));
    else parts.push(...members);
  }
  const given = new Set(files);
  return parts.filter((file) => !given.has(file) || !isByProduct(file.name, annotated));
}

/** What a tool keeps about a brat document beside it or in a folder below, such as `x.conll` or `cache/x.json` for `x.ann`. */
function isByProduct(name: string, annotated: Set<string>): boolean {
  const folder = folderOf(name);
  const stem = name.slice(folder.length).replace(/\.[^.]+(\.gz)?$/i, "");
  return [folder, folderOf(folder.slice(0, -1))].some((at) => annotated.has(`${at}${stem}`.normalize("NFC")));
}

const nameOfFolder = (folder: string): string => folder.slice(0, -1).replace(/\.zip$/i, "") || JOINED;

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
  return joined(
    folder === "" && annotations.length === 1 ? annotations[0].name : `${nameOfFolder(folder)}.ann`,
    annotations.map((file) => {
      const stem = stemOf(file.name);
      const id = stem.slice(folderOf(stem).length);
      return { brat: file.name.slice(folder.length), id, annotations: file, text: textOf.get(stem) };
    }),
  );
}

/** The name of files that were joined, and of their part. */
export const JOINED = "documents";
const DOCUMENT = /\.(json|mmif)(\.gz)?$/i;

/** Whether these are files of JSON, of which the first holds one document. */
export async function areDocuments(files: InputFile[]): Promise<boolean> {
  if (files.length < 2 || !files.every(({ name }) => DOCUMENT.test(name))) return false;
  const isFlat = (span: unknown): boolean => Object.values(span ?? {}).every((field) => typeof field !== "object");
  const isRecord = (top: object): boolean =>
    Array.isArray(top) ? top.every(isFlat) : !Object.values(top).every(isJsonObject);
  let count = 0;
  await new Problems().attempt(() => readJsonRecords(files[0], { isRecord }, () => ++count < 2));
  return count === 1;
}

/** Files of one document each as one file. */
export function joinFiles(files: InputFile[]): InputFile {
  const idOf = (name: string): string =>
    name.slice(folderOf(name).length).replace(DOCUMENT, "").replace(XML, "").replace(TEXT, "").normalize("NFC");
  const documents = files.map((file) => ({ joinedFile: file.name, id: idOf(file.name), content: file }));
  return headKeeper()(joined(JOINED, documents));
}

export const isJoined = (firstLine = ""): boolean => firstLine.startsWith('{"joinedFile":');

/** The files that `joinFiles` has joined, each with its document's name. */
export async function* joinedFiles(file: InputFile): AsyncGenerator<[file: InputFile, id: string]> {
  for await (const { joinedFile = "", id = "", content = "" } of documentsIn(file))
    yield [memoryFile(joinedFile.toString(), content), id.toString()];
}

/** The documents of a joined folder, each with its line in that. Any other file is one document's annotations. */
export async function readBratDocuments(
  file: InputFile,
  visit: (document: BratDocument, line: number) => void,
): Promise<void> {
  const [first] = await readHead(file, 1);
  if (!first?.text.startsWith('{"brat":'))
    return visit({ name: file.name, id: stemOf(file.name), annotations: await wholeBytes(file) }, 1);
  let line = 0;
  for await (const { brat, id, annotations, text } of documentsIn(file)) {
    if (brat === undefined || id === undefined || annotations === undefined) {
      const message = "this is no brat document. Give x.ann and x.txt as files.";
      throw new InputError("bad-json", { file: file.name, line: line + 1 }, message);
    }
    visit({ name: brat.toString(), id: id.toString(), annotations, text }, ++line);
  }
}
