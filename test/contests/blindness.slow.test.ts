import fc from "fast-check";
import { expect, test } from "vitest";
import { workedOut } from "../support/suspects.js";
import { C, P, setTime, startContest } from "./support.js";

const SENTENCES = [
  ["ada", "lovelace", "wrote"],
  ["in", "london"],
  ["#", "tea", "and", "cake"],
];
const TOKENS = SENTENCES.flat().length;

const perToken = (values) => fc.array(fc.constantFrom(...values), { minLength: TOKENS, maxLength: TOKENS });
const annotations = fc.record({
  tags: perToken(["O", "O", "B-Artist", "I-Artist", "B-Secret", "I-Food"]),
  links: perToken(["_", "Q1", "Q22"]),
  noise: perToken([true, false]),
  chains: perToken([0, 0, 1, 2, 3]),
});

/** The sentences, each as `write` has it from its words and the numbers of their tokens. */
function eachSentence(write) {
  let next = 0;
  return SENTENCES.map((words, at) =>
    write(
      words.map((word) => [word, next++]),
      at,
    ),
  ).join("");
}

const columns = ({ tags, noise }) =>
  eachSentence(
    (words, at) =>
      `# id s${at}\tcorrupt=${noise[at]}\n${words.map(([word, n]) => `${word} _ _ ${tags[n]}\n`).join("")}\n`,
  );

const linked = ({ tags, links }) =>
  `TOKEN\tNE-COARSE-LIT\tNEL-LIT\n${eachSentence((words) => `${words.map(([word, n]) => `${word}\t${tags[n]}\t${tags[n] === "O" ? "_" : links[n]}\n`).join("")}\n`)}`;

/** An entity may end inside a word, which cuts the word in the model. */
const offsets = ({ tags, chains }) =>
  eachSentence((words, at) => {
    const entities = [{ start: 0, end: 1 + chains[at], label: tags[at].slice(2) || "Food" }].filter(
      ({ end }) => end <= words[0][0].length,
    );
    return `${JSON.stringify({ id: `s${at}`, text: words.map(([word]) => word).join(" "), entities })}\n`;
  });

const brackets = ({ chains }) =>
  `#begin document (d); part 000\n${eachSentence((words) => `${words.map(([word, n], at) => `d\t0\t${at}\t${word}\t${n < 2 ? "(9)" : chains[n] ? `(${chains[n]})` : "-"}\n`).join("")}\n`)}#end document\n`;

const conllu = ({ chains }) =>
  `# newdoc id = d\n# global.Entity = eid-etype-head-other\n${eachSentence((words, at) => {
    const misc = (n) => (n < 2 || chains[n] ? `Entity=(e${n < 2 ? 9 : chains[n]}-person-1)` : "_");
    const rows = words.map(([word, n], id) => `${id + 1}\t${word}\t_\tX\t_\t_\t${id}\tdep\t_\t${misc(n)}\n`);
    return `# sent_id = s${at}\n${rows.join("")}\n`;
  })}`;

/** All that a team and the public are told in a contest, but for what is random. */
async function transcript(rules, [file, write], goldAnnotations, runAnnotations) {
  setTime("2027-01-20T00:00Z");
  const files = (annotation) => ({ [`de.${file}`]: write(annotation), [`en.${file}`]: write(annotation) });
  const contest = await startContest(
    { ...rules, limits: { total: 2 } },
    { gold: files(goldAnnotations[0]), public: true },
  );
  const { team, visitor, service, setGold } = contest;
  const [ada, bob] = [await team("Ada"), await team("Bob")];
  const replies = [];
  const random = [];

  const [first, second] = runAnnotations.map(files);
  const mangled = (change) => Object.fromEntries(Object.entries(first).map(([name, text]) => [name, change(text)]));
  const runs = [
    mangled((text) => text.replace(/^.*london.*\n/m, "")),
    mangled((text) => text.replace(/lovelace/g, "byron").replace(/$/, "{ ( B-\n")),
    { [`fr.${file}`]: first[`en.${file}`] },
    first,
    second,
    second,
  ];
  for (const [at, run] of runs.entries()) {
    setTime(`2027-01-20T00:0${at}Z`);
    // Some tasks let a mangled run pass.
    const extraTries = at === 3 ? (await ada.statuses()).filter((status) => status === "accepted").length : undefined;
    await contest.admin.send("PUT", `${P}/grants/${ada.id}`, { extraTries });
    const upload = await ada.stage(run);
    replies.push(await ada.post(`${P}/check`, { upload }), await ada.post(`${P}/submissions`, { upload }));
    random.push(replies.at(-1).body.id);
    // The last two compete for one try.
    if (at !== 4) await service.settle();
  }
  random.push((await bob.submit(second)).id);

  /** Staff accept the first suspect, and have the corrected gold made. Others try the same. */
  async function review() {
    const ready = (end) => workedOut(() => contest.admin.get(`${P}/${end}`), service.settle);
    const { status, leftOut, items } = await ready("suspects");
    expect([status, leftOut]).toEqual(["ready", []]);
    const id = items[0]?.id ?? "none";
    await contest.admin.send("PUT", `${P}/suspects/${id}`, { decision: "accepted" });
    expect(await ready("corrections")).toMatchObject({ status: "ready" });
    for (const base of [P, "/v1/datasets/d"]) {
      for (const [client, refusal] of [
        [ada, 403],
        [visitor, 401],
      ]) {
        const refused = [
          await client.send("GET", `${base}/suspects`),
          await client.send("GET", `${base}/corrections`),
          await client.send("PUT", `${base}/suspects/${id}`, { decision: "open" }),
        ];
        expect(refused.map((reply) => reply.status)).toEqual([refusal, refusal, refusal]);
        replies.push(...refused);
      }
    }
  }

  async function askEverything() {
    await review();
    const ids = random.filter(Boolean);
    const boards = ["", "?part=en", "?part=xx", "?format=csv", "?live=true", "?version=1"].map(
      (query) => `leaderboard${query}`,
    );
    const inPhase = ["input", "submissions", "results", ...boards, ...ids.map((id) => `submissions/${id}`)];
    for (const path of ["/v1/contests", C, ...inPhase.map((end) => `${P}/${end}`)]) {
      for (const client of [ada, visitor]) replies.push(await client.send("GET", path));
    }
    const { url } = await ada.get(`${P}/input?link=true`);
    replies.push(JSON.parse(Buffer.from(new URL(url).searchParams.get("policy").split(".")[0], "base64url")));
  }
  await askEverything();
  await setGold(files(goldAnnotations[1]));
  for (const verb of ["choose", "withdraw"]) replies.push(await ada.post(`${P}/submissions/${random[4]}/${verb}`));
  await askEverything();

  expect((await ada.statuses()).slice(3)).toEqual(["accepted", "withdrawn", "refused"]);
  const text = random.reduce((all, id, at) => all.replaceAll(id, `id${at}`), JSON.stringify(replies, null, 1));
  return { text, board: await contest.admin.board("?part=en") };
}

test.for([
  ["columns with noise flags", "conll", columns, { tracks: true, counts: "best" }],
  ["columns with links", "tsv", linked, { counts: "chosen" }],
  ["character offsets", "jsonl", offsets, { counts: "last" }],
  ["coreference", "conll", brackets, { counts: "best" }],
  ["CorefUD", "conllu", conllu, { tracks: true, counts: "chosen" }],
])("with feedback none, no reply depends on the labels of %s", async ([, file, write, rules]) => {
  const pair = fc.tuple(annotations, annotations);
  let differed = false;
  for (const [one, other, runs] of fc.sample(fc.tuple(pair, pair, pair), { seed: 14, numRuns: 2 })) {
    const [a, b] = [
      await transcript(rules, [file, write], one, runs),
      await transcript(rules, [file, write], other, runs),
    ];
    expect(a.text).toBe(b.text);
    differed ||= JSON.stringify(a.board) !== JSON.stringify(b.board);
  }
  expect(differed, "the scores, which staff see, did differ").toBe(true);
});
