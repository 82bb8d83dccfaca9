import * as z from "zod";
import { instantOf } from "../times.js";

export const CONTEST_LIMITS = {
  phases: 20,
  tracks: 100,
  teams: 1000,
  members: 20,
  classes: 500,
  /** With 13 tracks of 6 tries, a team may need 78 submissions on the last day. */
  attemptsPerDay: 100,
  /** The API copies a submission within its 29 seconds. */
  submissionBytes: 500 * 2 ** 20,
  /** The files of an upload share this equally, since their sizes are not known when their forms are signed. */
  signedBytes: 2 * 2 ** 30,
  /** A team's submissions, which are kept for ever. */
  bytesPerDay: 5 * 2 ** 30,
};

/** The local server's own, and the only one that takes teams where no token is asked for. */
export const SAMPLE_CONTEST = "sample-contest";

export const NAME_RULE = "Give up to 64 letters, digits, dots, dashes and underscores, with a letter or digit first";
export const nameSchema = z.string().regex(/^[A-Za-z0-9][\w.-]{0,63}$/, NAME_RULE);

export const timeSchema = z
  .string()
  .refine(
    (text) => instantOf(text, "start") !== undefined,
    "Give a time with an offset or AoE, such as 2027-01-31T23:59:59+01:00 or 2027-01-31 AoE",
  )
  .describe("With an offset or AoE. A day alone, as in 2027-01-31 AoE, is included whole.");

const tries = z.int().min(1);

const limitsSchema = z.strictObject({
  total: tries.optional().describe("Valid submissions of a team; with tracks, for each track."),
  perDay: tries.optional().describe("The same for a day, from 00:00 UTC."),
  attemptsPerDay: tries
    .max(1000)
    .optional()
    .describe(`All of a team's submissions in a day, valid or not. ${CONTEST_LIMITS.attemptsPerDay} by default.`),
});

export const feedbackSchema = z.enum(["none", "headline", "scores", "full"]);
export type Feedback = z.infer<typeof feedbackSchema>;

export const phaseFields = z.strictObject({
  name: nameSchema,
  dataset: z.string().min(1),
  tracks: z.boolean().default(false).describe("Each part has its own limits, counted submission and board."),
  opens: timeSchema.optional(),
  closes: timeSchema.optional(),
  limits: limitsSchema.optional(),
  feedback: feedbackSchema.default("none").describe("What a team learns of its own submission."),
  leaderboard: z.enum(["published", "live"]).default("published"),
  counts: z.enum(["last", "best", "chosen"]).default("last"),
  metric: z.string().min(1).max(200).optional().describe("The dataset's headline by default."),
  classes: z
    .array(
      z
        .string()
        .trim()
        .min(1)
        .max(200)
        .regex(/^\P{Cc}*$/u, "It cannot hold control characters"),
    )
    .min(1)
    .max(CONTEST_LIMITS.classes)
    .optional()
    .describe("NER: the labels that a submission may have. The input lists them."),
});
export type Phase = z.infer<typeof phaseFields>;

/** These rules are checked even beside other faults, so that one reply names every wrong setting. */
const despiteOtherFaults = {
  when: ({ value }: { value: unknown }): boolean => typeof value === "object" && value !== null,
};

function closesAfterOpening({ opens, closes }: Phase): boolean {
  const [start, end] = [instantOf(String(opens), "start"), instantOf(String(closes), "end")];
  return start === undefined || end === undefined || start < end;
}

const phaseSchema = phaseFields
  .refine(({ leaderboard, feedback = "none" }) => leaderboard !== "live" || feedback !== "none", {
    ...despiteOtherFaults,
    path: ["leaderboard"],
    error: "A live board would show the scores that feedback none hides. Choose published, or more feedback",
  })
  .refine(closesAfterOpening, { ...despiteOtherFaults, path: ["closes"], error: "It must be later than opens" });

const hasDistinctNames = (phases: Phase[]): boolean =>
  !Array.isArray(phases) || new Set(phases.map((phase) => String(phase?.name).toLowerCase())).size === phases.length;

export const definitionSchema = z.strictObject({
  title: z.string().trim().min(1).max(200),
  description: z.string().max(20_000).default("").describe("Markdown, shown without raw HTML."),
  public: z.boolean().default(false).describe("The contest's page and boards need no token."),
  phases: z
    .array(phaseSchema)
    .min(1)
    .max(CONTEST_LIMITS.phases)
    .refine(hasDistinctNames, { ...despiteOtherFaults, error: "Two phases have the same name" }),
  invite: z
    .string()
    .trim()
    .min(8)
    .max(200)
    .nullable()
    .optional()
    .describe("The code with which anyone can register a team. Left out, it stays as it is; null ends it."),
  revision: z
    .string()
    .nullable()
    .optional()
    .describe("That of the definition which this one changes, or null for a new contest. 412 if there is another."),
});
export type DefinitionRequest = z.infer<typeof definitionSchema>;
export type Definition = Omit<DefinitionRequest, "invite" | "revision">;
/** A definition as it is typed, without the defaults. */
export type DefinitionInput = z.input<typeof definitionSchema>;
