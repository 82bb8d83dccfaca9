import * as z from "zod";

// Scorers take only the types from the schema files, so that the command does not load zod's full build to score.

export const prfSchema = z.object({ precision: z.number(), recall: z.number(), f1: z.number() });
export type Prf = z.infer<typeof prfSchema>;

const curvePointSchema = z.object({ threshold: z.number(), ...prfSchema.shape, predicted: z.int(), correct: z.int() });
const bandSchema = z.object({
  from: z.number(),
  to: z.number(),
  predicted: z.int(),
  correct: z.int(),
  confidence: z.number().describe("The mean of the band."),
  accuracy: z.number().describe("The share that is right."),
});

export const rankingSummarySchema = z.object({
  averagePrecision: z.number(),
  curve: z.array(curvePointSchema).describe("About 100 thresholds from the highest down, with that of the best F1."),
  calibration: z.array(bandSchema).describe("By tenths of confidence. Empty where confidences lie outside 0 to 1."),
});
export type RankingSummary = z.infer<typeof rankingSummarySchema>;

export const markSchema = z.object({
  pieces: z.array(z.tuple([z.int(), z.int()])).describe("Runs of the example's tokens, from 0, with the end excluded."),
  label: z.string().describe("An entity's class, or a mention's chain."),
  link: z.string().optional().describe("An entity's first id in a knowledge base, where both sides have links."),
  head: z.int().optional().describe("CorefUD: the token that is the mention's head."),
  aside: z.boolean().optional().describe("In a list of errors: another span of the sentence than the error's own."),
});
export type Mark = z.infer<typeof markSchema>;

export const exampleSchema = z.object({
  kind: z.string().describe("The kind of error."),
  part: z.string(),
  where: z.string().describe("The sentence's id or number, or the document's name."),
  line: z.int().optional().describe("The line in the gold file."),
  tokens: z
    .array(z.string())
    .describe("The text around the error, with … for what is left out and ∅ for an empty node."),
  gold: z.array(markSchema),
  predicted: z.array(markSchema),
});
export type Example = z.infer<typeof exampleSchema>;
