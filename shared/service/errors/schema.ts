import * as z from "zod";
import { exampleSchema, markSchema } from "../../statistics/schema.js";

const counts = z.record(z.string(), z.int());
const status = z
  .enum(["ready", "reading"])
  .describe("`reading`: the errors are still being listed, and the reply is empty. Ask again.");

/** The counts of all these runs are in memory at once. No run's name has a slash. */
const runNames = z.string().regex(/^[^/]+(\/[^/]+){0,9}$/, "must be the names of up to 10 runs, with / between them");

export const errorFilterSchema = z
  .object({
    part: z.string().describe("One part, in place of all that enter the total."),
    kind: z.string().describe("One kind, or several with commas between."),
    label: z.string().describe("A label or chain on either side."),
    gold: z.string().describe("The gold's label or chain."),
    predicted: z.string().describe("The predicted label or chain."),
    shape: z.string(),
    slice: z.string(),
    where: z.string().describe("One sentence's id, or one document's name."),
    text: z.string().max(500).describe("A part of the gold or the predicted span's text, in any letter case."),
    rightIn: runNames.describe(
      "Only the errors at gold items that this run has right, or all of several, with / between.",
    ),
    wrongIn: runNames.describe("The same, for runs that have the item wrong too."),
  })
  .partial();
export type AskedErrors = z.infer<typeof errorFilterSchema>;

export const errorListSchema = z.object({
  status,
  total: z.int().describe("The number of errors that pass the filters."),
  items: z.array(
    exampleSchema.extend({
      shape: z.string(),
      start: z.int().describe("The span's first token in its sentence or document, from 0."),
    }),
  ),
  choices: z
    .object({ kind: counts, label: counts, shape: counts })
    .describe("The number of errors of each kind, label and shape, under all the other filters."),
});
export type ErrorList = z.infer<typeof errorListSchema>;

export const documentSchema = z.object({
  status,
  part: z.string(),
  where: z.string(),
  tokens: z.array(z.string()),
  sentences: z.array(z.int()).describe("The first token of each sentence."),
  partners: z
    .array(z.int())
    .describe("For each gold mention, the predicted one that matches or nearly matches it, or -1."),
  gold: z.array(markSchema),
  predicted: z.array(markSchema),
  errors: z.array(z.object({ kind: z.string(), gold: z.array(z.int()), predicted: z.array(z.int()) })),
});
export type MarkedDocument = z.infer<typeof documentSchema>;
