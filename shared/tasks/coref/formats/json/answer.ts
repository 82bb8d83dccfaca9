const ANSWER_START = /\[\s*\[\s*[[(]\s*\d+\s*,/;
const EMPTY_LIST = /\[\s*\]/;

export const holdsAnswer = (text: string): boolean => ANSWER_START.test(text);

/** A language model's answer: lists or Python's tuples, with any prose around them. It must give only one set of clusters. */
export function parseAnswer(whole: string): unknown {
  const answer = whole.split("</think>").at(-1) as string;
  // The model broke off while it was thinking, so any lists are drafts.
  if (answer.includes("<think>")) return undefined;
  const start = answer.search(ANSWER_START);
  if (start < 0) return /^[^[]*\[\s*\][^\]]*$/.test(answer) ? [] : undefined;
  const lists = /^[[\]()\d\s,]*\]/.exec(answer.slice(start))?.[0] ?? "";
  const rest = answer.replaceAll(lists, "");
  if (holdsAnswer(rest) || EMPTY_LIST.test(rest)) return undefined;
  try {
    return JSON.parse(lists.replaceAll("(", "[").replaceAll(")", "]"));
  } catch {
    return undefined;
  }
}
