import type { Problem } from "../../text/problems.js";

/** What is quoted is the team's own text. */
const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const FLAG = /(?<![\w-])--[a-z]/;
const INSTEAD = "A submission cannot set options, so change the file itself.";

/** A problem as a team gets it. Only organisers set options, so the advice to give one is left out. */
export function withoutOptions({ fixes: _, ...problem }: Problem): Problem {
  const quotes = problem.message.match(QUOTED) ?? [];
  let count = 0;
  const masked = problem.message.replace(QUOTED, () => `"${count++}"`);
  if (!FLAG.test(masked)) return problem;
  const [cause, ...advice] = masked.split(/(?<=\.) (?=[A-Z])/);
  const kept = advice.flatMap((sentence) => {
    const choices = sentence.split(", or ");
    const first = choices.findIndex((choice) => FLAG.test(choice));
    return first < 0 ? sentence : first === 0 ? [] : `${choices.slice(0, first).join(", or ")}.`;
  });
  const message = [cause.replace(/ \(--[^)]*\)/g, ""), ...(kept.length > 0 ? kept : [INSTEAD])].join(" ");
  return { ...problem, message: message.replace(QUOTED, (mask) => quotes[Number(mask.slice(1, -1))]) };
}
