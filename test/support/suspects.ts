import { conll } from "./reports.js";

const towns = (lund, paris, tea) =>
  conll([
    "Ada/B-PER|wrote",
    `in|Lund/B-${lund}`,
    `Paris${paris}|fell`,
    "Rome/B-LOC|too",
    `some|tea${tea}`,
    "IBM/B-ORG",
  ]);

/** It takes Lund for an organisation, and lacks Paris. */
export const FLAWED = towns("ORG", "", "");
export const RIGHT = towns("LOC", "/B-LOC", "");
/** It has Paris, and takes tea for a person. */
export const HALF_RIGHT = towns("ORG", "/B-LOC", "/B-PER");

/** The word that a suspect is about. */
export function wordOf({ example: { tokens, gold, predicted } }) {
  const [[start]] = [...predicted, ...gold].find(({ aside }) => !aside).pieces;
  return tokens[start];
}

export const suspectOf = ({ items }, word) => items.find((suspect) => wordOf(suspect) === word);

/** Asks, and asks again after each round of jobs, for as long as the answer is `queued`. */
export async function workedOut(ask, runJobs) {
  for (let rounds = 0; rounds < 10; rounds++) {
    const answer = await ask();
    if (answer.status !== "queued") return answer;
    await runJobs();
  }
  throw new Error("It is still queued.");
}

/** The corrected files, by name. `objects` is the local store, whose links hold their keys. */
export async function correctedFiles(objects, { files }) {
  const keyOf = (url) =>
    JSON.parse(Buffer.from(new URL(url).searchParams.get("policy").split(".")[0], "base64url")).grant.key;
  return Object.fromEntries(
    await Promise.all(files.map(async ({ file, url }) => [file, String(await objects.get(keyOf(url)))])),
  );
}

/** A board of the corrections, as a leaderboard would have it `before` or `after`. */
export const placesOf = ({ items }, when) =>
  items.flatMap(({ name, [when]: place }) => (place ? [[place.rank, name, place.value]] : [])).sort();
