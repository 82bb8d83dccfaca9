import { decodeEvidence, type Evidence } from "../../evaluation/evidence.js";
import { pooledParts, type Scope } from "../../evaluation/metrics.js";
import { Resampler } from "../../evaluation/statistics.js";
import { sum } from "../../statistics/ratios.js";
import type { Storage } from "../../storage/storage.js";
import { taskOf } from "../../tasks/lookup.js";
import { SIGNIFICANCE } from "../../text/table.js";
import { memory } from "../memory.js";
import { EVIDENCE_PART, readResult } from "../pipeline/results.js";
import { type DatasetRecord, labelIn, type RunOutcome } from "../records.js";
import type { Leaderboard } from "../schema.js";
import { datasetWithRuns } from "./datasets.js";
import { goldDetails } from "./gold-details.js";
import { checkedScope } from "./scope.js";
import { isHeadline, scoresOf } from "./stored-scores.js";

type Entry = { run: string; value: number; outcome: RunOutcome };
type Test = Pick<Leaderboard["items"][number], "interval" | "p" | "tiedWithBest">;

const TESTED = 20;
/** With n units, the least p-value of the randomisation test is 2 in 2ⁿ. */
const FEWEST_SIGNIFICANT = 6;
/** Well inside the gateway's 30 seconds. */
const TESTING_MS = 15_000;

export async function leaderboard(
  storage: Storage,
  dataset: string,
  { limit, ...asked }: Scope & { limit: number },
): Promise<Leaderboard> {
  const deadline = Date.now() + TESTING_MS;
  const { record, runs } = await datasetWithRuns(storage, dataset);
  const scope = await checkedScope(storage, record, runs, asked);
  const { values, leftOut } = await scoresOf(storage, dataset, { record, runs }, scope);
  const time = ({ outcome }: Entry): number => Date.parse(outcome.submittedAt);
  const entries = [...values]
    .map(([{ name, outcome }, value]): Entry => ({ run: name, value, outcome: outcome as RunOutcome }))
    .sort((a, b) => b.value - a.value || time(a) - time(b))
    .slice(0, limit);

  const { canTest, caveat } = await testability(storage, entries.length > 0 ? record : undefined, scope);
  const top = canTest ? entries.slice(0, TESTED) : [];
  const tests = await testAgainstBest(storage, dataset, top, scope, deadline);
  const items: Leaderboard["items"] = [];
  for (const [index, { run, value, outcome }] of entries.entries()) {
    const rank = items[index - 1]?.value === value ? items[index - 1].rank : index + 1;
    const interval = isHeadline(outcome, scope) ? outcome.headline?.interval : undefined;
    const { submittedAt, submittedBy, tags } = outcome;
    items.push({ rank, run, value, interval, ...tests[index], submittedAt, submittedBy, tags });
  }
  return {
    metric: scope.metric ?? null,
    part: scope.part,
    items,
    leftOut,
    note: tests.length < top.length ? `Only ${tests.length} runs were tested so far. Ask again for more.` : caveat,
  };
}

async function testability(
  storage: Storage,
  record: DatasetRecord | undefined,
  { part }: Scope,
): Promise<{ canTest: boolean; caveat?: string }> {
  const parts = (await goldDetails(storage, record))?.parts;
  if (parts === undefined) return { canTest: true };
  const task = taskOf(labelIn(record?.outcome));
  const counted = new Set(
    part === undefined
      ? pooledParts(
          task,
          parts.map((known) => known.part),
        )
      : [part],
  );
  const units = sum(parts.filter((known) => counted.has(known.part)).map((known) => known.units));
  const [one, many] = task.nouns.unit;
  if (units === 1) return { canTest: false, caveat: `One ${one} cannot be tested.` };
  const caveat = `With only ${units} ${many}, no difference can be significant, however large.`;
  return units < FEWEST_SIGNIFICANT ? { canTest: true, caveat } : { canTest: true };
}

const rememberTest = memory<Test>();

/** Tests the runs in order, for as long as there is time. */
async function testAgainstBest(
  storage: Storage,
  dataset: string,
  top: Entry[],
  scope: Scope,
  deadline: number,
): Promise<Test[]> {
  async function evidenceOf({ run, outcome }: Entry): Promise<Evidence | undefined> {
    const bytes = await readResult(storage, { dataset, run }, String(outcome.result), EVIDENCE_PART);
    return bytes && decodeEvidence(bytes);
  }

  const resampler = new Resampler();
  const [first] = top;
  let best: Evidence | undefined;
  const tests: Test[] = [];
  for (const entry of top) {
    const test = await rememberTest(
      [first.outcome.result, entry.outcome.result, scope.metric, scope.part],
      async () => {
        if (Date.now() > deadline) return undefined;
        best ??= await evidenceOf(first);
        const own = entry === first ? best : await evidenceOf(entry);
        if (!best || !own) return undefined;
        const p = entry === first ? 1 : resampler.pValue(best, own, scope);
        const test = { p, tiedWithBest: p >= SIGNIFICANCE };
        return isHeadline(entry.outcome, scope) ? test : { ...test, interval: resampler.interval(own, scope) };
      },
    );
    if (!test) break;
    tests.push(test);
  }
  return tests;
}
