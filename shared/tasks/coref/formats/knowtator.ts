import { TEXT_INSTRUCTION } from "../../../inputs/knowtator.js";
import type { InputFile } from "../../../text/input-file.js";
import { InputError, type Place, quote } from "../../../text/problems.js";
import { readXml, type XmlElement } from "../../../text/xml.js";
import { isKnowtator } from "../../../text/xml-root.js";
import type { Format } from "../../format.js";
import { refuseLongText } from "../model/limits.js";
import { docKeyKeys } from "../model/names.js";
import type { ReadContext, Reader, WrittenMention } from "../model/written.js";

/** The property of a chain's triples. Those of apposition have others, and are passed over. */
const COREFERS = "Coreferring strings";

type Span = { start: number; end: number; text: string; line: number };
type Triple = { subject: string; object: string; place: Place };

/** What a file says of one document. `annotations` has the spans of each, and `vertices` the annotation of each. */
type Project = {
  name: string;
  place?: Place;
  text?: string;
  annotations: Map<string, Span[]>;
  vertices: Map<string, string>;
  triples: Triple[];
};

/** Knowtator 2, as CRAFT ships its coreference. A chain is the objects of one subject's triples. */
export const knowtator: Format<Reader> = {
  name: "knowtator",
  fits: ({ rows }) => isKnowtator(rows),
  async read(file, context) {
    const project = await readProject(file, context);
    const { name, place, text } = project;
    const readAs = { format: "knowtator", fields: { clusters: `the triples of "${COREFERS}"` } };
    if (place === undefined) return { documents: [], readAs, valid: true };
    if (text === undefined) {
      const message = `the text of this Knowtator document is not among the files. Give a folder or zip that also holds the .txt file of the same name, as CRAFT's repository does in articles/txt.`;
      throw new InputError("no-text", place, message);
    }
    refuseLongText(text, place);
    context.admit(place, text.length / 2, "tokens");
    const document = {
      name,
      keys: docKeyKeys(name),
      place,
      text: asAnnotated(text, project, file.name),
      ...chainsOf(project),
    };
    return { documents: [document], readAs, usualOffsets: "utf16", valid: true };
  },
};

async function readProject(file: InputFile, { admit }: ReadContext): Promise<Project> {
  const project: Project = { name: "", annotations: new Map(), vertices: new Map(), triples: [] };
  const refuse = ({ line }: XmlElement, message: string): never => {
    throw new InputError("bad-annotation", { file: file.name, line }, message);
  };
  const attribute = (element: XmlElement, name: string): string =>
    element.attributes[name] ??
    refuse(element, `the ${element.name} has no attribute ${name}. Save the project again from Knowtator 2.`);
  const offset = (span: XmlElement, name: string): number => {
    const written = attribute(span, name);
    return /^\d{1,9}$/.test(written)
      ? Number(written)
      : refuse(span, `the span's ${name} is ${quote(written)}. Give a whole number.`);
  };
  const add = <Value>(map: Map<string, Value>, element: XmlElement, value: Value): void => {
    const id = attribute(element, "id");
    if (map.has(id) && map.get(id) !== value)
      refuse(element, `the id ${quote(id)} is that of an earlier ${element.name} too. Give each its own.`);
    // An annotation and its vertex make at most one mention.
    admit({ file: file.name, line: element.line }, 1 / 2, "mentions");
    map.set(id, value);
  };

  await readXml(file, {
    textOf: ["span"],
    open(element) {
      const place = { file: file.name, line: element.line };
      if (element.name === "annotation") add(project.annotations, element, []);
      else if (element.name === "vertex") add(project.vertices, element, attribute(element, "annotation"));
      else if (element.name === "triple" && element.attributes.property === COREFERS) {
        admit(place, 1 / 2, "mentions");
        project.triples.push({ subject: attribute(element, "subject"), object: attribute(element, "object"), place });
      } else if (element.name === "document") {
        if (project.place) refuse(element, "this is the file's second document. Give each a file of its own.");
        admit(place);
        project.name = element.attributes.id ?? "";
        project.place = place;
      }
    },
    close(element, ancestors) {
      const parent = ancestors.at(-1);
      if (element.name !== "span" || parent?.name !== "annotation") return;
      const span = {
        start: offset(element, "start"),
        end: offset(element, "end"),
        text: element.text,
        line: element.line,
      };
      project.annotations.get(parent.attributes.id)?.push(span);
    },
    instruction(target, body) {
      if (target === TEXT_INSTRUCTION) project.text = Buffer.from(body, "base64").toString();
    },
  });
  return project;
}

/**
 * Git and editors change a text's line ends, and add a byte-order mark. The spans' own texts show what it was, and
 * refuse a text that was changed in any other way.
 */
function asAnnotated(text: string, { annotations }: Project, file: string): string {
  const spans = [...annotations.values()].flat().filter((span) => span.text !== "");
  const withLineFeeds = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const textAt = (candidate: string, { start, end }: Span): string => candidate.slice(start, end);
  const misfitIn = (candidate: string): Span | undefined =>
    spans.find((span) => textAt(candidate, span).replace(/\r\n?/g, "\n") !== span.text);
  const fitting = [text, withLineFeeds, withLineFeeds.replaceAll("\n", "\r\n")].find(
    (candidate) => !misfitIn(candidate),
  );
  if (fitting !== undefined) return fitting;
  const misfit = misfitIn(withLineFeeds) as Span;
  const message = `the span is ${quote(misfit.text)}, but the .txt file has ${quote(textAt(withLineFeeds, misfit))} at its offsets. Give the text that was annotated, unchanged.`;
  throw new InputError("span-text", { file, line: misfit.line }, message);
}

function chainsOf({ annotations, vertices, triples }: Project): { mentions: WrittenMention[]; chains: string[] } {
  const chains = new Map<string, number>();
  const mentions = new Map<string, WrittenMention>();
  for (const { subject, object, place } of triples) {
    const [head, member] = [subject, object].map((vertex) => {
      const id = vertices.get(vertex);
      if (id !== undefined && annotations.get(id)?.length) return id;
      const message = `the triple's vertex ${quote(vertex)} leads to no annotation with a span. Add that annotation, or remove the triple.`;
      throw new InputError("bad-annotation", place, message);
    });
    if (!chains.has(head)) chains.set(head, chains.size);
    const chain = chains.get(head) as number;
    const spans = (annotations.get(member) as Span[]).toSorted((a, b) => a.start - b.start);
    const pieces = spans.flatMap(({ start, end }) => [start, end]);
    // A file need not repeat the spans' texts.
    const text = spans.every((span) => span.text !== "") ? spans.map((span) => span.text).join(" ") : undefined;
    mentions.set(`${chain} ${pieces}`, { pieces, chain, text });
  }
  return { mentions: [...mentions.values()], chains: [...chains.keys()] };
}
