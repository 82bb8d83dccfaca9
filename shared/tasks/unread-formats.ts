import { InputError } from "../text/problems.js";
import type { HeadRow } from "../text/scanner.js";
import { isBioc, isCoreNlp, isI2b2 } from "../text/xml-root.js";

const convertCrac = (command: string): string =>
  `Turn it into CoNLL-U with the organisers' converter: text2text-coref's ${command} (github.com/ondfa/text2text-coref).`;

/** Only a key tells it from other JSON, so the reader of coreference refuses it. */
export const CRAC_JSON = `this is CRAC's JSON for language models, which is not read. ${convertCrac("json2conllu")}`;

const ONLY_ENTITIES = "Only its entities are, by the task ner.";

/** Text formats that are known and not read. Each could pass for one that is read, and get a wrong score. */
const UNREAD = [
  {
    what: "Knowtator XML",
    format: "knowtator",
    mark: /^(<\?xml[^>]*>\s*)?<knowtator-project\b/,
    remedy: "Only its coreference is. CRAFT's build writes its concepts as brat: give those.",
  },
  {
    what: "Knowtator XML",
    mark: /^(<\?xml[^>]*>\s*)?<annotations\s+textSource=/,
    remedy:
      "CRAFT's build writes its concepts as brat: give those. Its coreference is in Knowtator 2's XML, which is read.",
  },
  {
    what: "CRAC's plain text for language models",
    mark: /^(?![[{]\s*["{]).*?\S\|\[e\d+[\], ]/,
    remedy: convertCrac("clean and text2conllu"),
  },
  {
    what: "WebAnno TSV",
    mark: /^"?#FORMAT=WebAnno TSV/i,
    remedy:
      "Export the project from INCEpTION or WebAnno as CoNLL 2002 for entities, or as CoNLL 2012 for coreference.",
  },
  {
    what: "UIMA CAS XMI",
    mark: /^(<\?xml[^>]*>\s*)?<xmi:XMI\b/,
    remedy:
      "Export the project from INCEpTION or WebAnno as CoNLL 2002 for entities, or as CoNLL 2012 for coreference.",
  },
  {
    what: "the Universal Anaphora format",
    mark: /^"?#\s*global\.columns\s*=.*\sIDENTITY\b|[ \t]\(EntityID=[^|]+\|MarkableID=/,
    remedy: "Score it with the Universal Anaphora scorer, or write its chains as CoNLL-2012 or CorefUD.",
  },
  {
    what: "PubTator's format",
    format: "pubtator",
    mark: /^\d+\|t\|./,
    remedy: ONLY_ENTITIES,
  },
  { what: "BioC", format: "bioc", mark: isBioc, remedy: ONLY_ENTITIES },
  { what: "i2b2's XML", format: "i2b2", mark: isI2b2, remedy: ONLY_ENTITIES },
  {
    what: "CoreNLP's XML",
    format: "corenlp",
    mark: isCoreNlp,
    remedy: "Only its coreference is. Have CoreNLP write its entities with -outputFormat conll.",
  },
  {
    what: "an XML document",
    mark: /^<\?xml\s+version\s*=\s*["']1\.\d["'](\s+\w+\s*=\s*["'][\w-]+["'])*\s*\?>\s*(<|$)/,
    remedy:
      "Export it as CoNLL columns, brat, BioC or JSON. For entities, a sentence on each line as <PER>Ada</PER> left will do too.",
  },
  {
    what: "a Git LFS pointer, not the data",
    mark: /^version https:\/\/git-lfs\.github\.com\/spec\//,
    remedy: "Fetch the file with git lfs pull.",
  },
];

/** `readable` names the task's formats. One of those is let through, though other tasks do not read it. */
export function refuseUnread(file: string, rows: HeadRow[], readable: readonly string[] = []): void {
  for (const { what, format, mark, remedy } of UNREAD) {
    const row =
      mark instanceof RegExp ? rows.find(({ text }) => mark.test(text.slice(0, 1000))) : mark(rows) && rows[0];
    if (!row) continue;
    if (format !== undefined && readable.includes(format)) return;
    throw new InputError("unread-format", { file, line: row.number }, `this is ${what}, which is not read. ${remedy}`);
  }
}
