import * as z from "zod";
import { exampleSchema } from "../../../statistics/schema.js";

const chainErrorSchema = z.object({
  kind: z.enum(["split", "merged"]).describe("A gold chain in several predicted ones, or the reverse."),
  part: z.string(),
  document: z.string(),
  chain: z.string(),
  size: z.int(),
  groupCount: z.int().describe("The number of chains that the other side puts its mentions in."),
  groups: z
    .array(z.object({ chain: z.string(), size: z.int(), examples: z.array(exampleSchema) }))
    .describe("The largest of those chains, each with the number of mentions shared and a few of them."),
});
export type ChainError = z.infer<typeof chainErrorSchema>;

export const corefAnalysisSchema = z.object({
  mentions: z
    .object({ correct: z.int(), nearMiss: z.int(), missed: z.int(), spurious: z.int() })
    .describe("correct + nearMiss, plus missed, is the gold count; plus spurious, the predicted count."),
  chains: z.object({ gold: z.int(), predicted: z.int(), split: z.int(), merged: z.int() }),
  worstChains: z.array(chainErrorSchema),
  examples: z.array(exampleSchema).describe("Of the kinds missed, spurious and near-miss."),
});
export type CorefAnalysis = z.infer<typeof corefAnalysisSchema>;
