import { StringDecoder } from "node:string_decoder";
import type { InputFile } from "./input-file.js";
import { InputError } from "./problems.js";
import { textChunks } from "./scanner.js";

/** No corpus nests its elements nearly so deep. */
const MAX_DEPTH = 100;
/** In characters: one text, tag or comment, which the parser holds whole. */
const MAX_PIECE = 32 * 2 ** 20;
const WRITE_BYTES = 2 ** 16;

/** `line` is that on which its opening tag ends. `text` is what stands directly in it, and is whole once it closes. */
export type XmlElement = { name: string; attributes: Record<string, string>; line: number; text: string };

/** `ancestors` are the elements around it, the outermost first. */
type ElementVisitor = (element: XmlElement, ancestors: readonly XmlElement[]) => void;

export type XmlVisitor = {
  open?: ElementVisitor;
  close?: ElementVisitor;
  /** The elements whose `text` is wanted. They may hold no element, whose words would be lost. */
  textOf?: readonly string[];
  /** A processing instruction, `<?target body?>`. */
  instruction?: (target: string, body: string) => void;
};

/**
 * Reads XML in UTF-8 as a stream. Only XML's five entities and numbered characters are expanded, and no DTD is
 * fetched. Throws `InputError` at the first fault.
 */
export async function readXml(file: InputFile, visitor: XmlVisitor): Promise<void> {
  const { SaxesParser } = await import("./xml-parser.js");
  const parser = new SaxesParser();
  const ancestors: XmlElement[] = [];
  let lastEvent = 0;
  let blankLines: number | undefined;
  const lineNow = (): number => parser.line + (blankLines ?? 0);
  const refuse = (code: string, message: string): never => {
    throw new InputError(code, { file: file.name, line: lineNow() }, message);
  };
  const refuseLong = (length: number): void => {
    if (length <= MAX_PIECE) return;
    refuse("too-large", `a text or a tag is longer than the limit of ${MAX_PIECE / 2 ** 20} MB. Split the document.`);
  };
  const addText = (text: string): void => {
    const element = ancestors.at(-1);
    if (element === undefined || !visitor.textOf?.includes(element.name)) return;
    element.text += text;
    refuseLong(element.text.length);
  };

  parser.on("error", ({ message }) => {
    const reason = message
      .replace(/^\d+:\d+: /, "")
      .replace(/\.$/, "")
      .slice(0, 100);
    refuse("bad-xml", `this is not well-formed XML (${reason}). Write the file again, whole, with an XML library.`);
  });
  parser.on("doctype", (doctype) => {
    if (doctype.includes("<!ENTITY"))
      refuse("bad-xml", "the file declares entities, which are not expanded. Write their text in their place.");
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (ancestors.length >= MAX_DEPTH)
      refuse("too-large", `the elements are nested more than ${MAX_DEPTH} deep, which is the limit.`);
    const outer = ancestors.at(-1)?.name;
    if (outer !== undefined && visitor.textOf?.includes(outer))
      refuse("bad-xml", `there is an element <${name}> in <${outer}>, which holds only text. Remove its tags.`);
    const element = { name, attributes, line: lineNow(), text: "" };
    visitor.open?.(element, ancestors);
    ancestors.push(element);
    lastEvent = parser.position;
  });
  parser.on("closetag", () => {
    const element = ancestors.pop() as XmlElement;
    visitor.close?.(element, ancestors);
    lastEvent = parser.position;
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("processinginstruction", ({ target, body }) => visitor.instruction?.(target, body));

  const decoder = new StringDecoder();
  let written = 0;
  for await (const chunk of textChunks(file, true)) {
    for (let at = 0; at < chunk.length; at += WRITE_BYTES) {
      let text = decoder.write(chunk.subarray(at, at + WRITE_BYTES));
      if (blankLines === undefined) {
        // XML allows nothing above its declaration, but editors and pasting leave blank lines there.
        const trimmed = text.trimStart();
        blankLines = text.slice(0, text.length - trimmed.length).split("\n").length - 1;
        text = trimmed;
      }
      parser.write(text);
      written += text.length;
      refuseLong(written - lastEvent);
    }
  }
  parser.write(decoder.end()).close();
}
