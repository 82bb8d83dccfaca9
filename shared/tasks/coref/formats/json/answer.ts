const ANSWER_START = /\[\s*\[\s*[[(]\s*\d+\s*,/;
const EMPTY_LIST = /\[\s*\]/;
/** A list of its own after the chains, as in `Singletons: [[4, 4]]`. */
const SINGLETONS = /^\W*singletons?(?: mentions)?[^[\]\w]*(\[[[\]()\d\s,]*\])/i;

export const holdsAnswer = (text: string): boolean => ANSWER_START.test(text);

/** A language model's answer: lists or Python's tuples, with any prose around them. It must give only one set of clusters. */
export function parseAnswer(whole: string): unknown {
  const answer = whole.split("</think>").at(-1) as string;
  // The model broke off while it was thinking, so any lists are drafts.
  if (answer.includes("<think>")) return undefined;
  const start = answer.search(ANSWER_START);
  if (start < 0) return /^[^[]*\[\s*\][^\]]*$/.test(answer) ? [] : undefined;
  const lists = /^[[\]()\d\s,]*\]/.exec(answer.slice(start))?.[0] ?? "";
  const after = answer.slice(start + lists.length);
  const [, singletons = "[]"] = SINGLETONS.exec(after) ?? [];
  const rest = (answer.slice(0, start) + after.replace(SINGLETONS, "")).replaceAll(lists, "");
  if (holdsAnswer(rest) || EMPTY_LIST.test(rest)) return undefined;
  try {
    const [chains, alone]: unknown[][] = [lists, singletons].map((text) =>
      JSON.parse(text.replaceAll("(", "[").replaceAll(")", "]")),
    );
    // A singleton is written as a mention, or as a chain of one.
    return [...chains, ...alone.map((one) => (Array.isArray(one) && Array.isArray(one[0]) ? one : [one]))];
  } catch {
    return undefined;
  }
}
