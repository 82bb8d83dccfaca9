import type { InputFile } from "../text/input-file.js";
import { InputError } from "../text/problems.js";
import { readHead } from "../text/scanner.js";
import { asUtf8 } from "../text/utf8.js";
import { isKnowtator } from "../text/xml-root.js";
import { isSetting } from "./dataset-folder.js";
import { folderOf } from "./documents.js";
import { wholeBytes } from "./joined.js";

/** The processing instruction that carries a document's text, in base 64, after the end of its XML. */
export const TEXT_INSTRUCTION = "spantally-text";

const XML = /\.xml(\.gz)?$/i;
const TEXT = /\.txt(\.gz)?$/i;
/** What CRAFT keeps for each article, beside its text. */
const BESIDE_TEXT = /\.(txt|copyright|references)(\.gz)?$/i;
const CRAFT_CHAINS = /(^|\/)coreference-annotation\/knowtator-2\/[^/]+\.xml$/;
const CRAFT_TEXTS = /(^|\/)articles\/txt\/[^/]+\.txt$/;

/** Of CRAFT's whole repository, only its coreference can be read, with the articles' texts. Other files stay as they are. */
export function withinCraft(files: readonly InputFile[]): readonly InputFile[] {
  if (!files.some(({ name }) => CRAFT_CHAINS.test(name))) return files;
  return files.filter(({ name }) => CRAFT_CHAINS.test(name) || CRAFT_TEXTS.test(name) || isSetting(name));
}

const stemOf = ({ name }: InputFile): string =>
  name.slice(folderOf(name).length).replace(XML, "").replace(TEXT, "").normalize("NFC");

/**
 * Knowtator keeps the text of `x.xml` in `x.txt`, in any folder. The two become one file, so that limits, digests and
 * pairing need to know nothing of it. The other texts in the folders of those are passed over.
 */
export async function joinKnowtatorTexts(files: InputFile[]): Promise<InputFile[]> {
  const texts = new Map<string, InputFile[]>();
  for (const file of files.filter(({ name }) => TEXT.test(name))) {
    texts.set(stemOf(file), [...(texts.get(stemOf(file)) ?? []), file]);
  }
  const textFolders = new Set<string>();
  const joined: InputFile[] = [];
  for (const file of files) {
    const candidates = XML.test(file.name) ? texts.get(stemOf(file)) : undefined;
    if (candidates === undefined || !isKnowtator(await readHead(file, 1000))) joined.push(file);
    else {
      const text = textAmong(candidates, file);
      textFolders.add(folderOf(text.name));
      joined.push(withText(file, text));
    }
  }
  return joined.filter(({ name }) => !(BESIDE_TEXT.test(name) && textFolders.has(folderOf(name))));
}

function textAmong(candidates: InputFile[], annotations: InputFile): InputFile {
  const beside = candidates.filter(({ name }) => folderOf(name) === folderOf(annotations.name));
  const [first, second] = beside.length > 0 ? beside : candidates;
  if (second === undefined) return first;
  const message = `its text could be ${first.name} or ${second.name}. Remove one, or put the right one beside this file.`;
  throw new InputError("ambiguous-text", { file: annotations.name }, message);
}

function withText(annotations: InputFile, text: InputFile): InputFile {
  return {
    name: annotations.name,
    etag: annotations.etag,
    size: (annotations.size ?? 0) + (text.size ?? 0),
    async *open() {
      yield* annotations.open();
      yield Buffer.from(`<?${TEXT_INSTRUCTION} ${asUtf8(await wholeBytes(text)).toString("base64")}?>`);
    },
  };
}
