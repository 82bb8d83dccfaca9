import { terminalText } from "../../../shared/render/terminal.js";
import type { ContestView, PhaseView } from "../../../shared/service/contests/schema/contest.js";
import type { Left, SubmissionSummary, Tries } from "../../../shared/service/contests/schema/submissions.js";
import { whyShut } from "../../../shared/service/contests/times.js";
import { placeText } from "../../../shared/text/problems.js";
import { percent } from "../../../shared/text/table.js";

/** Others wrote much of what is printed here, so none of it may move the terminal. */
export function print(lines: string[]): void {
  for (const line of lines) console.log(terminalText(line));
}

const localTime = (iso: string): string =>
  new Date(iso).toLocaleString("sv", { dateStyle: "short", timeStyle: "long" }).replace("\u2212", "-");

function phaseLines(phase: PhaseView): string[] {
  const { name, state, opensAt, closesAt, limits, tracks, parts, published } = phase;
  const tries = [limits?.total && `${limits.total} in all`, limits?.perDay && `${limits.perDay} a day`].filter(Boolean);
  return [
    "",
    `Phase ${name}: ${state}${published > 0 ? `, results published (version ${published})` : ""}`,
    ...(phase.held ? [`  It ${whyShut(phase)}.`] : []),
    ...(opensAt ? [`  opens     ${localTime(opensAt)}`] : []),
    ...(closesAt ? [`  closes    ${localTime(closesAt)}`] : []),
    ...(tracks ? [`  tracks    ${parts.join(", ")}`] : []),
    `  tries     ${tries.length > 0 ? `${tries.join(", ")}${tracks ? ", for each track" : ""}` : "no limit"}`,
    `  counts    the ${phase.counts} submission`,
    ...(phase.rankedBy ? [`  metric    ${phase.rankedBy}`] : []),
    ...(phase.classes ? [`  classes   ${phase.classes.join(", ")}`] : []),
    `  feedback  ${phase.feedback}`,
    `  board     ${phase.leaderboard === "live" ? "live" : "hidden until the results are published"}`,
    ...(phase.problems ?? []).map((problem) => `  error     ${placeText(problem)}: ${problem.message}`),
  ];
}

export const contestLines = ({ contest, title, description, you, phases }: ContestView): string[] => [
  `${title} (${contest})`,
  ...(description ? description.split(/\r?\n/) : []),
  ...(you ? [`Your team: ${you.name}${you.disqualified ? " (disqualified)" : ""}`] : []),
  ...phases.flatMap(phaseLines),
];

export function submissionLine(submission: SubmissionSummary): string {
  const { id, status, submittedAt, participant, headline, values, counts, countsFor, description, unscored } =
    submission;
  const byTrack = values && Object.entries(values).map(([track, value]) => `${track} ${percent(value)}`);
  const score = headline && `${headline.metric} ${byTrack?.join(", ") ?? percent(headline.value)}`;
  const counting = counts && (countsFor ? `counts for ${countsFor.join(", ")}` : "counts");
  const doubt = submission.doubts && "in doubt";
  return [id, localTime(submittedAt), participant, status, score, counting, description, unscored, doubt]
    .filter(Boolean)
    .join("  ");
}

const triesText = ({ total, today }: Tries): string =>
  [total !== null && `${total} in all`, today !== null && `${today} today`].filter(Boolean).join(", ");

export function leftLines(left: Left): string[] {
  if (triesText(left) === "") return [];
  const byTrack = Object.entries(left.parts ?? {}).map(([track, tries]) => `  ${track}: ${triesText(tries)}`);
  return [
    ...(byTrack.length > 0 ? ["Tries left:", ...byTrack] : [`Tries left: ${triesText(left)}.`]),
    ...(left.today === null ? [] : [`The day's tries come back at ${localTime(left.resetsAt)}.`]),
  ];
}
