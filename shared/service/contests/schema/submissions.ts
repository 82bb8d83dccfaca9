import * as z from "zod";
import { filesAreSchema, problemSchema, reportSchema } from "../../../evaluation/schema.js";

export const submissionStatusSchema = z
  .enum(["queued", "invalid", "refused", "accepted", "withdrawn", "failed"])
  .describe("refused: valid, but no try was left. failed: the service's fault, which uses no try.");
export type SubmissionStatus = z.infer<typeof submissionStatusSchema>;

export const submissionRequestSchema = z.strictObject({
  upload: z.string().describe("From the phase's uploads."),
  description: z.string().max(1000).optional(),
});
export type SubmissionRequest = z.infer<typeof submissionRequestSchema>;

export const receiptSchema = z.object({ id: z.string(), status: submissionStatusSchema, submittedAt: z.string() });
export type Receipt = z.infer<typeof receiptSchema>;

export const blindCheckSchema = z.object({
  valid: z.boolean(),
  parts: z.array(z.string()),
  problems: z.array(problemSchema),
});
export type BlindCheck = z.infer<typeof blindCheckSchema>;

export const choiceSchema = z.strictObject({
  parts: z.array(z.string()).min(1).optional().describe("With tracks: only these. By default all that it answers."),
});

export const withdrawalSchema = z.strictObject({ reason: z.string().max(500).optional().describe("For the log.") });

export const submissionSummarySchema = receiptSchema.extend({
  participant: z.string(),
  member: z.string().describe("Whose token made it."),
  description: z.string(),
  files: z.array(z.string()),
  parts: z.array(z.string()).describe("Those that it answers."),
  problems: z.array(problemSchema).describe("Of the check against the blind input. A list gives the first few."),
  counts: z.boolean().optional().describe("It is the team's counted submission. Absent where that would tell a score."),
  countsFor: z.array(z.string()).optional().describe("With tracks: those for which it is."),
  headline: z
    .object({ metric: z.string(), value: z.number() })
    .optional()
    .describe("As feedback allows. With tracks, the mean over those that it answers."),
  values: z.record(z.string(), z.number()).optional().describe("With tracks, and with the headline: each track's."),
  unscored: z.string().optional().describe("For staff: why an accepted submission has no current score."),
  doubts: z.array(problemSchema).optional().describe("For staff: the gold's labels suggest another reading of it."),
});
export type SubmissionSummary = z.infer<typeof submissionSummarySchema>;

export const submissionViewSchema = submissionSummarySchema.extend({
  scores: z
    .object({
      task: z.string(),
      rules: z.string().optional(),
      filesAre: filesAreSchema,
      total: z.unknown(),
      parts: z.record(z.string(), z.unknown()),
      means: z.unknown(),
    })
    .partial({ means: true })
    .optional()
    .describe("With feedback scores or full, or once published: a report's tables, without examples."),
  report: reportSchema.optional().describe("With feedback full, and for staff."),
});
export type SubmissionView = z.infer<typeof submissionViewSchema>;

const triesSchema = z.object({
  total: z.int().nullable().describe("Null where there is no limit."),
  today: z.int().nullable().describe("Null where there is no daily limit. Never more than the total."),
});
export type Tries = z.infer<typeof triesSchema>;

const leftSchema = triesSchema.extend({
  parts: z.record(z.string(), triesSchema).optional().describe("With tracks. The figures above are their highest."),
  attempts: z.int().describe("Submissions left today, valid or not."),
  resetsAt: z.string().describe("When the day's tries and attempts come back."),
});
export type Left = z.infer<typeof leftSchema>;

export const submissionListSchema = z.object({
  items: z.array(submissionSummarySchema).describe("Oldest first."),
  left: leftSchema.nullable().describe("Null for staff."),
});
export type SubmissionList = z.infer<typeof submissionListSchema>;
