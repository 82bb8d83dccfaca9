import { expect, test } from "vitest";
import { wrappedLatex } from "../../shared/render/latex-text.js";

test.each([
  ["words that fit stay whole", "University of Massachusetts", "University of Massachusetts"],
  [
    "a name in camel case is hyphenated between its words",
    "AerospaceManufacturerTeam",
    "Aerospace-|Manufacturer-|Team",
  ],
  ["a long word is hyphenated", "Informationswissenschaften", "Infor-|ma-|tionswissen-|schaf-|ten"],
  ["a path breaks after its separators", "nw/wsj/wsj_0037", "nw/|wsj/|wsj\\_|0037"],
  ["a figure stays whole", "mean 64.63", "mean 64.63"],
  ["Chinese needs no hyphen", "北京大学", "北|京|大|学"],
])("in a narrow column, %s", (_, text, breaks) => {
  const marked = wrappedLatex(text).replaceAll("\\-", "-|").replaceAll("\\allowbreak{}", "|");
  expect(marked).toContain(`\\raggedright ${breaks}`);
});
