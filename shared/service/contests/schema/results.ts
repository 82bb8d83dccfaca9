import * as z from "zod";

const standingSchema = z.object({
  rank: z.int().nullable().describe("Equal values share a rank. A baseline has none."),
  participant: z.string(),
  value: z.number(),
  affiliation: z.string(),
  baseline: z.boolean(),
  clean: z.number().optional().describe("Where the gold flags noise. Not on a live board, but for staff."),
  noisy: z.number().optional(),
  tiedWith: z
    .array(z.string())
    .optional()
    .describe("Once published and tested: those that paired tests with Holm's correction cannot tell from this one."),
});
export type Standing = z.infer<typeof standingSchema>;

const boardSchema = z.object({
  part: z.string().optional().describe("Absent for the overall board."),
  items: z.array(standingSchema),
});
export type Board = z.infer<typeof boardSchema>;

export const contestBoardSchema = boardSchema.extend({
  metric: z.string().nullable(),
  version: z.int().optional().describe("Of the official results. Absent for the standings as they are."),
  publishedAt: z.string().optional(),
});
export type ContestBoard = z.infer<typeof contestBoardSchema>;

export const publishRequestSchema = z.strictObject({
  note: z.string().max(1000).optional().describe("What this version corrects."),
  version: z.int().min(1).optional().describe("The number that it is to get. A repeat then gives that version."),
  force: z
    .boolean()
    .optional()
    .describe("Publish although a team can still submit, or a score is missing or in doubt."),
});
export type PublishRequest = z.infer<typeof publishRequestSchema>;

const versionSchema = z.object({ version: z.int(), publishedAt: z.string(), note: z.string() });
export type Version = z.infer<typeof versionSchema>;

export const resultsSchema = versionSchema.extend({
  title: z.string(),
  phase: z.string(),
  tracks: z.boolean(),
  metric: z.string().nullable(),
  signature: z.string(),
  tested: z.boolean().describe("False for the moment that the paired tests take."),
  boards: z.array(boardSchema).describe("The overall one, then one for each part."),
  versions: z.array(versionSchema).describe("All that there are."),
});
export type Results = z.infer<typeof resultsSchema>;

export const archiveSchema = z.object({
  version: z.int(),
  status: z.enum(["queued", "ready", "failed"]),
  url: z.string().optional().describe("Of the zip, for 15 minutes. It needs no token."),
  reason: z.string().optional().describe("Why it failed."),
});
export type Archive = z.infer<typeof archiveSchema>;
