import { expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { counts, jsonLines, totalOf } from "../ner/support.js";

const TITLE = "Café runs cause gout.";
const ABSTRACT = "Liver and lung cancer don’t. β-Blockers do.";
const SPANS = [
  [16, 20, "Disease"],
  [22, 43, "Disease"],
  [51, 61, "Chemical"],
];
const GOLD = jsonLines([{ id: "7", text: `${TITLE} ${ABSTRACT}`, entities: SPANS }]);

const HEAD = `7|t|${TITLE}\n7|a|${ABSTRACT}\n`;
const PUBTATOR = `${HEAD}7\t16\t20\tgout\tDisease\tD1
7\t22\t43\tLiver and lung cancer\tDisease\tD2|D3\tLiver cancer|lung cancer
7\t51\t61\tβ-Blockers\tChemical\t-1
7\tCID\tD4\tD1
7\tAssociation\t672\t675\tNovel
`;

const annotation = (offset, length, text, type, more = "") =>
  `<annotation><infon key="type">${type}</infon>${more}<location offset="${offset}" length="${length}"/><text>${text}</text></annotation>\n`;
const collection = (passages) => `<collection><source/><document><id>7</id>\n${passages}</document></collection>`;
const passage = (offset, text, inside, name = "passage") =>
  `<${name}><offset>${offset}</offset><text>${text}</text>\n${inside}</${name}>`;
const GOUT = annotation(16, 4, "gout", "Disease");
const inAbstract = (offset) =>
  annotation(offset, 21, "Liver and lung cancer", "Disease") +
  annotation(offset + 10, 11, "lung cancer", "Disease", '<infon key="CompositeRole">IndividualMention</infon>') +
  annotation(offset + 29, 10, "β-Blockers", "Chemical");
const bioc = (offset, name) => passage(0, TITLE, GOUT, name) + passage(offset, ABSTRACT, inAbstract(offset), name);

const i2b2 = (tags) =>
  `<?xml version="1.0"?>\n<deIdi2b2><TEXT><![CDATA[${TITLE}\n${ABSTRACT}]]></TEXT>\n${tags}</deIdi2b2>`;

test.for([
  ["PubTator, with relations", PUBTATOR],
  ["PubTator from Windows", `\uFEFF${PUBTATOR.replaceAll("\n", "\r\n")}`],
  ["BioC, without the parts of a composite mention", collection(bioc(22))],
  ["BioC whose accents were decomposed", collection(bioc(22)).normalize("NFD")],
  ["BioC with a gap between its passages", collection(bioc(90))],
  [
    "BioC whose second passage has a wrong offset, as in BC5CDR",
    collection(passage(0, TITLE, GOUT) + passage(27, ABSTRACT, inAbstract(22))),
  ],
  ["BioC whose passages each count from 0", collection(bioc(0))],
  ["BioC with sentences", collection(`<passage><offset>0</offset>${bioc(22, "sentence")}</passage>`)],
  [
    "BioC with the annotations after the passages",
    collection(passage(0, TITLE, "") + passage(22, ABSTRACT, "") + GOUT + inAbstract(22)),
  ],
  [
    "BioC in bytes",
    collection(
      passage(0, TITLE, annotation(17, 4, "gout", "Disease")) +
        passage(
          23,
          ABSTRACT,
          annotation(23, 21, "Liver and lung cancer", "Disease") + annotation(54, 11, "β-Blockers", "Chemical"),
        ),
    ),
  ],
  [
    "i2b2, with a link and MAE's offsets",
    i2b2(`<TAGS><A start="16" end="20" text="gout" TYPE="Disease"/><Disease spans="22~43"/>
      <B start="51" end="61" type="Chemical"/><TLINK fromID="1" toID="2"/><Topic spans="-1~-1"/></TAGS>`),
  ],
])("%s is read, on either side", async ([, file]) => {
  expect((await totalOf(GOLD, file)).fine.micro).toMatchObject(counts(3, 3, 3));
  expect((await totalOf(file, GOLD)).fine.micro).toMatchObject(counts(3, 3, 3));
});

test.for(["identifier", "MESH", "concept_id", "CUI"])("BioC's infon %s is the link", async (key) => {
  const linked = (name) =>
    collection(passage(0, TITLE, annotation(16, 4, "gout", "Disease", `<infon key="${name}">D1</infon>`)));
  expect((await totalOf(linked("identifier"), linked(key))).links.inKb).toMatchObject(counts(1, 1, 1));
});

test("ids that | joins are one link, in any order", async () => {
  const correct = async (ids) => (await totalOf(PUBTATOR, PUBTATOR.replace("D2|D3", ids))).links;
  expect(await correct("D3|D2")).toEqual(await correct("D2|D3"));
  expect(await correct("D2")).not.toEqual(await correct("D2|D3"));
});

test.for([
  ["spaces for PubTator's tabs", `${HEAD}7 16 20 gout Disease\n`, 3, "with tabs"],
  ["an entity of another document", `${HEAD}8\t16\t20\tgout\tDisease\n`, 3, "its own document's title"],
  ["an entity on the abstract's line", `${HEAD.trimEnd()}7\t16\t20\tgout\tDisease\n`, 2, "a line of its own"],
  ["a negative offset", `${HEAD}7\t-1\t20\tgout\tDisease\n`, 3, "whole number"],
  ["an annotation without a type", collection(passage(0, TITLE, annotation(16, 4, "gout", ""))), 3, "no label"],
  ["a passage far past the text", collection(passage(999_999_999, TITLE, "")), 1, "limit of 32 MB"],
  ["BioC that is cut short", collection(bioc(22)).slice(0, -23), 8, "not well-formed"],
  ["i2b2 without its TAGS", i2b2(""), 1, "no tags"],
])("%s is refused", async ([, file, line, cause]) => {
  const { problems } = await score(GOLD, file);
  expect(problems[0]).toMatchObject({ severity: "error", line, message: expect.stringContaining(cause) });
});

test.for(["NaN\t3", "n/a\t3", "inf\t3", "None\tNone", "about 0\t3"])(
  "an entity with the offsets %j is refused, and not passed over as a relation",
  async (offsets) => {
    const [title, others] = ["7|t|Ada left Lund\n", "7\t4\t8\tleft\tACT\n7\t9\t13\tLund\tLOC\n"];
    for (const above of [title, ""]) {
      const { problems } = await score(title + others, `${above}${others}7\t${offsets}\tAda\tPER\n`);
      expect(problems).toMatchObject([{ severity: "error", code: "bad-span" }]);
    }
  },
);
