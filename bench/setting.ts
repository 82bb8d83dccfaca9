import { join } from "node:path";
import { allTracks, articles, corefudCopies, nerSample, repeated, type Sides } from "./inputs.js";
import { jsonLinesOf } from "./ner-formats.js";
import { wordedSentences } from "./ner-sentences.js";

export type Flags = {
  /** The folder of real files. Without it, the inputs are generated. */
  conformance?: string;
  /** One round in place of several. */
  quick?: boolean;
  /** A build of the last release, to compare with. */
  release?: string;
  python?: string;
  seqeval: boolean;
  perlScorer?: string;
  corefudScorer?: string;
};

type Inputs = "development" | "english" | "jsonLines" | "tracks" | "craft";

/** What the rows work with. An input is written when a row first asks for it. */
export type Setting = Flags &
  Record<Inputs, () => Sides> & {
    distinct: () => ReturnType<typeof wordedSentences>;
    corefud: () => Sides | undefined;
    folder: (name: string) => string;
    rounds: (usual: number) => number;
  };

/** So many copies of the development set make a test set of 250,000 sentences. */
const TEST_SIZE = 287;

function once<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

export function settingOf(flags: Flags, scratch: string): Setting {
  const { conformance, quick } = flags;
  const folder = (name: string): string => join(scratch, name);
  const sample = nerSample(conformance);
  return {
    ...flags,
    folder,
    rounds: (usual) => (quick ? 1 : usual),
    distinct: once(() => wordedSentences(100_000)),
    development: once(() => repeated(folder("development"), sample, 1)),
    english: once(() => repeated(folder("english"), sample, TEST_SIZE)),
    jsonLines: once(() => repeated(folder("json-lines"), jsonLinesOf(sample), TEST_SIZE, "jsonl")),
    tracks: once(() => allTracks(folder("tracks"), sample)),
    craft: once(() => articles(folder("craft"), 1, conformance)),
    corefud: once(() => (conformance ? corefudCopies(folder("corefud"), 10, conformance) : undefined)),
  };
}
