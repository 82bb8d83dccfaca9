import * as z from "zod";
import { auditSchema } from "../../evaluation/audit/schema.js";
import { exampleSchema } from "../../statistics/schema.js";

const decisionSchema = z.enum(["accepted", "dismissed", "open"]);
export type Decision = z.infer<typeof decisionSchema>;

export const decisionRequestSchema = z.strictObject({
  decision: decisionSchema.describe("`accepted` corrects the gold, `dismissed` keeps it, and `open` undoes either."),
});

export const suspectFilterSchema = z.object({ decision: decisionSchema, part: z.string(), kind: z.string() }).partial();
export type SuspectFilter = z.infer<typeof suspectFilterSchema>;

const progress = {
  status: z.enum(["ready", "queued", "failed"]).describe("`queued`: a job is working it out. Ask again."),
  reason: z.string().optional().describe("Why it failed."),
};
export type Progress = z.infer<z.ZodObject<typeof progress>>;

const suspectViewSchema = z.object({
  id: z.string(),
  votes: z.int(),
  voters: z.int().describe("How many could have voted for it."),
  runs: z.array(z.string()).describe("The systems or teams that did."),
  action: z.string().describe("What accepting it does to the gold."),
  example: exampleSchema,
  decision: decisionSchema,
  decidedBy: z.string().optional(),
  decidedAt: z.string().optional(),
});
export type SuspectView = z.infer<typeof suspectViewSchema>;

const counts = z.record(z.string(), z.int());

export const suspectListSchema = z.object({
  ...progress,
  outdated: z.boolean().describe("The list is of the present gold, but of earlier runs or submissions."),
  voters: z.array(z.string()).describe("The systems or teams that have voted."),
  leftOut: z.array(z.string()).describe("Those past the limits, or that could not be read."),
  unlisted: z.int().describe("The number of suspects past the limit, which have the fewest votes."),
  inconsistencies: auditSchema.shape.inconsistencies.describe("The texts that the gold labels in several ways."),
  inTraining: auditSchema.shape.inTraining.describe("Its units that are in the files of the option `train`."),
  decisions: z.record(decisionSchema, z.int()).describe("Of the whole list, as are `parts` and `kinds`."),
  parts: counts,
  kinds: counts,
  total: z.int().describe("The number of suspects that pass the filters."),
  items: z.array(suspectViewSchema).describe("Most votes first."),
});
export type SuspectList = z.infer<typeof suspectListSchema>;

const placeSchema = z.object({ rank: z.int().nullable().describe("A baseline has none."), value: z.number() });
export type Place = z.infer<typeof placeSchema>;

export const correctionsSchema = z.object({
  ...progress,
  accepted: z.int().describe("The number of accepted suspects."),
  basis: z.string().optional().describe("It changes with the gold and with what is accepted."),
  skipped: z
    .array(suspectViewSchema.extend({ reason: z.string() }))
    .describe("Accepted suspects that the corrected gold lacks, such as two that contradict each other."),
  metric: z.string().nullable(),
  boards: z
    .array(
      z.object({
        part: z.string().optional().describe("Absent for the overall board."),
        items: z.array(z.object({ name: z.string(), before: placeSchema.optional(), after: placeSchema.optional() })),
      }),
    )
    .describe("Each run's or team's place on the present gold and on the corrected one."),
  files: z
    .array(
      z.object({
        file: z.string(),
        size: z.int(),
        converted: z.boolean().describe("It is now JSON Lines, with only what scoring reads of the old file."),
        url: z.string().optional().describe("For admins: 15 minutes."),
      }),
    )
    .describe('The corrected parts. Upload them as gold, with "keep": true.'),
  optionsPatch: z.record(z.string(), z.unknown()).optional().describe("To be sent with that upload."),
});
export type Corrections = z.infer<typeof correctionsSchema>;
