// Seeded sentences in the shape that test/formats/writers.ts takes: { id, words, gaps, entities }.

const WORDS = {
  English: "Ada Byron left Malmö for Zürich with her cat after lunch Renée wrote poems about São Paulo again".split(
    " ",
  ),
  Chinese: "张三 访问 北京 大学 以后 李四 回到 上海 工作 今天 没有 下雨 王五 喜欢 苹果 公司".split(" "),
  Korean: "철수 서울 방문 부산 대학교 오늘 영희 회사 어제 사과 먹었다 갔다 한국 친구 학생 도시".split(" "),
};
export const LANGUAGES = Object.keys(WORDS);
const PARTICLES = ["는", "가", "에서", "를"];
const LABELS = ["PER", "LOC", "ORG"];

/** Gives whole numbers below `limit`. */
export function seeded(seed) {
  let state = seed + 1;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** No word repeats in a sentence, so that a string has one place. A Korean particle is a token with no space before it. */
function sentence(language, id, hasEmoji, below) {
  const [unused, particles] = [[...WORDS[language]], [...PARTICLES]];
  const [words, gaps, entities] = [[], [], []];
  const add = (word, gap = language === "Chinese" ? "" : " ") => {
    gaps.push(words.length === 0 ? "" : gap);
    words.push(word);
  };
  const addWord = () => add(unused.splice(below(unused.length), 1)[0]);
  if (hasEmoji) add("🎉");
  for (let left = 2 + below(2); left > 0; left--) {
    const start = words.length;
    for (let length = 1 + below(2); length > 0; length--) addWord();
    entities.push([start, words.length, LABELS[below(3)]]);
    if (language === "Korean" && below(2) === 0) add(particles.splice(below(particles.length), 1)[0], "");
    addWord();
  }
  add("(");
  return { id, words, gaps, entities };
}

/** A system that misses some entities, and gets the label or the end of others wrong. */
function withMistakes(gold, below) {
  const entities = gold.entities.flatMap(([start, end, label]) => {
    const mistakes = [[], [[start, end, LABELS.find((other) => other !== label)]], [[start, end + 1, label]]];
    return mistakes[below(12)] ?? [[start, end, label]];
  });
  return { ...gold, entities };
}

/** The gold and the predictions. The sentences from `late` on may start with an emoji. */
export function corpus(language, size, late, seed) {
  const below = seeded(seed);
  const gold = Array.from({ length: size }, (_, at) => sentence(language, at, at >= late && at % 2 === 0, below));
  return [gold, gold.map((each) => withMistakes(each, below))];
}

/** What a scorer of span sets counts. */
export function rightCounts(gold, predicted) {
  const kept = new Set(gold.filter(({ isDeclined }) => !isDeclined).map(({ id }) => id));
  const [golds, predicteds] = [gold, predicted].map(
    (side) => new Set(side.flatMap(({ id, entities }) => (kept.has(id) ? entities.map((one) => `${id} ${one}`) : []))),
  );
  return {
    gold: golds.size,
    predicted: predicteds.size,
    correct: [...golds].filter((one) => predicteds.has(one)).length,
  };
}
