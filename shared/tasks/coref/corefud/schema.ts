import * as z from "zod";
import { metricsSchema, ratiosSchema } from "../metrics/schema.js";
import { corefFieldsSchema, documentScoresSchema } from "../schema.js";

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

export const corefudFieldsSchema = corefFieldsSchema.extend({
  rules: z.literal("corefud"),
  total: corefudScoresSchema.nullable(),
  parts: z.record(z.string(), corefudScoresSchema),
  documents: z.array(documentScoresSchema.extend({ scores: corefudScoresSchema })).optional(),
});
export type CorefudFields = z.infer<typeof corefudFieldsSchema>;
