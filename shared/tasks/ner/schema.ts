import * as z from "zod";
import { exampleSchema, rankingSummarySchema } from "../../statistics/schema.js";
import { CountIndex, WHOLE } from "./counts/names.js";
import { Each, Figure, type Figures, Optional } from "./measures/figures.js";
import { allMeasures, figuresOf, type NerScores } from "./measures/scores.js";
import { ERROR_KINDS } from "./outcomes.js";

export type { NerScores };

function schemaOf(figures: Figures): z.ZodType {
  if (typeof figures === "function") return schemaOf(figures());
  if (figures instanceof Figure) return figures.kind === "count" ? z.int() : z.number();
  if (figures instanceof Optional) return schemaOf(figures.figures).optional();
  if (figures instanceof Each) return z.record(z.string(), schemaOf(figures.item("")));
  return z.object(Object.fromEntries(Object.entries(figures).map(([key, inner]) => [key, schemaOf(inner)])));
}

/** It follows from the list of measures, as the type does. */
export function scoresSchema(): z.ZodType<NerScores> {
  const figures = figuresOf(WHOLE, new CountIndex([]));
  const fields = allMeasures().map(([name, { description, optional }]): [string, z.ZodType] => {
    const schema = name === "confidence" ? rankingSummarySchema : schemaOf(figures[name]);
    return [name, (optional ? schema.optional() : schema).describe(description)];
  });
  const ofSlice = z.object(Object.fromEntries(fields));
  const slices = z.record(z.string(), ofSlice).optional().describe("clean, noisy, domain=en and so on.");
  return ofSlice.extend({ slices }) as unknown as z.ZodType<NerScores>;
}

const nerScoresSchema = scoresSchema();
const errorKindSchema = z.enum(ERROR_KINDS);

const labelPair = { gold: z.string().nullable(), predicted: z.string().nullable(), count: z.int() };

const trackAnalysisSchema = z.object({
  confusion: z
    .array(z.object(labelPair))
    .describe("The labels of spans with equal boundaries. A span without such a partner has null on the other side."),
  frequent: z
    .array(z.object({ kind: errorKindSchema, part: z.string(), text: z.string(), ...labelPair }))
    .describe("The commonest errors. `part` is the one that has the error most often."),
  examples: z.array(exampleSchema),
});
export type TrackAnalysis = z.infer<typeof trackAnalysisSchema>;

const nerAnalysisSchema = trackAnalysisSchema
  .extend({
    parts: z.record(z.string(), trackAnalysisSchema).optional().describe("Each part's own, in a run of several."),
  })
  .describe("Of the parts that `total` covers, with their counts summed.");
export type NerAnalysis = z.infer<typeof nerAnalysisSchema>;

const nerMeansSchema = z
  .object({
    parts: z.array(z.string()).describe("The parts that the means and `total` cover."),
    macroF1: z.number().optional().describe("Where both sides have labels."),
    noise: z
      .object({ clean: z.number(), noisy: z.number(), drop: z.number() })
      .optional()
      .describe("Mean macro-F1 over those of the parts that have both slices."),
  })
  .describe("Means over the scored parts, given for a partial run too.");
export type NerMeans = z.infer<typeof nerMeansSchema>;

export const nerFieldsSchema = z.object({
  task: z.literal("ner"),
  total: nerScoresSchema.nullable(),
  parts: z.record(z.string(), nerScoresSchema),
  means: nerMeansSchema.optional(),
  analysis: nerAnalysisSchema.optional(),
});
export type NerFields = z.infer<typeof nerFieldsSchema>;
