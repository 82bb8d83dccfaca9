import { describe, expect, test } from "vitest";
import { audit as auditFiles } from "../../shared/evaluation/audit/audit.js";
import { auditSchema } from "../../shared/evaluation/audit/schema.js";
import { audit } from "../../shared/index.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { columns, dice, noisy, sentences, WRITERS } from "./planted.js";

const claimsOf = ({ suspects }) =>
  suspects.map(({ where, kind, predictedTokens, predicted, goldTokens, gold, votes }) =>
    [where, ...(kind === "missed" ? ["no", goldTokens, gold] : [predictedTokens, predicted]), votes].join(" "),
  );

/** The definition, span by span. */
function naiveClaims(gold, runs) {
  const votes = new Map();
  const vote = (claim) => votes.set(claim, (votes.get(claim) ?? 0) + 1);
  for (const run of runs) {
    for (const [at, { spans }] of run.entries()) {
      for (const [start, end, label] of spans)
        if (!gold[at].spans.some((span) => `${span}` === `${[start, end, label]}`))
          vote(`sentence ${at + 1} ${start}:${end} ${label}`);
      for (const [start, end, label] of gold[at].spans)
        if (!spans.some(([from, to]) => from < end && start < to))
          vote(`sentence ${at + 1} no ${start}:${end} ${label}`);
    }
  }
  return [...votes].map((entry) => entry.join(" "));
}

describe.for(["columns", "tokenOffsets", "characters"])("errors that are planted in a gold of %s", (format) => {
  const roll = dice(25);
  const truth = sentences(300, roll);
  const gold = noisy(truth, 10, roll);
  const runs = Object.keys(WRITERS).map(() => noisy(truth, 8, roll));
  const files = Object.values(WRITERS).map((write, at) => write(runs[at]));

  test("come first, though each run has another format and errors of its own", async () => {
    const found = await audit(WRITERS[format](gold), files);
    const withoutVotes = (claims) => claims.map((claim) => claim.replace(/ \d+$/, "")).sort();
    const planted = withoutVotes(naiveClaims(gold, [truth]));
    expect(planted.length).toBeGreaterThan(15);
    expect(withoutVotes(claimsOf(found).slice(0, planted.length))).toEqual(planted);
    expect(claimsOf(found).sort()).toEqual(naiveClaims(gold, runs).sort());
    expect(auditSchema.parse(found)).toEqual(found);
  });

  test("keep their order under any limit", async () => {
    const all = await audit(WRITERS[format](gold), files);
    for (const [limit, minVotes] of [
      [1, 1],
      [7, 1],
      [60, 1],
      [500, 3],
      [5, 9],
    ]) {
      const expected = all.suspects.filter(({ votes }) => votes >= minVotes);
      const found = await audit(WRITERS[format](gold), files, { limit, minVotes });
      expect([found.suspects, found.total]).toEqual([expected.slice(0, limit), expected.length]);
    }
  });
});

const TOKENS = "The Bank of Lund met Ada Berg".split(" ");
const record = (spans, more = {}) => [
  { tokens: TOKENS, entities: spans.map(([start, end, label, link]) => ({ start, end, label, link })), ...more },
];
const actionsOf = async (gold, runs, options) =>
  (await audit(gold, runs, options)).suspects.map(({ kind, votes, action }) => `${votes} ${kind}: ${action}`);

test.for([
  [
    "an entity inside one that stays is added",
    [[1, 4, "ORG"]],
    [
      [1, 4, "ORG"],
      [3, 4, "ORG"],
    ],
    ['1 spurious: Add "Lund" (ORG).'],
  ],
  [
    "an inner entity can be missed",
    [
      [1, 4, "ORG"],
      [3, 4, "LOC"],
    ],
    [[1, 4, "ORG"]],
    ['1 missed: Remove "Lund" (LOC).'],
  ],
  [
    "of nested entities, the most alike is replaced",
    [
      [1, 4, "ORG"],
      [3, 4, "LOC"],
    ],
    [[0, 4, "ORG"]],
    ['1 boundary: Replace "Bank of Lund" (ORG) by "The Bank of Lund" (ORG).'],
  ],
  [
    "two entities can become one",
    [
      [5, 6, "PER"],
      [6, 7, "PER"],
    ],
    [[5, 7, "PER"]],
    ['1 boundary: Replace "Ada" (PER) and "Berg" (PER) by "Ada Berg" (PER).'],
  ],
  [
    "another link is a suspect",
    [[3, 4, "LOC", "Q1"]],
    [[3, 4, "LOC", "Q2"]],
    ['1 link: Link "Lund" to Q2, not to Q1.'],
  ],
  ["a run without links doubts none", [[3, 4, "LOC", "Q1"]], [[3, 4, "LOC"]], []],
  [
    "a run without labels doubts only boundaries",
    [
      [3, 4, "LOC"],
      [5, 6, "PER"],
    ],
    [
      [3, 4],
      [5, 7],
    ],
    ['1 boundary: Replace "Ada" (PER) by "Ada Berg" (PER).'],
  ],
])("%s", async ([, gold, run, expected]) => expect(await actionsOf(record(gold), [record(run)])).toEqual(expected));

test("spans with gaps and spans that cut a token meet, and a string that is not in the text has no vote", async () => {
  const gold = record([[5, 7, "PER"]]);
  const text = TOKENS.join(" ");
  const ada = { start: 21, end: 29, label: "PER" };
  const runs = [
    [
      {
        tokens: TOKENS,
        entities: [
          {
            spans: [
              [1, 2],
              [3, 4],
            ],
            label: "PER",
          },
          { spans: [[5, 7]], label: "PER" },
        ],
      },
    ],
    [
      {
        text,
        entities: [
          {
            spans: [
              [4, 8],
              [12, 16],
            ],
            label: "PER",
          },
          { spans: [[21, 29]], label: "PER" },
        ],
      },
    ],
    [{ text, entities: [{ start: 12, end: 15, label: "PER" }, ada] }],
    [
      {
        text: ` ${text}`,
        entities: [
          { start: 13, end: 16, label: "PER" },
          { ...ada, start: 22, end: 30 },
        ],
      },
    ],
    [{ text, entities: ["Ada Berg", "Oslo"].map((each) => ({ text: each, label: "PER" })) }],
  ];
  expect(await actionsOf(gold, runs)).toEqual(['2 spurious: Add "Bank … Lund" (PER).', '2 spurious: Add "Lun" (PER).']);
});

test("labels are compared as the options rename them, in any letter case", async () => {
  const gold = record([
    [1, 4, "ORG"],
    [5, 7, "PER"],
  ]);
  const runs = [
    record([
      [1, 4, "PERSON"],
      [5, 7, "PERSON"],
      [0, 1, "DET"],
    ]),
    record([
      [1, 4, "per"],
      [5, 7, "per"],
    ]),
  ];
  expect(await actionsOf(gold, runs, { labelMap: { PERSON: "PER", DET: "O" } })).toEqual([
    '2 label: Relabel "Bank of Lund" from ORG to PER.',
  ]);
});

test("a run that scoring refuses is refused, or left out if that is asked for", async () => {
  const all = sentences(40, dice(1));
  const files = {
    good: columns(noisy(all, 2, dice(2))),
    renamed: columns(all).replaceAll("-PER", "-PERSON"),
    short: columns(all.slice(1)),
  };
  const inputs = {
    gold: [memoryFile("gold", columns(all))],
    runs: Object.entries(files).map(([name, text]) => ({ name, predictions: [memoryFile("run", text)] })),
  };
  const refused = await auditFiles(inputs);
  expect(refused).toMatchObject({ status: "invalid", suspects: [] });
  expect(refused.problems).toContainEqual(
    expect.objectContaining({ severity: "error", code: "other-labels", file: "renamed: run" }),
  );
  const found = await auditFiles(inputs, { skipInvalid: true });
  expect(found).toMatchObject({ status: "audited", voters: 1, runs: [{ name: "good" }] });
  expect(found.problems.map(({ code, file }) => `${code} ${file}`)).toEqual([
    "run-left-out renamed",
    "run-left-out short",
  ]);
});

test("a system's seeds vote once, and a suspect keeps its id whoever else votes", async () => {
  const [gold, right, other] = [
    [
      [3, 4, "ORG"],
      [5, 7, "LOC"],
    ],
    [
      [3, 4, "LOC"],
      [5, 7, "LOC"],
    ],
    [[3, 4, "ORG"]],
  ].map((spans) => record(spans));
  const [alone] = (await audit(gold, [right])).suspects;
  const { suspects, voters } = await audit(gold, { team: { seeds: [right, other, right] }, b: right });
  expect(voters).toBe(2);
  expect(suspects[0]).toMatchObject({ id: alone.id, votes: 2, voters: 2, runs: ["team/1", "team/3", "b"] });
});

test("a run that lacks a part has no vote there", async () => {
  const [wrong, right] = ["Lund B-ORG\nAda B-LOC\n", "Lund B-LOC\nAda B-LOC\n"];
  const files = (text, ...parts) => parts.map((part) => memoryFile(`${part}.conll`, text));
  const found = await audit(files(wrong, "de", "en"), { a: files(right, "de", "en"), b: files(right, "en") });
  expect(found.suspects).toMatchObject([
    { part: "en", votes: 2, voters: 2 },
    { part: "de", votes: 1, voters: 1 },
  ]);
  expect(found.suspects[0].id).not.toBe(found.suspects[1].id);
  expect(found.runs[1].missing).toEqual(["de"]);
});

test("a text that is labelled in several ways between the same neighbours is listed", async () => {
  const gold = [
    "in O|Lund B-LOC|. O",
    "in O|Lund B-ORG|. O",
    "Born O|in O|Lund B-LOC|. O",
    "in O|Lund O|. O",
    "at O|Lund B-PER|. O",
  ];
  const { inconsistencies } = await audit(gold.map((rows) => `${rows.replaceAll("|", "\n")}\n\n`).join(""));
  expect(inconsistencies.rows).toMatchObject([{ text: "Lund", context: "in Lund .", count: 4 }]);
  const ways = inconsistencies.rows[0].ways.map(({ label, places }) => [label, ...places.map(({ line }) => line)]);
  expect(ways).toEqual([
    ["LOC", 2, 11],
    ["ORG", 6],
    ["(not marked)", 15],
  ]);
});

test("so is one in a running text, beside punctuation", async () => {
  const gold = ["LOC", "ORG"].map((label, at) => ({
    text: `${at} in (Lund), yes`,
    entities: [{ start: 6, end: 10, label }],
  }));
  expect((await audit(gold)).inconsistencies.rows).toMatchObject([
    { text: "Lund", context: "in (Lund), yes", count: 2 },
  ]);
});

test("sentences of the training data are found in any tokens", async () => {
  const gold = "Ada B-PER\nleft O\n. O\n\nBo B-PER\nleft O\n. O\n";
  const train = ["Cy left.", "Bo\u00a0left."].map((text) => ({ text, entities: [{ start: 0, end: 2, label: "PER" }] }));
  const rows = [{ where: "sentence 2", line: 5, text: "Bo left .", trainLine: 2 }];
  expect((await audit(gold, [], { train })).inTraining).toMatchObject({ total: 1, units: 2, rows });
});

test("the option redact is refused, as the lists quote the files", async () =>
  expect(await audit("Ada B-PER\n", ["Ada O\n"], { redact: true })).toMatchObject({ status: "invalid", suspects: [] }));
