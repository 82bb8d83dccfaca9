import { expect, test } from "vitest";
import { createToken } from "../../shared/service/access/tokens.js";
import {
  correctedFiles,
  FLAWED,
  HALF_RIGHT,
  placesOf,
  RIGHT,
  suspectOf,
  wordOf,
  workedOut,
} from "../support/suspects.js";
import { C, P, setTime, startContest } from "./support.js";

const D = "/v1/datasets/d";

/** `entries` has each team's submissions, in order. */
async function startReview(phase, entries, gold = { "en.conll": FLAWED }) {
  const contest = await startContest(phase, { gold });
  const { admin, service, team } = contest;
  let minute = 0;
  for (const [name, submissions] of Object.entries(entries)) {
    const client = await team(name);
    for (const files of submissions) {
      setTime(Date.UTC(2027, 0, 20, 0, minute++));
      expect((await client.submit(files)).status).toBe("accepted");
    }
  }
  const ready = (end) => workedOut(() => admin.get(`${P}/${end}`), service.settle);
  async function accept(...words) {
    const list = await ready("suspects");
    for (const word of words)
      await admin.send("PUT", `${P}/suspects/${suspectOf(list, word).id}`, { decision: "accepted" });
    return ready("corrections");
  }
  async function replaceGold(corrections, note) {
    const upload = await admin.stage(await correctedFiles(service.objects, corrections), D);
    await admin.post(`${D}/complete`, { upload, keep: true, note });
    await service.settle();
  }
  const votes = async () =>
    (await ready("suspects")).items.map((one) => [one.example.part, wordOf(one), ...one.runs.sort()].join(" ")).sort();
  return { ...contest, ready, accept, replaceGold, votes };
}

test("a team votes once, with the submission that counts, and not once it is disqualified", async () => {
  const { admin, votes } = await startReview(
    { counts: "last" },
    { Ada: [HALF_RIGHT, RIGHT, RIGHT], Bob: [RIGHT, HALF_RIGHT] },
  );
  expect(await votes()).toEqual(["en Lund Ada", "en Paris Ada Bob", "en tea Bob"]);
  await admin.post(`${C}/participants/Bob`, { disqualified: true });
  expect(await admin.get(`${P}/suspects`)).toMatchObject({ status: "queued", outdated: true });
  expect(await votes()).toEqual(["en Lund Ada", "en Paris Ada"]);
});

test("with tracks, a submission votes only where it counts, and each track has its board", async () => {
  const both = (text) => ({ "de.conll": text, "en.conll": text });
  const entries = { Ada: [both(HALF_RIGHT), { "en.conll": RIGHT }], Bob: [{ "en.conll": FLAWED }] };
  const { admin, votes, accept, replaceGold } = await startReview(
    { tracks: true, counts: "last" },
    entries,
    both(FLAWED),
  );
  expect(await votes()).toEqual(["de Paris Ada", "de tea Ada", "en Lund Ada", "en Paris Ada"]);
  const corrections = await accept("Lund", "tea");
  await replaceGold(corrections);
  expect(corrections.boards.map(({ part }) => part)).toEqual([undefined, "de", "en"]);
  for (const board of corrections.boards) {
    expect(placesOf(board, "after")).toEqual(await admin.board(`?part=${board.part ?? ""}`));
  }
});

test("what would change finds each team's best anew, and the log tells of the replacement", async () => {
  const { admin, accept, replaceGold } = await startReview(
    { counts: "best" },
    { Ada: [RIGHT], Bob: [FLAWED, RIGHT], Cy: [FLAWED] },
  );
  const before = await admin.board();
  const corrections = await accept("Paris", "Lund");
  expect(placesOf(corrections.boards[0], "before")).toEqual(before);
  expect(await admin.board()).toEqual(before);

  await replaceGold(corrections, "Two towns.");
  expect(await admin.board()).toEqual(placesOf(corrections.boards[0], "after"));
  expect((await admin.board()).map(([rank, name]) => `${rank} ${name}`)).toEqual(["1 Ada", "1 Bob", "3 Cy"]);
  expect((await admin.get(`${C}/log`)).items.at(-1)).toMatchObject({
    action: "replace-gold",
    by: "admin",
    detail: "the files or options of d changed. Two towns.",
  });
});

test("a submission votes as its check read it, whatever the gold's own offsets are", async () => {
  const record = (...entities) => `${JSON.stringify({ text: "😀 Ada in Paris", entities })}\n`;
  const [ada, paris] = [
    [2, 5, "PER"],
    [9, 14, "LOC"],
  ].map(([start, end, label]) => (shift) => ({ start: start + shift, end: end + shift, label }));
  const entries = { Ada: [{ "en.jsonl": record(ada(0), paris(0)) }], Bob: [{ "en.jsonl": record(ada(1), paris(1)) }] };
  const { votes } = await startReview({}, entries, { "en.jsonl": record(ada(1)) });
  expect(await votes()).toEqual(["en Paris Ada Bob"]);
});

test("the dataset shares the phase's decisions, and only an admin gets the corrected gold", async () => {
  const { admin, service, clientOf, accept } = await startReview({}, { Ada: [RIGHT] });
  await accept("Paris");
  const ofDataset = await workedOut(() => admin.get(`${D}/suspects`), service.settle);
  expect(ofDataset.items).toMatchObject([{ decision: "accepted", decidedBy: "admin", votes: 0 }]);
  const reader = clientOf((await createToken(service.table, "r", "reader")).token);
  expect((await reader.get(`${P}/corrections`)).files).toEqual([
    { file: "en.conll", size: expect.any(Number), converted: false },
  ]);
});
