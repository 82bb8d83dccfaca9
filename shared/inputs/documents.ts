import { ByteList } from "../text/byte-list.js";
import { bufferOf, type InputFile, memoryFile } from "../text/input-file.js";
import { addJsonString } from "../text/json-bytes.js";
import { readJsonRecords } from "../text/json-records.js";
import { isJsonObject, MAX_RECORD_SIZE, parseJson, recordTooLarge, scalarText } from "../text/json-value.js";
import { refuseNonText } from "../text/not-text.js";
import { InputError, Problems } from "../text/problems.js";
import { readHead, scanTexts } from "../text/scanner.js";
import { isI2b2 } from "../text/xml-root.js";
import { headKeeper } from "./heads.js";

/** `name` is that of the `.ann` file, and `id` the same without its folder and ending. */
export type BratDocument = { name: string; id: string; annotations: string; text?: string };

const ANNOTATIONS = /\.ann(\.gz)?$/i;
const TEXT = /\.txt(\.gz)?$/i;
const XML = /\.xml(\.gz)?$/i;

/** An entity, or a relation, event, attribute, normalisation or note. */
export const isBratLine = (line: string): boolean =>
  /^T\d\S*[ \t]+\S+ +\d+ +\d+([ \t;]|$)|^([RENAM#]\d+|\*)[ \t]+\S+ +\S*[TER]\d/.test(line);

export const folderOf = (name: string): string => name.slice(0, name.lastIndexOf("/") + 1);
const stemOf = (name: string): string => name.replace(ANNOTATIONS, "").replace(TEXT, "").normalize("NFC");

/**
 * A folder of brat's or i2b2's documents is one part, so its files become one, with a line of JSON for each document. Limits,
 * digests and threads then need to know nothing of it. Other files stay as they are.
 */
export async function joinFolders(files: InputFile[]): Promise<InputFile[]> {
  if (!files.some(({ name }) => ANNOTATIONS.test(name))) await refuseBioNlp(files);
  const joined: InputFile[] = [];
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
      joined.push(headKeeper()(joinDocuments(folder, annotations, texts)), ...but(ANNOTATIONS, TEXT, /\.conf$/i));
      if (annotations.length > 1) for (const { name } of annotations) annotated.add(stemOf(name));
    } else if (xml.length > 1 && isI2b2(await readHead(xml[0], 1000)))
      joined.push({ ...joinFiles(xml), name: `${nameOfFolder(folder)}.xml` }, ...but(XML, /\.dtd$/i));
    else joined.push(...members);
  }
  const given = new Set(files);
  return joined.filter((file) => !given.has(file) || !isByProduct(file.name, annotated));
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
  return {
    name: folder === "" && annotations.length === 1 ? annotations[0].name : `${nameOfFolder(folder)}.ann`,
    size: [...annotations, ...texts].reduce((size, file) => size + (file.size ?? 0), 0),
    async *open() {
      const json = new ByteList();
      for (const file of annotations) {
        const [stem, text] = [stemOf(file.name), textOf.get(stemOf(file.name))];
        const [brat, id] = [file.name.slice(folder.length), stem.slice(folderOf(stem).length)].map((name) =>
          Buffer.from(name),
        );
        yield jsonLineOf(json, {
          brat,
          id,
          annotations: await wholeBytes(file),
          ...(text && { text: await wholeBytes(text) }),
        });
      }
    },
  };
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

/** Files of one document each as one file, with a line of JSON for each. */
export function joinFiles(files: InputFile[]): InputFile {
  return headKeeper()({
    name: JOINED,
    size: files.reduce((size, file) => size + (file.size ?? 0), 0),
    async *open() {
      const json = new ByteList();
      for (const file of files) {
        const id = file.name
          .slice(folderOf(file.name).length)
          .replace(DOCUMENT, "")
          .replace(XML, "")
          .replace(TEXT, "")
          .normalize("NFC");
        yield jsonLineOf(json, {
          joinedFile: Buffer.from(file.name),
          id: Buffer.from(id),
          content: await wholeBytes(file),
        });
      }
    },
  });
}

export const isJoined = (firstLine = ""): boolean => firstLine.startsWith('{"joinedFile":');

/** The files that `joinFiles` has joined, each with its document's name. */
export async function* joinedFiles(file: InputFile): AsyncGenerator<[file: InputFile, id: string]> {
  let unfinished = "";
  for await (const chunk of file.open()) {
    // JSON escapes only ASCII, so UTF-8 passes through as Latin-1.
    const lines = bufferOf(chunk).toString("latin1").split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    if (unfinished.length > 6 * MAX_RECORD_SIZE) throw recordTooLarge({ file: file.name });
    for (const line of lines) {
      const { joinedFile, id, content } = Object(parseJson(line, { file: file.name }));
      const [name, own, bytes] = [joinedFile, id, content].map((text) => Buffer.from(scalarText(text) ?? "", "latin1"));
      yield [memoryFile(name.toString(), bytes), own.toString()];
    }
  }
}

/** `json` is room to work in. */
function jsonLineOf(json: ByteList, fields: Record<string, Buffer>): Buffer {
  json.length = 0;
  for (const [key, bytes] of Object.entries(fields)) {
    json.addString(`${json.length === 0 ? "{" : ","}"${key}":`);
    addJsonString(json, bytes);
  }
  json.addString("}\n");
  return Buffer.from(json.filled());
}

export const wholeText = async (file: InputFile): Promise<string> => (await wholeBytes(file)).toString();

async function wholeBytes(file: InputFile): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file.open()) {
    size += chunk.length;
    if (size > MAX_RECORD_SIZE) throw recordTooLarge({ file: file.name });
    chunks.push(chunk);
  }
  const bytes = chunks.length === 1 ? bufferOf(chunks[0]) : Buffer.concat(chunks);
  refuseNonText(file.name, bytes);
  return bytes;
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
