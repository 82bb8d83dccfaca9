import { expect, test } from "vitest";
import { memoryFile } from "../../shared/text/input-file.js";
import { readXml } from "../../shared/text/xml.js";
import { xmlRoot } from "../../shared/text/xml-root.js";

async function elementsOf(file) {
  const found = [];
  const close = ({ name, attributes, line, text }, ancestors) =>
    found.push([name, { ...attributes }, line, text, ancestors.length]);
  await readXml(file, { textOf: ["b"], close });
  return found;
}

test("elements come with their attributes, line and own text, however the bytes are cut", async () => {
  const bytes = Buffer.from('<!DOCTYPE a SYSTEM "a.dtd">\n<a>lost\n<b k="1">é &amp; <![CDATA[<😀>]]></b><c>no</c></a>');
  const byteByByte = {
    name: "f",
    open: async function* () {
      for (const byte of bytes) yield Uint8Array.of(byte);
    },
  };
  for (const file of [memoryFile("f", bytes), byteByByte]) {
    expect(await elementsOf(file)).toEqual([
      ["b", { k: "1" }, 3, "é & <😀>", 1],
      ["c", {}, 3, "", 1],
      ["a", {}, 2, "", 0],
    ]);
  }
});

test.for([
  ["an entity that it declares", '<!DOCTYPE a [<!ENTITY e "text">]>\n<a>&e;</a>', "bad-xml", 1, "not expanded"],
  ["an entity that XML lacks", "\n\n<a>\n&nbsp;</a>", "bad-xml", 4, "entity"],
  ["a tag that is not closed", "<a>\n<b>\n</a>", "bad-xml", 3, "close tag"],
  ["an element in a text", "<a>\n<b>in <c>Rome</c></b></a>", "bad-xml", 2, "<c> in <b>"],
  ["101 levels", "<a>".repeat(101), "too-large", 1, "100 deep"],
  ["a text of more than 32 MB", `<a>${"word\t".repeat(7_000_000)}`, "too-large", 1, "32 MB"],
])("a file with %s is refused", async ([, text, code, line, cause]) => {
  const message = expect.stringContaining(cause);
  await expect(elementsOf(memoryFile("f", text))).rejects.toMatchObject({ code, place: { line }, message });
});

test.for([
  ['<?xml version="1.0"?>|<!-- a note -->|<!DOCTYPE collection SYSTEM "BioC.dtd">|<collection>', "collection"],
  ['<project id="1"><a/>', "project"],
  ["Ada <PER>", undefined],
])("the root of %s is %s", ([head, root]) => {
  expect(xmlRoot(head.split("|").map((text) => ({ text })))).toBe(root);
});
