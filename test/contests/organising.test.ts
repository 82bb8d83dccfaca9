import { expect, test } from "vitest";
import { PRESETS } from "../../shared/service/contests/presets.js";
import { newKey } from "../../shared/service/contests/request-key.js";
import { slugOf } from "../../shared/service/contests/slug.js";
import { found } from "../service/harness.js";
import { C, P, startContest } from "./support.js";

test("a definition that was read before another's change is refused, and a repeat is not", async () => {
  const { admin } = await startContest({ closes: "2099-01-31 AoE" });
  const { definition } = await admin.get(C);
  const put = async (changes, headers) => (await admin.send("PUT", C, { ...definition, ...changes }, headers)).status;
  const extension = { phases: [{ ...definition.phases[0], closes: "2099-02-07 AoE" }] };
  expect([await put(extension), await put(extension)]).toEqual([200, 200]);
  const stale = { "if-match": `"${definition.revision}"` };
  const description = "More words";
  expect([
    await put({ description }),
    await put({ description, revision: undefined }, stale),
    await put({ description, revision: null }),
  ]).toEqual([412, 412, 412]);
  const { definition: now } = await admin.get(C);
  expect([now.phases[0].closes, await put({ ...now, description })]).toEqual(["2099-02-07 AoE", 200]);
});

test("each wrong setting has its path and a plain sentence", async () => {
  const { admin } = await startContest();
  const { body } = await admin.send("PUT", C, {
    title: " ",
    phases: [{ name: "a", dataset: "d", limits: { total: 0, perDay: 1.5 } }],
  });
  expect(body.problems.map(({ file, message }) => [file, message])).toEqual([
    ["title", "It cannot be empty."],
    ["phases.0.limits.total", "Give 1 or more."],
    ["phases.0.limits.perDay", "Give a whole number."],
  ]);
});

test("publishing again makes no second version of the same", async () => {
  const { admin, team } = await startContest();
  const ada = await team("Ada");
  const publish = async (body) => {
    const reply = await admin.post(`${P}/publish`, { force: true, ...body });
    return reply.body.version ?? reply.status;
  };
  expect(await Promise.all([publish(), publish(), publish({ version: 1 })])).toEqual([1, 1, 1]);
  await ada.submit(found(1));
  expect([
    await publish({ version: 1 }),
    await publish({ version: 1, note: "Other" }),
    await publish({ version: 3 }),
  ]).toEqual([1, 409, 409]);
  expect([await publish({ version: 2 }), await publish({ version: 3 }), await publish({ note: "Again" })]).toEqual([
    2, 2, 3,
  ]);
});

test.for(["participants", "participants/Bob/members"])(
  "with the reply to each storage call lost in turn, POST %s gives one token that works",
  async (end) => {
    const { admin, team, service, clientOf } = await startContest();
    await team("Bob");
    const body = { name: "Ada", key: newKey() };
    let reply = { status: 500 };
    for (let number = 0; reply.status === 500; number++) {
      service.calls.length = 0;
      service.after = (call) => call.number === number && Promise.reject(new Error("lost"));
      reply = await admin.post(`${C}/${end}`, body);
      service.after = () => {};
    }
    expect((await admin.post(`${C}/${end}`, body)).body).toEqual(reply.body);
    expect((await clientOf(reply.body.token).get(C)).you.member).toBe("Ada");
    expect((await admin.get(`${C}/participants`)).items.flatMap(({ members }) => members)).toHaveLength(2);

    await admin.send("DELETE", `${C}/participants/${reply.body.id}/members/${reply.body.member}`);
    expect((await admin.post(`${C}/${end}`, body)).status).toBe(409);
    expect((await clientOf(reply.body.token).send("GET", C)).status).toBe(401);
  },
);

test("another key does not open a team, and the invitation's code shows a private contest", async () => {
  const invite = "a-long-code";
  const { visitor } = await startContest({}, { invite });
  const join = () => visitor.post(`${C}/participants`, { name: "Ada", invite, key: newKey() });
  expect([(await join()).status, (await join()).body]).toMatchObject([
    201,
    { status: 409, problems: [{ file: "name" }] },
  ]);
  const view = await visitor.get(`${C}?invite=${invite}`);
  expect([view.title, view.phases[0].rankedBy, view.definition]).toEqual(["A task", "macro-f1", undefined]);
  for (const path of [C, "/v1/contests/none"])
    expect((await visitor.send("GET", `${path}?invite=a-guess`)).status).toBe(403);
});

test("the log has each replacement of the gold once, whichever way it came", async () => {
  const { admin, setGold, service } = await startContest();
  const upload = await admin.stage({ "en.conll": found(3) }, "/v1/datasets/d");
  await admin.post("/v1/datasets/d/complete", { upload });
  await service.settle();
  await setGold({ "en.conll": found(2) });
  await admin.post("/v1/rebuild");
  await service.settle();
  expect((await admin.get(`${C}/log`)).items.slice(1)).toMatchObject([
    { action: "replace-gold", phase: "test", by: "admin" },
    { action: "replace-gold", phase: "test", by: "unknown" },
  ]);
});

test("the input names the classes, and another label costs no try", async () => {
  const { team, define } = await startContest({ classes: ["X", "Y"], limits: { total: 1 } });
  const ada = await team("Ada");
  expect((await ada.input())["extra/phase-classes.txt"]).toBe("X\nY\n");
  const misspelt = found(2).replace("B-X", "B-x");
  const refusal = { problems: [{ code: "unknown-class", file: "en.conll", message: expect.stringContaining('"x"') }] };
  expect((await ada.post(`${P}/check`, { upload: await ada.stage(misspelt) })).body).toMatchObject({
    valid: false,
    ...refusal,
  });
  expect(await ada.submit(misspelt)).toMatchObject({ status: "invalid", ...refusal });
  expect((await ada.submit(found(2).replace("B-X", "B-Y"))).status).toBe("accepted");
  expect((await define({ classes: ["Y"] })).body.problems).toMatchObject([{ file: "phases.0.classes" }]);
  expect(new Set(PRESETS.multiconer2.rules.classes).size).toBe(33);
});

test.each([
  ["Évaluation für", "evaluation-fur"],
  ["Straße & Ørsted's Łódź 2027!", "strasse-orsteds-lodz-2027"],
  ["命名实体", ""],
])("the name of %s is %j", (title, slug) => expect(slugOf(title)).toBe(slug));
