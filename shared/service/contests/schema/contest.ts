import * as z from "zod";
import { filesAreSchema, problemSchema } from "../../../evaluation/schema.js";
import { definitionSchema, phaseFields } from "./definition.js";

const phaseViewSchema = z.object({
  ...phaseFields.shape,
  state: z.enum(["upcoming", "open", "closed"]).describe("For the caller, whose extension counts."),
  held: z
    .literal(true)
    .optional()
    .describe("It gives scores on gold that another phase contests, and is shut until that is closed and published."),
  opensAt: z.string().optional().describe("`opens` in UTC."),
  closesAt: z.string().optional().describe("`closes` in UTC, or the caller's extension. A baseline has none."),
  task: z.string().nullable().describe("Null until the dataset has been checked."),
  rules: z.string().optional(),
  filesAre: filesAreSchema,
  parts: z.array(z.string()),
  rankedBy: z.string().optional().describe("`metric`, or else the dataset's, once that has been checked."),
  problems: z.array(problemSchema).optional().describe("For staff: why the gold cannot serve this phase."),
  published: z.int().describe("The newest version of the official results, or 0."),
});
export type PhaseView = z.infer<typeof phaseViewSchema>;

export const contestViewSchema = z.object({
  contest: z.string(),
  title: z.string(),
  description: z.string(),
  public: z.boolean(),
  phases: z.array(phaseViewSchema),
  now: z.string().describe("The server's time."),
  you: z
    .object({ id: z.string(), name: z.string(), member: z.string(), baseline: z.boolean(), disqualified: z.boolean() })
    .optional()
    .describe("For a participant: its team."),
  definition: definitionSchema
    .optional()
    .describe("For an admin: what to change and PUT, with its revision and the invitation's code."),
});
export type ContestView = z.infer<typeof contestViewSchema>;

export const contestListSchema = z.object({ items: z.array(contestViewSchema), now: z.string() });
export type ContestList = z.infer<typeof contestListSchema>;

export const invitationSchema = z.object({ invite: z.string() });

const logEntrySchema = z.object({
  at: z.string(),
  by: z.string().describe("The name of the token."),
  action: z.enum([
    "define",
    "invite",
    "register",
    "change-team",
    "add-member",
    "remove-member",
    "extend",
    "grant-tries",
    "disqualify",
    "reinstate",
    "withdraw",
    "publish",
    "replace-gold",
  ]),
  participant: z.string().optional(),
  phase: z.string().optional(),
  detail: z.string(),
});
export type LogEntry = z.infer<typeof logEntrySchema>;

export const logSchema = z.object({ items: z.array(logEntrySchema).describe("Oldest first.") });
export type Log = z.infer<typeof logSchema>;

export const previewQuery = {
  as: z.string().optional().describe("For staff: the reply that `public`, or the team of this id, would get."),
};
