import * as z from "zod";
import {
  filesAreSchema,
  headlineSchema,
  intervalSchema,
  problemSchema,
  readAsSchema,
  rulesSchema,
  sampleSchema,
  statusSchema,
  taskSchema,
} from "../evaluation/schema.js";
import { LIMITS } from "./limits.js";

export const tagsSchema = z
  .record(z.string(), z.union([z.string(), z.number()]))
  .describe('Such as {"group": "kb", "seed": 1, "step": 500}.');
export type Tags = z.infer<typeof tagsSchema>;

export const healthSchema = z.object({
  status: z.literal("ok"),
  needsToken: z.boolean().describe("False only for an embedded server without SPANTALLY_TOKEN."),
});

export const errorSchema = z
  .object({
    type: z.literal("about:blank"),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe("What is wrong, and what to do about it."),
    problems: z.array(problemSchema).optional(),
  })
  .describe("An RFC 9457 problem document.");
export type ErrorDocument = z.infer<typeof errorSchema>;

const ignoredSchema = z
  .array(z.object({ key: z.string(), reason: z.string() }))
  .describe("Files under gold/ or runs/ whose place or name is not allowed; the first hundred.");
export type Ignored = z.infer<typeof ignoredSchema>;

const submittedBy = z
  .string()
  .optional()
  .describe("The name of the token that sent it. Files dropped into the bucket have none.");

export const runSummarySchema = z.object({
  run: z.string(),
  status: statusSchema,
  headline: headlineSchema.nullable(),
  value: z.number().optional().describe("The score that ?metric= and ?part= name (the headline by default), if any."),
  submittedAt: z.string().describe("When it was completed, or else the time of its newest file."),
  submittedBy,
  tags: tagsSchema,
});
export type RunSummary = z.infer<typeof runSummarySchema>;

export const datasetSummarySchema = z.object({
  dataset: z.string(),
  status: z
    .enum(["queued", "waiting", "failed", "invalid", "ready"])
    .describe("waiting: there is no gold yet, or it lacks some of the parts that dataset.json names."),
  task: taskSchema.nullable(),
  rules: rulesSchema,
  filesAre: filesAreSchema,
  signature: z.string(),
  partCount: z.int(),
  submittedAt: z.string().optional().describe("Of the gold."),
  submittedBy,
  runCount: z.int(),
  best: z.object({ run: z.string(), metric: z.string(), value: z.number() }).nullable().describe("By the headline."),
  latest: runSummarySchema.nullable().describe("The newest run."),
  activeAt: z.string().nullable().describe("When gold or a run last came."),
});
export type DatasetSummary = z.infer<typeof datasetSummarySchema>;

export const datasetListSchema = z.object({ items: z.array(datasetSummarySchema), ignored: ignoredSchema });
export type DatasetList = z.infer<typeof datasetListSchema>;

export const datasetSchema = datasetSummarySchema.extend({
  parts: z.array(
    z.object({
      part: z.string(),
      file: z.string(),
      units: z.int().describe("Sentences or documents."),
      tokens: z.int(),
      items: z.int().describe("Entities or mentions."),
      readAs: readAsSchema.optional(),
      samples: z.array(sampleSchema).optional(),
    }),
  ),
  missing: z.array(z.string()).describe("Parts that dataset.json names and the gold lacks."),
  options: z.record(z.string(), z.unknown()).describe("The contents of dataset.json."),
  files: z.array(z.object({ file: z.string(), size: z.int() })).describe("All in the gold's folder."),
  metrics: z
    .array(z.object({ metric: z.string(), label: z.string() }))
    .describe("Its usual metrics, the headline first."),
  problems: z.array(problemSchema),
  ignored: ignoredSchema,
  usedBy: z.array(z.object({ contest: z.string(), phase: z.string() })).describe("The contests' phases on this gold."),
});
export type Dataset = z.infer<typeof datasetSchema>;

const leftOutSchema = z
  .record(z.enum(["queued", "waiting", "invalid", "partial", "failed", "unscored"]), z.int())
  .describe("How many of all the runs lack the score, by their status. unscored: scored, but without this metric.");
export type LeftOut = z.infer<typeof leftOutSchema>;

export const runListSchema = z.object({
  items: z.array(runSummarySchema),
  leftOut: leftOutSchema,
  next: z.string().nullable().describe("The ?cursor= of the next page."),
});
export type RunList = z.infer<typeof runListSchema>;

export const leaderboardSchema = z.object({
  metric: z.string().nullable().describe("Null while no gold is known."),
  part: z.string().optional(),
  items: z.array(
    z.object({
      rank: z.int(),
      run: z.string(),
      value: z.number(),
      interval: intervalSchema.optional().describe("Given for the top twenty, and for all under the headline metric."),
      p: z.number().optional().describe("The top twenty: the p-value of the difference from the first run."),
      tiedWithBest: z.boolean().optional().describe("The top twenty: true if p ≥ 0.05, and so for the first run."),
      submittedAt: z.string(),
      submittedBy,
      tags: tagsSchema,
    }),
  ),
  leftOut: leftOutSchema,
  note: z.string().optional().describe("Why some of the top twenty have no p-value, or why it says little."),
});
export type Leaderboard = z.infer<typeof leaderboardSchema>;

export const filesSchema = z
  .array(z.string())
  .min(1)
  .max(LIMITS.filesPerUpload)
  .describe("Paths such as en/predictions.tsv.");

export const uploadRequestSchema = z.strictObject({
  files: filesSchema,
  staged: z.literal(true).optional().describe("Not needed: nothing scores an upload until `complete`."),
  upload: z.string().optional().describe("Signs files of this upload again."),
});
export type UploadRequest = z.infer<typeof uploadRequestSchema>;

export const completionSchema = z.strictObject({
  upload: z.string(),
  keep: z.boolean().optional().describe("Add these files to the others, in place of those for the same part or name."),
  replace: z.boolean().optional().describe("If false, refuse to replace what exists."),
});
export type Completion = z.infer<typeof completionSchema>;

const sizeSchema = z.object({ file: z.string(), units: z.int().optional(), items: z.int().optional() });

export const goldPreviewSchema = z.object({
  task: taskSchema.nullable(),
  rules: rulesSchema,
  parts: z.array(
    z.object({
      part: z.string(),
      change: z.enum(["added", "replaced", "removed", "kept"]),
      before: sizeSchema.optional(),
      after: sizeSchema.optional(),
    }),
  ),
  problems: z.array(problemSchema),
  checked: z.string().describe("For `complete`, which then does just this, or answers 409 if anything has changed."),
});
export type GoldPreview = z.infer<typeof goldPreviewSchema>;

export const fileListSchema = z.object({
  items: z.array(z.object({ file: z.string(), size: z.int(), url: z.string().describe("Good for 15 minutes.") })),
});
export type FileList = z.infer<typeof fileListSchema>;

export const uploadsSchema = z.object({
  upload: z.string().describe("The id, for `complete`."),
  uploads: z
    .array(z.object({ file: z.string(), url: z.string(), fields: z.record(z.string(), z.string()) }))
    .describe("POST a form to each url, with no token: the fields first, then the contents as `file`."),
  maxBytes: z.int(),
  expiresAt: z.string(),
});
export type Uploads = z.infer<typeof uploadsSchema>;

export const roleSchema = z.enum(["reader", "writer", "admin"]);
export type Role = z.infer<typeof roleSchema>;

export const meSchema = z.object({
  role: z
    .enum([...roleSchema.options, "participant"])
    .nullable()
    .describe("Null without a token."),
  name: z.string().optional(),
  contest: z.string().optional(),
  participant: z.string().optional(),
});
export type Me = z.infer<typeof meSchema>;

export const tokenRequestSchema = z.strictObject({
  name: z.string().min(1).max(100).describe("Whose it is, or what it is for."),
  role: roleSchema,
});

const tokenSchema = z.object({ id: z.string(), name: z.string(), role: roleSchema, createdAt: z.string() });
export type Token = z.infer<typeof tokenSchema>;

export const newTokenSchema = tokenSchema.extend({ token: z.string().describe("Shown only this once.") });
export type NewToken = z.infer<typeof newTokenSchema>;

export const tokenListSchema = z.object({ items: z.array(tokenSchema) });
export type TokenList = z.infer<typeof tokenListSchema>;

export const requeuedSchema = z
  .object({
    datasets: z.int(),
    runs: z.int(),
    submissions: z.int().optional().describe("To contests, that had failed."),
  })
  .describe("How many were queued. A dataset queues its own runs in turn.");
export type Requeued = z.infer<typeof requeuedSchema>;
