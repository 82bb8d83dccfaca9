import { evaluate } from "../../evaluation/evaluate.js";
import { metricValue } from "../../evaluation/metrics.js";
import { hasScores } from "../../evaluation/report.js";
import { systemsOf } from "../../evaluation/systems.js";
import { ObjectChanged } from "../../storage/objects.js";
import type { Storage } from "../../storage/storage.js";
import { runFolder } from "../layout.js";
import { inputFiles } from "../pipeline/contents.js";
import { predictionsOf } from "../pipeline/reopen.js";
import { defaultMetric } from "../queries/scope.js";
import { furthestRuns, groupOf } from "../queries/seeds.js";
import { scoresOf } from "../queries/stored-scores.js";
import { allRuns, currentOutcome, type DatasetRecord, type RunRecord, statusOf } from "../records.js";
import type { Entrant, Panel, Ranking } from "./panel.js";

/** Each system votes once, with the final runs of its seeds. The runs that answer every part are ranked. */
export async function runPanel(storage: Storage, record: DatasetRecord): Promise<Panel> {
  const { objects, table } = storage;
  const dataset = record.name;
  const runs = (await allRuns(table, dataset)).filter(({ listed }) => listed);
  const metric = defaultMetric(record, runs);
  const headlineOf = (run: RunRecord): number => currentOutcome(run, record)?.headline?.value ?? -1;
  const voting = runs.filter((run) => hasScores(statusOf(run, record))).sort((a, b) => headlineOf(b) - headlineOf(a));
  const ranked = voting.filter((run) => statusOf(run, record) === "scored");

  const systems = systemsOf(
    voting.map((run) => {
      const tagged = { ...run, tags: run.outcome?.tags };
      return { ...tagged, group: groupOf(tagged) };
    }),
  );

  function entrantOf({ name: run, outcome }: RunRecord): Entrant {
    const result = String(outcome?.result);
    return {
      result,
      async files() {
        const found = await predictionsOf(objects, { dataset, run }, result, String(outcome?.gold));
        if (!found) throw new ObjectChanged(runFolder({ dataset, run }));
        return found;
      },
    };
  }

  return {
    pending: runs.some((run) => statusOf(run, record) === "queued"),
    metric,
    voters: systems.map(({ name, runs: own }) => ({ name, ballots: furthestRuns(own).map(entrantOf) })),
    entrants: ranked.map(entrantOf),
    scorerFor: async (gold) => async (entrant) => {
      const predictions = await inputFiles(objects, await entrant.files());
      const { report } = await evaluate({ ...gold, predictions, skipInterval: true });
      const value = report.status === "scored" ? metricValue(report, { metric }) : undefined;
      return value === undefined ? [] : [{ value }];
    },
    async rankings(scores) {
      const values = scores
        ? ranked.flatMap((run) => scores[entrantOf(run).result].map(({ value }) => [run, value] as const))
        : (await scoresOf(storage, dataset, { record, runs: ranked }, { metric })).values;
      return [rankingOf([...values].map(([{ name }, value]) => ({ name, value })))];
    },
  };
}

function rankingOf(scored: { name: string; value: number }[]): Ranking {
  const values = scored.sort((a, b) => b.value - a.value).map(({ value }) => value);
  return { items: scored.map((item) => ({ ...item, rank: values.indexOf(item.value) + 1 })) };
}
