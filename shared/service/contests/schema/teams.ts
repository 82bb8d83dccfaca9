import * as z from "zod";
import { timeSchema } from "./definition.js";

const line = (most: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(most)
    .regex(/^[^\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]*$/u, "It cannot hold control characters");

const name = line(100).regex(/[^\p{Cf}\s]/u, "Give a name");
const reason = line(500).optional().describe("For the log.");
const key = z
  .string()
  .min(32)
  .max(200)
  .optional()
  .describe("A random secret, from which the token is made. A repeat with the same key gives the same token.");

export const registrationSchema = z.strictObject({
  name,
  affiliation: line(200).optional(),
  baseline: z.boolean().optional().describe("Shown on the boards without a rank. Only an admin can set it."),
  invite: z.string().optional().describe("The invitation's code, in place of an admin's token."),
  key,
});
export type Registration = z.infer<typeof registrationSchema>;

export const teamTokenSchema = z.object({
  id: z.string().describe("The team's, for paths."),
  name: z.string().describe("The team's."),
  member: z.string().describe("The id by which this token is revoked."),
  token: z.string().describe("Shown only this once."),
});
export type TeamToken = z.infer<typeof teamTokenSchema>;

export const memberRequestSchema = z.strictObject({ name, key });
export type MemberRequest = z.infer<typeof memberRequestSchema>;

export const teamChangeSchema = z.strictObject({
  affiliation: line(200).optional(),
  baseline: z.boolean().optional(),
  disqualified: z.boolean().optional().describe("The team leaves the boards, and cannot submit."),
  reason,
});
export type TeamChange = z.infer<typeof teamChangeSchema>;

export const grantRequestSchema = z.strictObject({
  extraTries: z.int().min(0).max(1000).optional().describe("Added to each limit, in place of any earlier grant."),
  closes: timeSchema.nullable().optional().describe("The team's own, later deadline; null ends it."),
  force: z.boolean().optional().describe("Extend although the results are published."),
  reason,
});
export type GrantRequest = z.infer<typeof grantRequestSchema>;

const grantSchema = z.object({ phase: z.string(), extraTries: z.int(), closes: z.string().optional() });
export type Grant = z.infer<typeof grantSchema>;

export const teamViewSchema = z.object({
  id: z.string(),
  name: z.string(),
  affiliation: z.string(),
  baseline: z.boolean(),
  disqualified: z.boolean(),
  members: z.array(z.object({ id: z.string(), name: z.string(), createdAt: z.string() })),
  grants: z.array(grantSchema),
});
export type TeamView = z.infer<typeof teamViewSchema>;

export const teamListSchema = z.object({ items: z.array(teamViewSchema) });
export type TeamList = z.infer<typeof teamListSchema>;
