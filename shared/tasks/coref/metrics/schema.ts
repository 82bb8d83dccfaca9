import * as z from "zod";
import { prfSchema } from "../../../statistics/schema.js";

const fractionSchema = z.tuple([z.number(), z.number()]).describe("Numerator and denominator.");

export const ratiosSchema = prfSchema.extend({ recallCounts: fractionSchema, precisionCounts: fractionSchema });
export type Ratios = z.infer<typeof ratiosSchema>;

export const metricsSchema = z.object({
  mentions: ratiosSchema,
  muc: ratiosSchema,
  bcub: ratiosSchema,
  ceafm: ratiosSchema,
  ceafe: ratiosSchema,
  lea: ratiosSchema,
  blanc: prfSchema.extend({ coreference: ratiosSchema, nonCoreference: ratiosSchema }),
  conll: z.number(),
  shapes: z
    .object({ contiguous: ratiosSchema, discontinuous: ratiosSchema })
    .describe("Mention identification by shape."),
  distances: z
    .record(z.string(), z.object({ recall: z.number(), recallCounts: fractionSchema }))
    .describe("Recall of the link from a mention to the one before it in its chain, by their distance in tokens."),
});
export type Metrics = z.infer<typeof metricsSchema>;
