import type { InputFile } from "../../../text/input-file.js";
import type { Plan, PlanContext } from "../plan/plan.js";
import type { Sample } from "../plan/sample.js";
import type { Writer } from "./writer.js";

/** One way of writing entities in a file. `Layout` is what its reader needs to know beforehand. */
export type NerFormat<Layout extends Plan = Plan> = {
  /** As the options `goldFormat` and `predFormat` spell it. */
  name: string;
  /** What a file in this format looks like, for `spantally show`. */
  sign: string;
  fits(sample: Sample, context: PlanContext): boolean;
  /** Whether its units pair with the gold's by their ids, where those are in another order. */
  pairsById?: true;
  /** Whether its units are files, which have no order that their owner chose. */
  isFolder?: true;
  /** Whether it leaves out the units that have no span. Its reader gives them all at once, at the file's end. */
  isSparse?: true;
  /** Whether a file without entities is plain text, which only the other files of its folder show to be in this format. */
  mayBePlain?: true;
  /** Whether a model may have rewritten the text. Its spans' words are then looked for in the gold's. */
  mayBeRewritten?: true;
  /** All the guessing. Throws `InputError` where the sample leaves open how to read the file. */
  plan?(sample: Sample, context: PlanContext): Layout | Promise<Layout>;
  /** Gives each unit to `out`. It may add to the plan what only the whole file shows. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most readers have nothing to add
  read(file: InputFile, out: Writer, plan: Layout): Promise<Plan | void>;
};
