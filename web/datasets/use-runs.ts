import type { Dataset, RunList, RunSummary } from "../../shared/service/schema.js";
import { get } from "../api/client.js";
import { type Data, useData } from "../api/use-data.js";
import { datasetPath, type Query } from "../route.js";

export type TabProps = { dataset: Dataset; query: Query };

async function allRuns(dataset: string, scope: Query): Promise<RunSummary[]> {
  const runs: RunSummary[] = [];
  let cursor: string | undefined;
  do {
    const page = await get<RunList>(datasetPath(dataset, ["runs"], { ...scope, limit: "500", cursor }));
    runs.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return runs;
}

/** All of a dataset's runs, newest first, each with the value of the link's metric and part. */
export function useRuns({ dataset }: Dataset, { metric, part }: Query = {}): Data<RunSummary[]> {
  return useData(datasetPath(dataset, ["runs"], { metric, part }), {
    load: () => allRuns(dataset, { metric, part }),
    pending: (runs) => runs.some(({ status }) => status === "queued"),
  });
}
