import type { Place } from "../../../text/problems.js";
import type { Mention } from "./document.js";
import type { Tokens } from "./tokens.js";

/** A node without a word, such as a dropped subject. Its ID is `word.rank`. */
export type EmptyNode = {
  /** Its sentence's place in the document. */
  sentence: number;
  word: number;
  rank: number;
  /** The number of the document's words that come before it. */
  wordsBefore: number;
  form: string;
  /** The DEPS column. */
  dependencies: string;
  line: number;
};

/** Its pieces and head count nodes: words and empty nodes together. */
export type HeadedMention = Mention & {
  head: number;
  /** The head, if that is an empty node. */
  zero: EmptyNode | undefined;
  /** Whether it has a gap in its own file. A node that only the other file has makes none. */
  discontinuous: boolean;
};

/** What scoring needs of a document, whatever its format. */
export type Annotation = {
  name: string;
  place: Place;
  /** False for the formats that cannot give heads. Each mention's first node then stands in. */
  hasHeads: boolean;
  emptyNodes: EmptyNode[];
  /** In the order of their opening brackets. Some may be alike. */
  mentions: HeadedMention[];
  /** The entities' labels, in the order of their first mentions in the file. */
  chains: string[];
};

/** Its `# sent_id` and `# text`. */
export type Sentence = { id: string | undefined; text: string | undefined; line: number };

export type ConlluDocument = Annotation & {
  /** What follows `# newdoc`: its id, or "" for none. `undefined` for the sentences above the first such line. */
  newdoc: string | undefined;
  words: Tokens;
  sentences: Sentence[];
};
