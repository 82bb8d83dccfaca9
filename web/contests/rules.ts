import { metricTitle } from "../../shared/evaluation/metrics.js";
import type { PhaseView } from "../../shared/service/contests/schema/contest.js";
import type { Phase } from "../../shared/service/contests/schema/definition.js";
import { plural } from "../../shared/text/problems.js";

/** Each setting's values in words, for the organiser's form and the participant's overview alike. */
export const WORDS: { [Setting in "feedback" | "leaderboard" | "counts"]: Record<Phase[Setting], string> } = {
  feedback: {
    none: "Only whether it is valid",
    headline: "Its score",
    scores: "Its tables of scores",
    full: "Its full report, with examples",
  },
  leaderboard: { published: "Hidden until published", live: "Live" },
  counts: { last: "The last valid one", best: "The best one", chosen: "The chosen one, or else the last" },
};

export const LABELS = {
  feedback: "A submission shows",
  leaderboard: "Leaderboard",
  counts: "The submission that counts",
};

function triesText({ limits: { total, perDay } = {}, tracks }: Phase): string {
  const limits = [
    total && `${plural(total, "valid submission")} in all`,
    perDay && `${perDay} a day, from 00:00 UTC`,
  ].filter(Boolean);
  return limits.length === 0 ? "No limit" : `${limits.join(", and ")}${tracks ? ", for each track" : ""}`;
}

export function rulesOf(phase: PhaseView): [label: string, text: string][] {
  const { parts, tracks, classes, rankedBy } = phase;
  const rules: [string, string | false | undefined][] = [
    ["Tracks", tracks && `${parts.join(", ")}. Enter any of them.`],
    ["Parts", !tracks && parts.length > 1 && `A submission answers all ${parts.length}`],
    ["Classes", classes?.join(", ")],
    ["Tries", triesText(phase)],
    [LABELS.feedback, WORDS.feedback[phase.feedback]],
    [LABELS.counts, WORDS.counts[phase.counts]],
    ["Ranked by", rankedBy && metricTitle(rankedBy)],
    [LABELS.leaderboard, WORDS.leaderboard[phase.leaderboard]],
  ];
  return rules.flatMap(([label, text]) => (text ? [[label, text]] : []));
}
