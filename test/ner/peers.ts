import { existsSync, readdirSync } from "node:fs";
import { expect } from "vitest";
import { score } from "../../shared/index.js";
import { conformanceFile, conformanceJson, conformancePath, noConformance } from "../support/conformance.js";

export const CASES = noConformance
  ? []
  : readdirSync(conformancePath("ner")).filter((name) => existsSync(conformancePath("ner", name, "expected.json")));

export const close = ({ precision, recall, f1 }) => ({
  precision: expect.closeTo(precision, 9),
  recall: expect.closeTo(recall, 9),
  f1: expect.closeTo(f1, 9),
});
export const counted = (scores) => ({ ...scores, ...close(scores) });

const byClass = ({ micro, macro, per_class }) => ({
  micro: counted(micro),
  macro: close(macro?.classes > 0 ? macro : { precision: 0, recall: 0, f1: 0 }),
  classes: Object.fromEntries(Object.entries(per_class).map(([label, scores]) => [label, counted(scores)])),
});

const reports = new Map();

/** Several peers are held to one report, which is scored once. */
export function scoreCase(name, { decode = "conlleval" } = {}) {
  const key = `${name} ${decode}`;
  const extension = name.includes("links") ? "tsv" : "conll";
  const [gold, predictions] = ["gold", "pred"].map((side) => conformanceFile("ner", name, `${side}.${extension}`));
  if (!reports.has(key))
    reports.set(key, score(gold, predictions, { decode, exactLabels: name === "small-label-spelling" }));
  return reports.get(key);
}

/** The peer for each decoding rule. `strict` takes each file's own scheme, which no peer does for mixed schemes. */
function peersOf(name) {
  const strict = { "small-bioes": "seqeval_strict_iobes", "small-bioes-prediction": null }[name];
  return [
    ["conlleval", "seqeval_default"],
    ...(strict === null ? [] : [["strict", strict ?? "seqeval_strict_iob2"]]),
    ...(name.includes("bioes")
      ? []
      : [
          ["conlleval", "conlleval"],
          ["baseline", "multiconer_baseline"],
        ]),
  ];
}

export const TAGGED = CASES.filter((name) => !name.includes("links"));

/** Each case under each rule, with its peer. */
export const PEER_CASES = TAGGED.flatMap((name) => peersOf(name).map((pair) => [name, ...pair]));

/** The default rule on every case, and the others on the small ones. */
export const isQuick = ([name, decode]) => decode === "conlleval" || name.startsWith("small-");

export async function equalsPeer([name, decode, peer]) {
  const { peers, subsets = {} } = conformanceJson("ner", name, "expected.json");
  const { total, status } = await scoreCase(name, { decode });
  const { typed, coarse, mention } = peers[peer];
  expect(status).toBe("scored");
  expect(total.fine).toEqual(byClass(typed));
  if (coarse && total.fine.micro.gold > 0) expect(total.coarse).toEqual(byClass(coarse));
  if (mention) expect(total.boundaries).toEqual(counted(mention));
  for (const [subset, expected] of Object.entries(subsets)) {
    const slice = total.slices[subset] ?? total.slices[`domain=${subset}`];
    expect(slice.sentences, subset).toBe(expected.sentences);
    expect(slice.fine, subset).toEqual(byClass(expected.peers[peer].typed));
  }
}
