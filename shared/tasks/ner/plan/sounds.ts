import type { Side } from "../../scorer.js";

/** `charInterval.start_pos` is `char interval start pos`. */
export const wordsOf = (path: string): string => path.replace(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, " ").toLowerCase();

const hasWord = (words: string): ((path: string) => boolean) => {
  const pattern = new RegExp(`\\b(${words})\\b`);
  return (path) => pattern.test(wordsOf(path));
};

export const SOUNDS = {
  start: hasWord("start|starts|begin|beg|from"),
  end: hasWord("end|ends|stop|to"),
  length: hasWord("length|len"),
  offset: hasWord("offset|^position"),
  tokens: hasWord("token|word"),
  label: hasWord("(label|type|class|category|tag)( id| name)?$"),
  text: hasWord("(text|surface|phrase)$"),
  link: hasWord("kb ?id|qid|cui|wikidata|wikipedia|wiki"),
  /** A link that may be a number or a list. */
  linkId: hasWord("(kb( ent)?|qid|cui|wikidata|wikipedia|wiki|mesh|umls|db ?snp|^rs)s?( ?ids?)?$"),
  confidence: hasWord("score|confidence|conf|prob|probability"),
  /** Fields of a span that repeat, and are no label. */
  aside: hasWord("by|status|source|annotator|user|model|recognizer|origin|method|lang|language|id|uuid"),
  /** What tools write beside the entities, and may look like them. */
  otherLayer: hasWord(
    "relations?|sents|events?|options|comments|chunks?|[ux]?pos|lemmas?|deps?|clusters|mask|ids|prompt|instruction|input|request|query",
  ),
  predicted: hasWord("pred|preds|predict|predicted|predictions?|hypothesis"),
  gold: hasWord("gold|gt|true|(ground)?truth|expected"),
};

/** The side that one of a name's words stands for. */
export function sideInName(name: string): Side | undefined {
  if (SOUNDS.predicted(name)) return "predictions";
  return SOUNDS.gold(name) ? "gold" : undefined;
}

/** A name without its word for a side: `QID_gold` and `predicted_qids` are both `qid`. */
export const stemOf = (name: string): string =>
  wordsOf(name)
    .split(" ")
    .filter((word) => !["y", "ground"].includes(word) && sideInName(word) === undefined)
    .join(" ")
    .replace(/s$/, "");
