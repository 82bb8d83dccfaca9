import { join } from "node:path";
import { allTracks, articles, corefudCopies, inColumns, nerSample, repeated, type Sides, write } from "./inputs.js";
import { columnText } from "./ner-formats.js";
import { ofSystem, type Worded, wordedSentences } from "./ner-sentences.js";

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

type Inputs = "development" | "large" | "tracks" | "craft";

/** What the rows work with. An input is written when a row first asks for it. */
export type Setting = Flags &
  Record<Inputs, () => Sides> & {
    sentences: () => Worded[];
    /** The predictions of so many other systems for `large`. */
    systems: (count: number) => string[];
    corefud: () => Sides | undefined;
    folder: (name: string) => string;
    rounds: (usual: number) => number;
  };

const SENTENCES = 100_000;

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
  const sentences = once(() => wordedSentences(SENTENCES));
  return {
    ...flags,
    folder,
    rounds: (usual) => (quick ? 1 : usual),
    sentences,
    systems: (count) =>
      Array.from({ length: count }, (_, at) =>
        write(folder(`large/system${at}.conll`), columnText(ofSystem(sentences(), at + 1), 1)),
      ),
    development: once(() => repeated(folder("development"), sample, 1)),
    large: once(() => inColumns(folder("large"), sentences())),
    tracks: once(() => allTracks(folder("tracks"), sample)),
    craft: once(() => articles(folder("craft"), 1, conformance)),
    corefud: once(() => (conformance ? corefudCopies(folder("corefud"), 10, conformance) : undefined)),
  };
}
