import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { openPhase } from "../../shared/service/contests/presets.js";
import { CONTESTS } from "../../shared/service/contests/records/contests.js";
import { found, startService } from "../service/harness.js";
import { C, P, RECALL, setTime, startContest } from "./support.js";

const CLOSES = "2027-01-31 AoE";
const [DURING, AFTER, LATER] = ["2027-01-20T00:00Z", "2027-02-02T00:00Z", "2027-02-10T00:00Z"];
const OPEN_ENDED = openPhase({ dataset: "d" });
const POST = `${C}/phases/${OPEN_ENDED.name}`;

const OTHER_TEXT = found(2).replaceAll("w", "v");

const codesOf = ({ status, body }) => [status, ...(body.problems ?? []).map(({ code }) => code)];

test.for([
  ["at the same time", {}, 409],
  ["before it", { closes: "2027-01-01 AoE" }, 409],
  ["with a hidden board", { leaderboard: "published" }, 409],
  ["after it", { opens: "2027-02-01 AoE" }, 200],
  ["without scores", { feedback: "none", leaderboard: "published" }, 200],
  ["on a copy of its text, as one part under other names and labels", { dataset: "copy" }, 409],
  ["on other gold", { dataset: "dev" }, 200],
])("a phase with scores beside an open test, %s", async ([, changes, status]) => {
  setTime(DURING);
  const { admin, define, service } = await startContest({ closes: CLOSES });
  await service.settle({
    "gold/dev/en.conll": OTHER_TEXT,
    "gold/copy/a.conll": OTHER_TEXT.toUpperCase(),
    "gold/copy/b.conll.gz": gzipSync(found(2)),
  });
  const phase = { ...OPEN_ENDED, ...changes };
  const elsewhere = await admin.send("PUT", "/v1/contests/other", { title: "Other", phases: [phase] });
  const beside = await define({}, [{ ...phase, dataset: elsewhere.status === 200 ? "dev" : phase.dataset }]);
  expect(elsewhere.status).toBe(status);
  if (status === 200) return;
  expect([elsewhere, beside].map(({ body }) => body.problems)).toMatchObject([
    [{ file: "phases.0.dataset", message: expect.stringContaining("test of the contest c") }],
    [{ file: "phases.1.dataset" }],
  ]);
});

test("a phase with scores is held while its gold is replaced by a copy of a test's", async () => {
  setTime(DURING);
  const { admin, define, service } = await startContest({ closes: CLOSES });
  await service.settle({ "gold/dev/en.conll": OTHER_TEXT });
  await define({}, [{ ...OPEN_ENDED, dataset: "dev" }]);
  async function heldWith(gold) {
    await service.settle({ "gold/dev/en.conll": gold });
    return (await admin.get(C)).phases[1].held;
  }
  expect([await heldWith(OTHER_TEXT), await heldWith(found(4)), await heldWith(OTHER_TEXT)]).toEqual([
    undefined,
    true,
    undefined,
  ]);
});

test("a copy is known of the gold of a contest that was stored without its texts", async () => {
  setTime(DURING);
  const { admin, service } = await startContest({ closes: CLOSES });
  await service.settle({ "gold/copy/en.conll": found(2) });
  const [{ sk, version, value }] = await service.table.query(CONTESTS);
  const stored = JSON.stringify({ ...JSON.parse(value), texts: undefined });
  await service.table.replace({ pk: CONTESTS, sk }, version, { version: version + 1, value: stored });
  for (const key of await service.keys("contests/gold/")) await service.objects.remove(key);
  const phases = [{ ...OPEN_ENDED, dataset: "copy" }];
  expect((await admin.send("PUT", "/v1/contests/other", { title: "Other", phases })).status).toBe(409);
});

test("a test cannot be set on gold that has a live board", async () => {
  const { admin } = await startContest({ feedback: "headline", leaderboard: "live" });
  const phases = [{ name: "test", dataset: "d", closes: "2099-01-01 AoE" }];
  expect((await admin.send("PUT", "/v1/contests/other", { title: "Other", phases })).status).toBe(409);
});

test.for(["none", "scores"])(
  "a phase that follows a test with feedback %s is shut until that is closed for all and published",
  async (feedback) => {
    setTime(DURING);
    const { admin, team, define } = await startContest({ closes: CLOSES, feedback });
    expect((await define({}, [{ ...OPEN_ENDED, opens: "2027-02-01 AoE" }])).status).toBe(200);
    const ada = await team("Ada");
    await admin.send("PUT", `${P}/grants/Ada`, { closes: "2027-02-05 AoE" });
    const state = async () => {
      const { state, held } = (await ada.get(C)).phases[1];
      return [state, held, (await ada.send("GET", `${POST}/input`)).status, (await ada.submit(found(1), POST)).status];
    };
    setTime(AFTER);
    expect(await state()).toEqual(["upcoming", true, 403, 403]);
    await admin.post(`${P}/publish`, { force: true });
    expect(await state()).toEqual(["upcoming", true, 403, 403]);
    setTime(LATER);
    expect(await state()).toEqual(["open", undefined, 200, "accepted"]);
  },
);

test("of a stored pair of phases that would be refused, the one with scores is shut, and all else can be changed", async () => {
  const { admin, team, service } = await startContest();
  const key = { pk: CONTESTS, sk: "c" };
  const { version, value } = await service.table.get(key);
  const contest = JSON.parse(value);
  contest.definition.phases.push({ ...OPEN_ENDED, tracks: false });
  await service.table.replace(key, version, { version: version + 1, value: JSON.stringify(contest) });
  const ada = await team("Ada");
  expect([(await ada.submit(found(1))).status, (await ada.submit(found(1), POST)).status]).toEqual(["accepted", 403]);
  expect((await admin.send("PUT", C, { ...contest.definition, title: "Another" })).status).toBe(200);
});

test("while a team can still submit, there is no publishing without force, and no reopening", async () => {
  setTime(DURING);
  const { admin, team, define } = await startContest({ closes: CLOSES });
  await team("Ada");
  const publish = (body) => admin.post(`${P}/publish`, body);
  expect(codesOf(await publish())).toEqual([409, "still-open"]);
  await admin.send("PUT", `${P}/grants/Ada`, { closes: "2027-02-05 AoE" });
  setTime(AFTER);
  expect((await publish()).body.detail).toContain('The extension of "Ada"');
  expect([(await publish({ force: true })).status, (await define({}, [OPEN_ENDED])).status]).toEqual([200, 409]);
  expect((await admin.get(`${C}/log`)).items.at(-1).detail).toBe("version 1, while teams could submit.");

  setTime(LATER);
  const extend = (more) => admin.send("PUT", `${P}/grants/Ada`, { closes: "2027-03-01 AoE", ...more });
  expect(codesOf(await extend())).toEqual([409, "published"]);
  expect((await define({}, [OPEN_ENDED])).status).toBe(200);
  expect([
    (await extend({ force: true })).status,
    (await define({ closes: "2027-03-01 AoE" }, [OPEN_ENDED])).status,
  ]).toEqual([409, 409]);
});

test("a track whose gold comes after a submission stays hidden, and publishing says so", async () => {
  setTime(DURING);
  const rules = { tracks: true, feedback: "scores", metric: RECALL, closes: CLOSES, limits: { total: 1 } };
  const { admin, team, setGold } = await startContest(rules);
  const ada = await team("Ada");
  const { id } = await ada.submit({ "en.conll": found(1), "de.conll": found(3) });
  await setGold({ "de.conll": found(4) });
  const { values, headline, scores, countsFor } = await ada.get(`${P}/submissions/${id}`);
  expect([values, headline.value, countsFor]).toEqual([{ en: 0.25 }, 0.25, ["en"]]);
  expect([Object.keys(scores.parts), scores.total.fine.micro.recall]).toEqual([["en"], 0.25]);
  expect(await admin.board("?part=en")).toEqual([[1, "Ada", 0.25]]);
  expect(codesOf(await admin.post(`${P}/publish`))).toEqual([409, "still-open", "late-track"]);

  await ada.submit({ "de.conll": found(3) });
  setTime(AFTER);
  expect((await admin.post(`${P}/publish`)).body.boards[0].items).toMatchObject([{ value: 0.5 }]);
});

test("where no token is asked for, only the sample contest takes teams", async () => {
  const service = await startService();
  await service.settle({ "gold/d/en.conll": found(4) });
  const statuses = [];
  for (const path of [C, "/v1/contests/sample-contest"]) {
    await service.request("PUT", path, { title: "T", phases: [{ name: "test", dataset: "d" }] });
    for (const end of ["invitation", "participants", "participants/Ada/members"])
      statuses.push((await service.request("POST", `${path}/${end}`, { name: "Ada" })).status);
  }
  expect(statuses).toEqual([409, 409, 409, 201, 201, 201]);
});

test("a submission is in time if its request arrived in time", async () => {
  const { team, service } = await startContest({ closes: CLOSES });
  const ada = await team("Ada");
  setTime("2027-02-01T11:59:59.000Z");
  const upload = await ada.stage(found(1));
  service.before = () => setTime("2027-02-01T12:00:05.000Z");
  expect((await ada.post(`${P}/submissions`, { upload })).body.submittedAt).toBe("2027-02-01T11:59:59.000Z");
});

test("a baseline can be entered after the deadline, and cannot then get a rank", async () => {
  setTime(AFTER);
  const { admin, team } = await startContest({ closes: CLOSES, metric: RECALL });
  const base = await team("Base", { baseline: true });
  expect((await base.submit(found(1))).status).toBe("accepted");
  expect((await admin.post(`${C}/participants/Base`, { baseline: false })).status).toBe(409);
  expect((await admin.post(`${P}/publish`)).body.boards[0].items).toMatchObject([{ rank: null, value: 0.25 }]);
});

test("an entry of a disqualified team does not count, nor one that does not fit new gold", async () => {
  const { admin, team, setGold } = await startContest();
  const ada = await team("Ada");
  await ada.submit(found(1));
  const counts = () =>
    Promise.all([ada, admin].map(async (one) => (await one.get(`${P}/submissions`)).items[0].counts));
  const seen = [await counts()];
  for (const disqualified of [true, false]) {
    await admin.post(`${C}/participants/Ada`, { disqualified });
    seen.push(await counts());
  }
  await setGold({ "en.conll": `${found(4)}more B-X\n` });
  seen.push(await counts());
  expect(seen).toEqual([true, false, true, false].map((one) => [one, one]));
  expect((await admin.get(`${P}/submissions`)).items[0].unscored).toContain("does not fit");
});
