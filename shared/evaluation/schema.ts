import * as z from "zod";
import { exampleSchema } from "../statistics/schema.js";
import type { ReadAs, Sample } from "../tasks/format.js";
import { TASK_NAMES } from "../tasks/lookup.js";
import { TASK_FIELDS } from "../tasks/schemas.js";
import type { Problem } from "../text/problems.js";

const optionValueSchema = z.union([z.string(), z.number(), z.boolean(), z.record(z.string(), z.string())]);

export const problemSchema = z.object({
  severity: z.enum(["error", "warning"]),
  code: z.string(),
  file: z.string(),
  line: z.int().optional(),
  message: z.string(),
  fixes: z
    .array(z.object({ label: z.string(), options: z.record(z.string(), optionValueSchema) }))
    .optional()
    .describe("The options that the message proposes. Each is one way to read the files."),
  doubt: z.literal(true).optional().describe("The gold's annotations leave a doubt about how a file was read."),
}) satisfies z.ZodType<Problem>;

export const taskSchema = z.enum(TASK_NAMES);
export const rulesSchema = z.string().optional().describe("The set of rules, where it is not the task's usual one.");
export const filesAreSchema = z
  .literal("documents")
  .optional()
  .describe("Set where the gold's files are documents and not tracks, so that no score is a mean over them.");

export const statusSchema = z.enum(["queued", "waiting", "failed", "invalid", "partial", "scored"]);
export type Status = z.infer<typeof statusSchema>;

export const intervalSchema = z
  .tuple([z.number(), z.number()])
  .describe("95% percentile bootstrap; for a macro average, shifted by twice its bias.");
export type Interval = z.infer<typeof intervalSchema>;

export const headlineSchema = z.object({
  metric: z.string(),
  value: z.number(),
  interval: intervalSchema.optional(),
  note: z.string().optional().describe("Why there is no interval."),
});
export type Headline = z.infer<typeof headlineSchema>;

export const readAsSchema = z.object({
  format: z.string(),
  fields: z.record(z.string(), z.string()).optional().describe("The column or key that held each thing."),
  scheme: z.string().optional().describe("The tag scheme."),
  offsets: z.string().optional().describe("What the offsets count."),
  notes: z.array(z.string()).optional().describe("Anything else that the files settled."),
}) satisfies z.ZodType<ReadAs>;

export const sampleSchema = z
  .object({ where: z.string(), label: z.string(), texts: z.array(z.string()) })
  .describe("An entity or a chain, with the text of each mention.") satisfies z.ZodType<Sample>;

const reportBase = z.object({
  format: z.literal(1),
  rules: rulesSchema,
  filesAre: filesAreSchema,
  status: statusSchema,
  headline: headlineSchema.nullable(),
  signature: z.string(),
  inputs: z.array(z.object({ file: z.string(), part: z.string().optional(), etag: z.string().optional() })),
  missing: z.array(z.string()).describe("Parts without predictions."),
  unmatched: z.array(z.string()).describe("Prediction files without a part."),
  readAs: z
    .array(readAsSchema.extend({ file: z.string(), side: z.enum(["gold", "predictions"]) }))
    .optional()
    .describe("How each file was read."),
  problems: z.array(problemSchema),
  dataset: z.string().optional(),
  run: z.string().optional(),
  submittedAt: z.string().optional(),
  submittedBy: z.string().optional(),
  tags: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});
export type ReportBase = z.infer<typeof reportBase>;

const noTaskFields = z.object({ task: z.null(), total: z.null(), parts: z.record(z.string(), z.never()) });
const REPORT_FIELDS = [...TASK_FIELDS, noTaskFields];

export type Report = ReportBase & z.infer<(typeof REPORT_FIELDS)[number]>;
export const reportSchema = z.union(REPORT_FIELDS.map(({ shape }) => reportBase.extend(shape))) as z.ZodType<Report>;

const differenceSchema = z.object({
  metric: z.string(),
  a: z.number(),
  b: z.number(),
  difference: z.number().describe("b − a"),
  gold: z.int().optional().describe("The number of gold entities or mentions that the score rests on."),
  interval: intervalSchema.optional(),
  p: z.number().describe("Two-sided: paired approximate randomisation or, over seeds, a test with Welch's t."),
});
export type Difference = z.infer<typeof differenceSchema>;

const namedDifferences = z.array(differenceSchema.extend({ name: z.string() }));
const oneSidedSchema = z.object({
  count: z.int(),
  examples: z.array(exampleSchema).describe("As the other run has them."),
});

export const comparisonSchema = differenceSchema.extend({
  task: taskSchema,
  rules: rulesSchema,
  filesAre: filesAreSchema,
  runs: z.object({ a: z.string(), b: z.string() }).describe("The names of the two runs, or of the two systems."),
  seeds: z
    .object({ a: z.array(z.string()), b: z.array(z.string()) })
    .optional()
    .describe("The runs of each system, where one has several. Scores are then means over them."),
  part: z.string().optional(),
  signature: z.string(),
  note: z.string().optional(),
  parts: namedDifferences,
  metrics: namedDifferences,
  classes: namedDifferences,
  slices: namedDifferences,
  kinds: namedDifferences.describe("NER: entities by length and by training data. Coreference: shapes and distances."),
  onlyA: oneSidedSchema.describe("Gold items that only run a has right."),
  onlyB: oneSidedSchema.describe("Gold items that only run b has right."),
});
export type Comparison = z.infer<typeof comparisonSchema>;
