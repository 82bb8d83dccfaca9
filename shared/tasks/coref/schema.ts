import * as z from "zod";
import { corefAnalysisSchema } from "./analysis/schema.js";
import { byMatching } from "./match/matchings.js";
import { metricsSchema } from "./metrics/schema.js";

const corefScoresSchema = z.object(byMatching(() => metricsSchema));
export type CorefScores = z.infer<typeof corefScoresSchema>;

export const documentScoresSchema = z.object({ name: z.string(), part: z.string(), scores: corefScoresSchema });

export const corefFieldsSchema = z.object({
  task: z.literal("coref"),
  rules: z.never().optional(),
  total: corefScoresSchema.nullable(),
  parts: z.record(z.string(), corefScoresSchema),
  documents: z.array(documentScoresSchema).optional(),
  analysis: corefAnalysisSchema.optional(),
});
export type CorefFields = z.infer<typeof corefFieldsSchema>;
