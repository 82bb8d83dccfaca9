import * as z from "zod";
import { corefFieldsSchema, documentScoresSchema, metricsSchema, ratiosSchema } from "../schema.js";

const corefudMetricsSchema = metricsSchema.extend({
  mor: ratiosSchema.describe("The mention overlap ratio."),
  zero: ratiosSchema.describe("The links of zeros that are not first in their entity."),
  shapes: metricsSchema.shape.shapes.extend({ zero: ratiosSchema }),
});
export type CorefudMetrics = z.infer<typeof corefudMetricsSchema>;

const corefudScoresSchema = z.object({
  head: corefudMetricsSchema.optional().describe("Absent where the predictions are in a format without heads."),
  partial: corefudMetricsSchema,
  exact: corefudMetricsSchema,
});
export type CorefudScores = z.infer<typeof corefudScoresSchema>;

// Released programs read `overlap` from any report of coreference, and must still compile. These scores have none.
const reportedScores = corefudScoresSchema as z.ZodType as z.ZodType<CorefudScores & { overlap: never }>;

export const corefudFieldsSchema = corefFieldsSchema.extend({
  rules: z.literal("corefud"),
  total: reportedScores.nullable(),
  parts: z.record(z.string(), reportedScores),
  documents: z.array(documentScoresSchema.extend({ scores: reportedScores })).optional(),
});
export type CorefudFields = z.infer<typeof corefudFieldsSchema>;
