import * as z from "zod";
import { exampleSchema, markSchema } from "../../statistics/schema.js";
import { problemSchema } from "../schema.js";

const orNull = z.string().nullable();
const place = {
  part: z.string(),
  where: z.string().describe("The sentence's id or number, or the document's name."),
  line: z.int().describe("The line in the gold file, or 0 for a document that is a file of its own."),
};

export const changeSchema = z
  .object({
    unit: z.int().describe("The sentence's or document's position in its part, from 0."),
    text: z.string().describe("A hash of its text."),
    remove: z.array(markSchema),
    add: z.array(markSchema),
    regroup: z.object({ mentions: z.array(markSchema), joins: markSchema.optional() }).optional(),
  })
  .describe("What accepting a suspect does to the gold. The pieces of its marks count bytes of the unit's text.");
export type Change = z.infer<typeof changeSchema>;

export const suspectSchema = z.object({
  id: z.string().describe("It stays the same with other runs, and after other corrections."),
  votes: z.int().describe("The voters of which a run has it."),
  voters: z.int().describe("The voters that answer its part."),
  runs: z.array(z.string()),
  action: z.string().describe("What accepting it does."),
  kind: z.string(),
  ...place,
  gold: orNull,
  predicted: orNull,
  goldText: orNull,
  predictedText: orNull,
  goldTokens: orNull,
  predictedTokens: orNull,
  linkedText: orNull,
  shape: z.string(),
  slices: z.string(),
  context: z.string(),
  goldLink: orNull,
  predictedLink: orNull,
  example: exampleSchema,
  change: changeSchema,
});
export type Suspect = z.infer<typeof suspectSchema>;

export const inconsistencySchema = z.object({
  text: z.string(),
  context: z.string().describe("The text, with the token on each side of it."),
  count: z.int(),
  ways: z
    .array(z.object({ label: z.string(), count: z.int(), places: z.array(z.object(place)) }))
    .describe("The commonest first, each with its first few places."),
});
export type Inconsistency = z.infer<typeof inconsistencySchema>;

export const seenUnitSchema = z.object({ ...place, text: z.string(), trainFile: z.string(), trainLine: z.int() });
export type SeenUnit = z.infer<typeof seenUnitSchema>;

export const auditSchema = z.object({
  status: z.enum(["audited", "invalid"]),
  task: z.string().nullable(),
  rules: z.string().optional(),
  signature: z.string(),
  problems: z.array(problemSchema),
  parts: z.array(z.string()),
  runs: z.array(z.object({ name: z.string(), voter: z.string(), missing: z.array(z.string()) })),
  voters: z.int(),
  total: z.int().describe("The suspects that have the least number of votes that was asked for."),
  byVotes: z.array(z.object({ votes: z.int(), count: z.int() })).describe("Of all suspects."),
  suspects: z.array(suspectSchema).describe("The most votes first, up to the limit."),
  inconsistencies: z.object({ total: z.int(), rows: z.array(inconsistencySchema) }),
  inTraining: z
    .object({ total: z.int(), units: z.int().describe("All of the gold's."), rows: z.array(seenUnitSchema) })
    .optional(),
});
export type Audit = z.infer<typeof auditSchema>;
