import type { OffsetUnit } from "../../../spans/offsets.js";
import type { InputFile } from "../../../text/input-file.js";
import type { Problems } from "../../../text/problems.js";
import type { Head, ReadAs } from "../../format.js";
import type { Side } from "../../scorer.js";
import type { Document, Mention, SubtokenMap } from "./document.js";
import type { Admit } from "./limits.js";
import type { CorefOptions } from "./options.js";

export type WrittenMention = Mention & {
  /** The mention's words, where the file gives them too. */
  text?: string;
  /** The sentence that its offsets count from, where they do not count through the document. */
  sentence?: number;
};

/** A document with its offsets as the file has them. What they count may show only beside the gold. */
export type WrittenDocument = Omit<Document, "mentions"> & { mentions: WrittenMention[]; subtokenMap?: SubtokenMap };

/** What every reader gives. `readAs.offsets` is left for a later step. */
export type WrittenFile = {
  documents: WrittenDocument[];
  readAs: ReadAs;
  /** What the offsets count unless an option or the mentions' texts say otherwise. Brackets have no offsets. */
  usualOffsets?: OffsetUnit;
  /** False if an error was recorded. The documents then serve only to tell which parts the file answers. */
  valid: boolean;
};

export type ReadContext = {
  side: Side;
  options: CorefOptions;
  problems: Problems;
  admit: Admit;
};

export type Reader = (file: InputFile, context: ReadContext, head: Head) => Promise<WrittenFile>;
