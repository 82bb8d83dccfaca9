import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { evaluate } from "../../shared/evaluation/evaluate.js";
import { hashOf } from "../../shared/service/access/tokens.js";
import { verifyArchive } from "../../shared/service/contests/archive/verify.js";
import { filesOfZip } from "../../shared/service/contests/dataset-files.js";
import { openPhase, PRESETS } from "../../shared/service/contests/presets.js";
import { memoryFile } from "../../shared/text/input-file.js";
import { C, filesOf, P, setTime, startContest, unzipped } from "./support.js";

const inMemory = (files) => Object.entries(files).map(([name, text]) => memoryFile(name, text));
const scored = async (gold, run) => (await evaluate({ gold: inMemory(gold), predictions: inMemory(run) })).report;

async function archiveOf({ admin, service }) {
  expect((await admin.post(`${P}/archive`)).body.status).toBe("queued");
  await service.settle();
  expect((await admin.get(`${P}/archive`)).status).toBe("ready");
  return service.objects.get((await service.keys("contests/files/")).find((key) => key.endsWith("archive.zip")));
}

const verified = async (zip) => verifyArchive(await filesOfZip(memoryFile("archive.zip", zip)));

/** Sixty sentences with an entity each, of which every third is noisy. A run misses those that `misses` names. */
function track(misses = () => false) {
  const sentence = (at) =>
    `# id s${at}\tcorrupt=${at % 3 === 0}\nw${at} _ _ ${misses(at) ? "O" : `B-${["Artist", "Food"][at % 2]}`}\n. _ _ O\n\n`;
  return Array.from({ length: 60 }, (_, at) => sentence(at)).join("");
}

test("a contest like MultiCoNER II's, from its definition to a verified archive", async () => {
  const gold = { "de_test.conll": track(), "en_test.conll": track(), "multi_test.conll": track() };
  const closes = "2027-01-31 AoE";
  setTime("2027-01-20T00:00Z");
  const contest = await startContest({ ...PRESETS.multiconer2.rules, closes }, { gold, public: true });
  const { admin, visitor, team, service, define, setGold } = contest;
  const ada = await team("Ada & Co", { affiliation: "=Uni_1" });
  const [bob, cy, base] = [await team("Bob"), await team("Cy"), await team("XLM-R", { baseline: true })];
  expect(Object.keys(await ada.input())).toEqual(["de.conll", "en.conll", "multi.conll", "extra/phase-classes.txt"]);

  const [good, fair, poor] = [track((at) => at < 2), track((at) => at > 56), track((at) => at % 5 > 0)];
  await ada.submit({ "de.pred.conll": good, "en.pred.conll": poor });
  const better = await ada.submit({ "run.zip": zipSync({ "en.pred.conll": strToU8(good) }) });
  expect(better).toMatchObject({
    parts: ["en"],
    countsFor: ["en"],
    scores: { parts: { en: { fine: { classes: { Food: {} } } } } },
  });
  await bob.submit({ "de.conll": fair, "en.conll": fair, "multi.conll": poor });
  await cy.submit({ "en.conll": track() });
  await base.submit({ "de.conll": poor, "en.conll": poor });
  expect((await visitor.send("GET", `${P}/leaderboard`)).status).toBe(403);

  setTime("2027-02-02T00:00Z");
  await admin.post(`${P}/publish`);
  await service.settle();
  const results = await visitor.get(`${P}/results`);
  const { headline, means, signature } = await scored(
    { ...gold },
    { "de.conll": good, "en.conll": good, "multi.conll": poor },
  );
  expect(results).toMatchObject({ version: 1, tested: true, metric: "macro-f1", signature });
  expect(results.boards[0].items).toMatchObject([
    {
      rank: 1,
      participant: "Ada & Co",
      value: headline.value,
      clean: means.noise.clean,
      noisy: means.noise.noisy,
      tiedWith: ["Bob"],
    },
    { rank: 2, participant: "Bob", tiedWith: ["Ada & Co"] },
    { rank: null, participant: "XLM-R", tiedWith: [] },
  ]);
  expect((await visitor.board("?part=EN")).map(([, name]) => name)).toEqual(["Cy", "Ada & Co", "Bob", "XLM-R"]);
  expect(await visitor.get(`${P}/results?format=csv`)).toContain(
    `1,Ada & Co,${headline.value},,macro-f1,'=Uni_1,false`,
  );
  expect(await visitor.get(`${P}/results?format=latex`)).toContain(
    "1 & Ada \\& Co & =Uni\\_1 & 98.31 & 98.72 & 97.37 & 2 \\\\",
  );

  await define({}, [openPhase((await admin.get(C)).definition.phases[0])]);
  const after = `${C}/phases/post-evaluation`;
  await bob.submit({ "de.conll": track(), "en.conll": track() }, after);
  expect(await visitor.board("", after)).toEqual([[1, "Bob", 1]]);
  await setGold({ "en_test.conll": poor });
  expect(await visitor.get(`${P}/results`)).toEqual(results);

  const zip = await archiveOf(contest);
  expect(await verified(zip)).toEqual({ faults: [], results, scored: 5 });

  const files = unzipped(zip);
  expect(files["gold/en_test.conll"]).toBe(gold["en_test.conll"]);
  const name = Object.keys(files).find((file) => file.endsWith("/de.pred.conll"));
  const entries = await filesOfZip(memoryFile("archive.zip", zip));
  const altered = (changes) =>
    verifyArchive([...entries.filter((file) => !(file.name in changes)), ...inMemory(changes)]);
  expect((await altered({ [name]: fair })).faults).toEqual([`${name} has been changed: its checksum is wrong.`]);
  const mended = files.SHA256SUMS.replace(hashOf(good), hashOf(fair));
  expect((await altered({ [name]: fair, SHA256SUMS: mended })).faults).toContainEqual(
    expect.stringMatching(/^de, "Ada & Co": its value is published as 0\.983/),
  );
  const sums = files.SHA256SUMS.replace(hashOf(files["teams.json"]), hashOf("[1]"));
  await expect(altered({ "teams.json": "[1]", SHA256SUMS: sums })).rejects.toThrow("not as this release writes it");
});

test("a contest like CRAFT's takes three submissions, each on all articles", async () => {
  const gold = filesOf("examples/coref/gold");
  const contest = await startContest(PRESETS.craft.rules, { gold });
  const { admin, team } = contest;
  const [ada, bob] = [await team("Ada"), await team("Bob")];
  const [matching, resolver] = ["string-match", "resolver"].map((run) => filesOf(`examples/coref/runs/${run}`));
  const input = await ada.input();
  expect([
    Object.keys(input),
    Object.values(input)
      .join("")
      .match(/\(\d|\d\)/),
  ]).toEqual([Object.keys(gold), null]);

  expect(await ada.submit({ "bees.conll": matching["bees.conll"] })).toMatchObject({
    status: "invalid",
    problems: [{ code: "missing-parts", message: expect.stringMatching(/bakery, bridge/) }],
  });
  const statuses = [];
  for (const run of [matching, resolver, input, resolver]) statuses.push((await ada.submit(run)).status);
  expect(statuses).toEqual(["accepted", "accepted", "accepted", 429]);
  await bob.submit(matching);

  await admin.post(`${P}/publish`, { force: true });
  const [best, second] = [await scored(gold, resolver), await scored(gold, matching)];
  expect(await bob.board()).toEqual([
    [1, "Ada", best.headline.value],
    [2, "Bob", second.headline.value],
  ]);
  expect(await verified(await archiveOf(contest))).toMatchObject({ faults: [], scored: 4 });
});

test("a CorefUD phase ranks by the mean over its datasets", async () => {
  const gold = filesOf("examples/corefud/gold");
  const contest = await startContest({ tracks: true }, { gold });
  const ada = await contest.team("Ada");
  expect(Object.values(await ada.input()).join("")).not.toMatch(/Entity|Bridge|SplitAnte/);
  const run = filesOf("examples/corefud/runs/resolver");
  expect(await ada.submit(run)).toMatchObject({ status: "accepted", problems: [] });
  await (await contest.team("Bob")).submit(filesOf("examples/corefud/runs/heads-only"));
  await contest.admin.post(`${P}/publish`, { force: true });
  expect(await ada.board()).toContainEqual([
    expect.any(Number),
    "Ada",
    expect.closeTo((await scored(gold, run)).headline.value, 12),
  ]);
  expect(await verified(await archiveOf(contest))).toMatchObject({ faults: [], scored: 2 });
});
