import { describe, expect, test } from "vitest";
import { score } from "../../shared/index.js";
import { LANGUAGES, seeded } from "./slip-corpus.js";
import { faultsOf, formatsFor, SLIPS } from "./slips.js";
import { jsonLines } from "./support.js";

test.for(SLIPS)("$name gives the right score, or a refusal whose options work", async (slip) => {
  const formats = formatsFor([slip]).slice(0, 4);
  const runs = formats.map((format, at) => ({ format, language: LANGUAGES[at % 3], size: 16, late: 4, seed: at }));
  expect(await faultsOf([slip], runs)).toEqual([]);
});

/** More than a batch. */
const LONG = 4200;
const TEXT = "Ada Byron left Rome";
const ADA = [0, 9, "PER"];
const each = (count, fields) => Array.from({ length: count }, (_, at) => fields(at));
const records = (count, fields) => jsonLines(each(count, fields));
const correctOf = async (...inputs) => (await score(...inputs)).total?.fine.micro.correct;
const refusalOf = async (...inputs) => {
  const { status, problems } = await score(...inputs);
  return status === "invalid" && [problems[0].code, ...(problems[0].fixes ?? []).map(({ options }) => options)];
};

describe("with pad", () => {
  const spansOf = (at) => [at % 2 === 0 ? ADA : [15, 19, "LOC"]];
  const gold = (count, more = () => ({})) =>
    records(count, (id) => ({ id, text: TEXT, entities: spansOf(id), ...more(id) }));
  const bare = (ids) => jsonLines(ids.map((id) => ({ id, entities: spansOf(id) })));

  test("predictions pair by id even where they lack all of the first batch", async () => {
    expect(await correctOf(gold(LONG), bare([4197, 4198, 4199]), { pad: true })).toBe(3);
  });

  test("an id that the gold lacks does not make them pair by position", async () => {
    expect(await refusalOf(gold(6), bare([3, 2, 77]), { pad: true })).toEqual([
      "sentence-order",
      { pairBy: "position" },
    ]);
  });

  test("they may lack a sentence that is empty", async () => {
    const withEmpty = gold(4, (id) => (id === 1 ? { text: undefined, tokens: [], entities: [] } : {}));
    expect(await correctOf(withEmpty, bare([0, 2, 3]), { pad: true })).toBe(3);
  });

  test("they may lack a declined example, and have no ids", async () => {
    const declined = gold(4, (id) => ({ answer: id === 1 ? "ignore" : "accept" }));
    expect(
      await correctOf(declined, jsonLines([0, 2, 3].map((id) => ({ entities: spansOf(id) }))), { pad: true }),
    ).toBe(3);
  });

  const tagged = (length, at) => each(length, (token) => (token === at % length ? "B-PER" : "O"));
  const lists = (lengths) => lengths.map(tagged);
  const inCharacters = records(4, (at) => ({ text: "a b c d", entities: [[2 * at, 2 * at + 1, "PER"]] }));

  test.for([
    ["the last one too", lists([5, 6, 6, 6, 9]), lists([5, 6, 6, 6]).toSpliced(1, 1)],
    ["the ends of the long ones", lists([9, 9, 6, 9]), lists([6, 6, 6, 6]).toSpliced(1, 1)],
    ["the words of a gold in characters", inCharacters, lists([4, 4, 4, 4]).toSpliced(1, 1)],
  ])("lists of tags are refused if they lack one in the middle, and %s", async ([, gold, predictions]) => {
    expect((await refusalOf(gold, predictions, { pad: true }))[0]).toBe("sentence-order");
  });

  test("the length of the last list of tags shows that the later ones are missing", async () => {
    expect(await correctOf(lists([5, 6, 7, 9]), lists([5, 6]), { pad: true })).toBe(2);
  });

  test.for([
    ["equal", [4, 4, 4, 4]],
    ["other", [5, 3, 6, 9]],
  ])("an empty list keeps the place of a sentence, among those of %s lengths", async ([, lengths]) => {
    const predictions = jsonLines(lists(lengths).with(1, []));
    expect(await correctOf(lists(lengths), predictions, { pad: true })).toBe(3);
    expect(await correctOf(lists(lengths), predictions, { pad: true, pairBy: "position" })).toBe(3);
  });

  test("answers that slide by one near the end are refused", async () => {
    const named = records(100, (at) => ({ text: `I met N${at}`, entities: [[`N${at}`, "PER"]] }));
    const answers = records(99, (at) => ({ entities: [[`N${at < 80 ? at : at + 1}`, "PER"]] }));
    expect((await refusalOf(named, answers, { pad: true }))[0]).toBe("sentence-order");
  });
});

describe("tags that are shifted", () => {
  const randomTags = (length, below, rarity) =>
    each(length, () => (below(rarity) > 0 ? "O" : ["B-PER", "I-PER", "B-LOC"][below(3)]));
  const below = seeded(1);
  const gold = each(40, () => randomTags(8 + below(8), below, 4));
  const moved = (tags, by) => tags.map((_, at) => tags[at - by] ?? "O");

  test.for([
    [1, "1 token earlier"],
    [-1, "1 token later"],
    [2, "2 tokens earlier"],
  ])("by %i are refused, unless they are trusted", async ([by, words]) => {
    const predictions = gold.map((tags) => moved(tags, by));
    const { problems } = await score(gold, predictions);
    expect(problems[0]).toMatchObject({ code: "shifted-tags", message: expect.stringContaining(words) });
    expect(await correctOf(gold, predictions, problems[0].fixes[0].options)).toBeLessThan(20);
  });

  test("are refused from a system that is mostly wrong, and beside a gold in characters", async () => {
    const predictions = each(60, (at) =>
      at % 3 === 0 ? ["O", "B-PER", "I-PER", "O"] : ["O", "B-PER", "I-PER", "I-PER"],
    );
    const inText = records(60, () => ({ text: TEXT, entities: [ADA] }));
    expect(await refusalOf(inText, predictions)).toEqual(["shifted-tags", { trustOffsets: true }]);
  });

  test.for([
    ["strings", ["Byron", "PER"]],
    ["spans whose texts stand at their offsets", { start: 4, end: 9, label: "PER", text: "Byron" }],
  ])("are not seen in %s", async ([, entity]) => {
    const sides = [[0, 3, "PER"], entity].map((own) =>
      records(12, () => ({ text: "Ada Byron left", entities: [own] })),
    );
    expect((await score(...sides)).headline.value).toBe(0);
  });

  test("are not seen in random tags", async () => {
    const statuses = new Set();
    for (let run = 0; run < 200; run++) {
      const lengths = each(1 + below(30), () => 3 + below(12));
      const side = (rarity) => lengths.map((length) => randomTags(length, below, rarity));
      statuses.add((await score(side(2 + below(6)), side(1 + below(8)))).status);
    }
    expect([...statuses]).toEqual(["scored"]);
  });
});

describe("offsets and strings", () => {
  test("UTF-16 units are doubted at one late emoji in the gold's Chinese text", async () => {
    const textAt = (at) => (at === 700 ? "🎉张三去北京" : "和张三去北京");
    const gold = records(701, (at) => ({
      text: textAt(at),
      entities: [{ start: 1, end: 3, label: "PER", text: "张三" }],
    }));
    const predictions = records(701, (at) => ({ entities: [at === 700 ? [2, 4, "PER"] : [1, 3, "PER"]] }));
    const options = ["utf16", "characters"].map((predOffsets) => ({ predOffsets }));
    expect(await refusalOf(gold, predictions)).toEqual(["other-offsets", ...options]);
  });

  const tweets = (spanAt) =>
    records(40, (at) => ({
      text: "🎉 Ada Byron left and did not say when she would be back at all",
      entities: [spanAt(at)],
    }));

  test("UTF-16 units are not taken for tokens where the text has enough of those", async () => {
    expect(
      await correctOf(
        tweets(() => [2, 11, "PER"]),
        tweets(() => [3, 12, "PER"]),
      ),
    ).toBe(40);
  });

  test("nor are they if some spans cut a word", async () => {
    const sides = [tweets(() => [2, 11, "PER"]), tweets((at) => [3, at < 4 ? 9 : 12, "PER"])];
    const [code, options] = await refusalOf(...sides);
    expect([code, await correctOf(...sides, options)]).toEqual(["other-offsets", 36]);
  });

  test("span texts that nothing can be compared with do not vouch for the ends", async () => {
    const predictions = records(3, () => ({ entities: [{ start: 0, end: 1, label: "PER", text: "Ada Byron" }] }));
    const [code, options] = await refusalOf(
      each(3, () => ["B-PER", "I-PER", "O"]),
      predictions,
    );
    expect([code, options]).toEqual(["other-offsets", { predOffsets: "tokens-inclusive" }]);
  });

  test("a Korean name is found before its particle", async () => {
    const gold = jsonLines([{ text: "철수는 서울에 갔다", entities: [[4, 6, "LOC"]] }]);
    expect(await correctOf(gold, jsonLines([{ entities: [["서울", "LOC"]] }]))).toBe(1);
  });
});

describe("advice", () => {
  test("is given for the gold where the predictions have the same fault", async () => {
    const file = jsonLines([{ tokens: ["Ada", "left"], entities: [[0, 0, "PER"]] }]);
    expect(await refusalOf(file, file)).toContainEqual({ goldOffsets: "tokens-inclusive" });
  });

  test.for([
    ["is given where it helps", "xxx xxxxx xxxx xxxx", [{ trustOffsets: true }]],
    ["is left out where it does not", "Ada Byron came", []],
  ])("for a fault past the first batch %s", async ([, text, fixes]) => {
    const file = (late) => records(4 * LONG, (at) => ({ text: at === 4 * LONG - 1 ? late : TEXT, entities: [ADA] }));
    expect(await refusalOf(file(TEXT), file(text))).toEqual(["other-text", ...fixes]);
  });

  test("renames a label that labelMap has renamed already", async () => {
    const [gold, predictions] = ["B-PER", "B-Actor"].map((tag) => each(10, () => [tag]));
    const [, options] = await refusalOf(gold, predictions, { labelMap: { Actor: "Person" } });
    expect(await correctOf(gold, predictions, options)).toBe(10);
  });
});
