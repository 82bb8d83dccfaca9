import { expect, onTestFinished, test } from "vitest";
import { CONTEST_LIMITS } from "../../shared/service/contests/schema/definition.js";
import { instantOf } from "../../shared/service/contests/times.js";
import { found } from "../service/harness.js";
import { C, P, RECALL, setTime, startContest } from "./support.js";

test.each([
  ["2027-01-31T23:59:59-12:00", "2027-02-01T11:59:59.000Z"],
  ["2027-01-31T23:59:59 AoE", "2027-02-01T11:59:59.000Z"],
  ["2027-01-31 AOE", "2027-02-01T11:59:59.999Z"],
  ["2027-01-31 18:00 +0530", "2027-01-31T12:30:00.000Z"],
  ["2027-01-31T18:00:00", undefined],
  ["2027-01-31", undefined],
  ["2027-02-30T00:00Z", undefined],
  ["2027-01-31T25:00Z", undefined],
])("the deadline %s is %s", (text, iso) => expect(new Date(instantOf(text, "end")).toJSON() ?? undefined).toBe(iso));

test("one reply names every wrong setting", async () => {
  const { admin } = await startContest();
  const phases = [
    { name: "a", dataset: "none", leaderboard: "live", opens: "2027-01-10", counts: "first", limits: { total: 0 } },
    { name: "a", dataset: "d", metric: "bleu", opens: "2027-02-01 AoE", closes: "2027-01-01 AoE", limit: 3 },
  ];
  const { status, body } = await admin.send("PUT", C, { phases });
  expect(status).toBe(400);
  const settings = ["0.dataset", "0.leaderboard", "0.opens", "0.counts", "0.limits.total", "1.metric", "1.closes"];
  for (const named of ["title:", '"limit"', "same name", ...settings]) expect(body.detail).toContain(named);
});

test("a submission's time is that of the request, and the team's extension counts", async () => {
  const { admin, team, service } = await startContest({ opens: "2027-01-10T00:00Z", closes: "2027-01-31 AoE" });
  const [ada, bob] = [await team("Ada"), await team("Bob")];
  setTime("2027-01-09T23:59:59.999Z");
  expect([(await ada.enter(found(1))).status, (await ada.send("GET", `${P}/input`)).status]).toEqual([403, 403]);

  setTime("2027-02-01T11:59:59.999Z");
  const [inTime, late] = [await ada.stage(found(1)), await ada.stage(found(2))];
  const made = await ada.post(`${P}/submissions`, { upload: inTime });
  setTime("2027-02-01T12:00:00.000Z");
  expect((await ada.post(`${P}/submissions`, { upload: late })).status).toBe(403);
  await service.settle();
  const again = await ada.post(`${P}/submissions`, { upload: inTime });
  expect(again.body).toEqual({ id: made.body.id, status: "accepted", submittedAt: "2027-02-01T11:59:59.999Z" });
  expect((await ada.post(`${P}/submissions/${made.body.id}/withdraw`)).status).toBe(403);

  expect((await admin.send("PUT", `${P}/grants/Bob`, { closes: "2027-02-01T00:00Z" })).body.detail).toContain("later");
  await admin.send("PUT", `${P}/grants/Bob`, { closes: "2027-02-02 AoE", reason: "A power cut" });
  expect([(await bob.submit(found(1))).status, (await ada.submit(found(1))).status]).toEqual(["accepted", 403]);
  expect((await admin.get(`${C}/log`)).items.at(-1)).toMatchObject({
    action: "extend",
    participant: "Bob",
    by: "admin",
    detail: 'deadline: none to "2027-02-02 AoE"; A power cut',
  });
});

test("only valid submissions use a try, withdrawing gives none back, and a day ends at 00:00 UTC", async () => {
  const { admin, team } = await startContest({ limits: { total: 3, perDay: 2 } });
  const ada = await team("Ada");
  setTime("2027-01-10T23:59:00Z");
  expect(await ada.submit("O\n")).toMatchObject({ status: "invalid", problems: [{ file: "en.conll" }] });
  const first = await ada.submit(found(1));
  await ada.post(`${P}/submissions/${first.id}/withdraw`);
  await ada.submit(found(2));
  expect((await ada.get(`${P}/submissions`)).left).toEqual({
    total: 1,
    today: 0,
    attempts: 97,
    resetsAt: "2027-01-11T00:00:00.000Z",
  });
  expect((await ada.submit(found(3))).status).toBe(429);

  setTime("2027-01-11T00:00:00Z");
  expect([(await ada.submit(found(3))).status, (await ada.submit(found(3))).status]).toEqual(["accepted", 429]);
  for (const _ of [1, 2]) await admin.send("PUT", `${P}/grants/${ada.id}`, { extraTries: 1 });
  expect([(await ada.submit(found(3))).status, (await ada.submit(found(3))).status]).toEqual(["accepted", 429]);
});

test("limits hold for the team, whatever its tokens send at once and however often", async () => {
  const { admin, team, clientOf, service } = await startContest({ limits: { total: 3, attemptsPerDay: 8 } });
  const ada = await team("Ada");
  const bea = clientOf((await admin.post(`${C}/participants/${ada.id}/members`, { name: "Bea" })).body.token);
  const uploads = await Promise.all(Array.from({ length: 12 }, () => ada.stage(found(1))));
  const replies = await Promise.all(
    uploads.flatMap((upload) => [ada, bea].map((one) => one.post(`${P}/submissions`, { upload }))),
  );
  const made = replies.filter(({ status }) => status === 202);
  expect([made.length, new Set(made.map(({ body }) => body.id)).size]).toEqual([16, 8]);
  expect(replies.filter(({ status }) => status === 429)).toHaveLength(8);

  expect(await Promise.all(service.jobs.splice(0).map(service.score))).not.toContain(false);
  expect((await bea.statuses()).sort()).toEqual([...Array(3).fill("accepted"), ...Array(5).fill("refused")]);
});

test("each track has its own tries, and a submission takes all of its tracks' or none", async () => {
  const gold = { "de.conll": found(4), "en.conll": found(4) };
  const { team } = await startContest({ tracks: true, limits: { total: 1 }, feedback: "headline" }, { gold });
  const ada = await team("Ada");
  await ada.submit({ "en.conll": found(1) });
  const both = await ada.submit({ "de.conll": found(4), "en.conll": found(4) });
  expect(both).toMatchObject({
    status: "refused",
    problems: [{ code: "no-try-left", message: expect.stringMatching(/for en\./) }],
  });
  expect(both).not.toHaveProperty("headline");
  expect((await ada.get(`${P}/submissions`)).left.parts).toMatchObject({ de: { total: 1 }, en: { total: 0 } });
  expect((await ada.submit({ "de.conll": found(1) })).status).toBe("accepted");
  expect((await ada.submit({ "de.conll": found(1) })).status).toBe(429);
});

test("a submission is the files that were there when it was made", async () => {
  const { team, service } = await startContest({ feedback: "headline", metric: RECALL });
  const ada = await team("Ada");
  const { upload, uploads } = (await ada.post(`${P}/uploads`, { files: ["en.conll"] })).body;
  expect((await ada.post(`${P}/submissions`, { upload })).status).toBe(409);
  await service.objects.put(uploads[0].fields.key, found(1));
  expect((await (await team("Bob")).post(`${P}/submissions`, { upload })).status).toBe(409);
  const { id } = (await ada.post(`${P}/submissions`, { upload })).body;
  await service.objects.put(uploads[0].fields.key, found(4));
  expect((await ada.post(`${P}/submissions`, { upload })).body.id).toBe(id);
  await service.settle();
  expect((await ada.get(`${P}/submissions`)).items).toMatchObject([{ headline: { value: 0.25 } }]);
});

test.for([
  ["last", 0.25],
  ["best", 0.75],
  ["chosen", 0.5],
])("with counts: %s, the board has %d", async ([counts, value]) => {
  const { team, admin } = await startContest({ counts, metric: RECALL });
  const ada = await team("Ada");
  const made = [];
  for (const count of [2, 3, 1, 4]) made.push(await ada.submit(found(count)));
  await ada.post(`${P}/submissions/${made[3].id}/withdraw`);
  expect((await ada.post(`${P}/submissions/${made[0].id}/choose`)).status).toBe(counts === "chosen" ? 200 : 409);
  expect(await admin.board()).toEqual([[1, "Ada", value]]);
});

test.for([
  ["none", []],
  ["headline", ["headline"]],
  ["scores", ["headline", "scores"]],
  ["full", ["headline", "scores", "report"]],
])("feedback %s gives %j, and publishing gives the scores", async ([feedback, fields]) => {
  const { team, admin } = await startContest({ feedback });
  const ada = await team("Ada");
  const view = await ada.submit(found(2));
  expect(["headline", "scores", "report"].filter((field) => field in view)).toEqual(fields);
  // An example names an entity that the run missed.
  expect(JSON.stringify(view).includes("w3")).toBe(feedback === "full");
  await admin.post(`${P}/publish`, { force: true });
  expect((await ada.get(`${P}/submissions/${view.id}`)).scores.total.fine.micro.recall).toBe(0.5);
  expect("headline" in (await ada.submit(found(3)))).toBe(feedback !== "none");
});

test("a live board follows each change, shares ranks, leaves baselines unranked, and is read from one item", async () => {
  const live = { feedback: "headline", leaderboard: "live", metric: RECALL };
  const { team, admin, visitor, service } = await startContest(live, { public: true });
  const counts = { Ada: 3, Bob: 3, Base: 2, Cy: 1 };
  for (const [name, count] of Object.entries(counts)) {
    await (await team(name, { baseline: name === "Base" })).submit(found(count));
    expect((await visitor.board()).at(-1)[1]).toBe(name);
  }
  expect(await visitor.board()).toEqual([
    [1, "Ada", 0.75],
    [1, "Bob", 0.75],
    [null, "Base", 0.5],
    [3, "Cy", 0.25],
  ]);
  await admin.post(`${C}/participants/Bob`, { disqualified: true });
  expect(await visitor.board()).toEqual([
    [1, "Ada", 0.75],
    [null, "Base", 0.5],
    [2, "Cy", 0.25],
  ]);

  const { etag } = (await visitor.send("GET", `${P}/leaderboard?format=csv`)).headers;
  service.calls.length = 0;
  expect((await visitor.send("GET", `${P}/leaderboard?format=csv`, undefined, { "if-none-match": etag })).status).toBe(
    304,
  );
  expect(service.calls.map(({ name }) => name)).toEqual(["table.get", "table.get", "table.get"]);

  await admin.post(`${C}/participants/Bob`, { disqualified: false });
  service.calls.length = 0;
  const crowd = await Promise.all(Array.from({ length: 10 }, () => visitor.board()));
  expect(crowd.map((board) => board.length)).toEqual(Array(10).fill(4));
  expect(service.calls.filter(({ name }) => name === "table.query")).toHaveLength(1);
});

test("new gold scores the submissions again for free, and changes no published version", async () => {
  const { team, admin, setGold } = await startContest({ metric: RECALL, limits: { total: 2 } });
  const ada = await team("Ada");
  await ada.submit(found(1));
  await admin.post(`${P}/publish`, { force: true });
  await setGold({ "en.conll": found(2) });
  expect([await ada.board(), await admin.board("?live=true")]).toEqual([[[1, "Ada", 0.25]], [[1, "Ada", 0.5]]]);
  expect((await ada.get(`${P}/submissions`)).left.total).toBe(1);

  await ada.enter(found(2));
  expect((await admin.post(`${P}/publish`)).body).toMatchObject({
    status: 409,
    detail: expect.stringMatching(/would be left out/),
  });
  expect((await admin.post(`${P}/publish`, { note: "Mended gold", force: true })).body.versions).toMatchObject([
    { version: 1 },
    { version: 2, note: "Mended gold" },
  ]);
  expect([await ada.board(), await ada.board("?version=1")]).toEqual([[[1, "Ada", 0.5]], [[1, "Ada", 0.25]]]);
});

test("a submission made while the gold is broken waits for it", async () => {
  const { team, setGold } = await startContest();
  const ada = await team("Ada");
  await setGold({ "dataset.json": "{" });
  expect((await ada.submit(found(1))).status).toBe("queued");
  await setGold({ "dataset.json": null });
  expect(await ada.statuses()).toEqual(["accepted"]);
});

test("a phase with submissions keeps its name and its tracks", async () => {
  const { team, define } = await startContest();
  await (await team("Ada")).submit(found(1));
  const statuses = [];
  for (const change of [{ tracks: true }, { name: "final" }, { counts: "best" }])
    statuses.push((await define(change)).status);
  expect(statuses).toEqual([409, 409, 200]);
});

test("each track's paired tests are a job, and a finished track is not tested again", async () => {
  const tracks = ["de", "en", "multi"];
  const onEach = (text) => Object.fromEntries(tracks.map((track) => [`${track}.conll`, text]));
  const sentences = (count) => `${"a B-X\n\n".repeat(count)}${"a O\n\n".repeat(40 - count)}`;
  const { service, team, admin } = await startContest({ tracks: true }, { gold: onEach(sentences(40)) });
  await (await team("Ada")).submit(onEach(sentences(40)));
  // Bob is too near to Ada on either track alone, but not on both.
  await (await team("Bob")).submit(onEach(sentences(36)));
  await (await team("Cy")).submit(onEach(sentences(5)));
  const keptTracks = () =>
    service.calls.flatMap(({ name, key }) => (name === "objects.put" && key.match(/tracks\/\d/)) || []);

  service.before = ({ name, key }) => name === "objects.put" && key.includes("tracks/0") && Promise.reject(new Error());
  await admin.post(`${P}/publish`, { force: true });
  await service.settle();
  expect(keptTracks()).toEqual(expect.arrayContaining(["tracks/1", "tracks/2"]));
  expect((await admin.get(`${P}/results`)).tested).toBe(false);

  service.before = () => {};
  service.calls.length = 0;
  await admin.post("/v1/retry");
  await service.settle();
  expect(keptTracks()).toEqual(["tracks/0"]);
  const { boards } = await admin.get(`${P}/results`);
  expect(boards.map(({ items }) => items.map(({ tiedWith }) => tiedWith))).toEqual([
    [[], [], []],
    ...tracks.map(() => [["Bob"], ["Ada"], []]),
  ]);
});

test("the files of an upload share its bytes, even when one is signed again", async () => {
  const ada = await (await startContest()).team("Ada");
  const sign = async (request) => (await ada.post(`${P}/uploads`, request)).body;
  const many = await sign({ files: Array.from({ length: 32 }, (_, at) => `${at}.conll`) });
  const signed = [await sign({ files: ["a.zip"] }), many, await sign({ files: ["0.conll"], upload: many.upload })];
  expect(signed.map(({ maxBytes }) => maxBytes / 2 ** 20)).toEqual([500, 64, 64]);
});

test("a team's bytes have a daily cap, which holds for requests that come at once or twice", async () => {
  const { bytesPerDay } = CONTEST_LIMITS;
  onTestFinished(() => Object.assign(CONTEST_LIMITS, { bytesPerDay }));
  CONTEST_LIMITS.bytesPerDay = 2 * found(1).length;
  const { team } = await startContest();
  const [ada, bob] = [await team("Ada"), await team("Bob")];
  setTime("2027-01-01T23:00Z");
  const uploads = await Promise.all([1, 2, 3].map(() => ada.stage(found(1))));
  const enter = (upload) => ada.post(`${P}/submissions`, { upload });
  const replies = await Promise.all([...uploads, ...uploads].map(enter));
  expect(replies.map(({ status }) => status).sort()).toEqual([202, 202, 202, 202, 429, 429]);
  const refused = replies.findIndex(({ status }) => status === 429);
  expect(replies[refused].body.detail).toMatch(/the limit of .* a day.*from 2027-01-02/);
  expect((await bob.enter(found(1))).status).toBe(202);
  setTime("2027-01-02T00:00Z");
  expect((await enter(uploads[refused])).status).toBe(202);
});

test("a track named multi is left out of the overall score only where the task says so", async () => {
  const chain = (name, end) =>
    `{"doc_key": "${name}", "sentences": [["a", "b", "c"]], "clusters": [[[0, 0], [${end}, ${end}]]]}\n`;
  const rules = { tracks: true, feedback: "headline", leaderboard: "live", metric: "exact.muc.f1" };
  const { team } = await startContest(rules, { gold: { "en.jsonl": chain("e", 1), "multi.jsonl": chain("m", 1) } });
  const ada = await team("Ada");
  const { headline } = await ada.submit({ "en.jsonl": chain("e", 1), "multi.jsonl": chain("m", 2) });
  expect([headline.value, await ada.board()]).toEqual([0.5, [[1, "Ada", 0.5]]]);
});

test("the log says in words what changed", async () => {
  const { admin, team, define } = await startContest({ limits: { total: 2 }, closes: "2099-01-31 AoE" });
  await define({ limits: { perDay: 1 }, tracks: true, closes: undefined });
  await team("Ada");
  await admin.send("PUT", `${P}/grants/Ada`, { extraTries: 1 });
  expect((await admin.get(`${C}/log`)).items.map(({ detail }) => detail)).toEqual([
    "made the contest",
    'in test, tracks: no to yes; deadline: "2099-01-31 AoE" to none; tries: 2 to none; tries a day: none to 1',
    "",
    "extra tries: 0 to 1",
  ]);
});
