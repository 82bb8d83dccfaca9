import type { Command } from "commander";
import type { Report } from "../../shared/evaluation/schema.js";
import { REPORT_FORMATS, renderProblems, renderReport, terminalText } from "../../shared/render/index.js";
import type { RunTarget } from "../../shared/service/layout.js";
import type { DatasetList } from "../../shared/service/schema.js";
import { listed } from "../../shared/text/problems.js";
import { type ApiClient, apiClient } from "../client/api-client.js";
import { gather, pack } from "../client/pack.js";
import { sendFiles } from "../client/send-files.js";
import { parseTags } from "../client/tags.js";
import { whenSettled } from "../client/waiting.js";
import { checkThresholds, type Threshold } from "../gates.js";

type SubmitOptions = {
  url: string;
  tag?: string[];
  add?: boolean;
  wait?: boolean;
  failUnder?: Threshold[];
  format: string;
};

export async function submit(
  target: RunTarget,
  paths: string[],
  options: SubmitOptions,
  command: Command,
): Promise<void> {
  const api = apiClient(options.url, command);
  const path = api.pathOf(target);
  const formats: readonly string[] = REPORT_FORMATS;
  if (!formats.includes(options.format)) api.stop(`there is no format ${options.format}. Give ${formats.join(", ")}.`);
  const tags = options.tag && parseTags(api, options.tag);

  // Tracks that are added stay files of their own, so that each can be replaced alone.
  const files = await (options.add ? gather : pack)(api, paths);
  await warnOfNoGold(api, target.dataset);
  const upload = await sendFiles(api, path, files);
  await api.json("POST", `${path}/complete`, { upload, tags, keep: options.add });
  const names = files.map(({ name }) => name).join(", ");
  console.error(terminalText(`Submitted ${names}. Its report: ${options.url.replace(/\/+$/, "")}${path}`));
  if (options.wait) await printReport(api, `${path}?upload=${upload}`, options);
}

/** A run may come before its gold, but far more often the name is mistyped. */
async function warnOfNoGold(api: ApiClient, dataset: string): Promise<void> {
  const { items } = await api.json<DatasetList>("GET", "/v1/datasets");
  const names = items
    .filter(({ status, partCount }) => status !== "waiting" || partCount > 0)
    .map((item) => item.dataset);
  if (names.includes(dataset)) return;
  const others = names.length === 0 ? "" : ` The datasets are ${listed(names)}.`;
  console.error(
    terminalText(`warning: the dataset ${dataset} does not exist yet, so the run will wait for its gold.${others}`),
  );
}

async function printReport(api: ApiClient, path: string, { format, failUnder }: SubmitOptions): Promise<void> {
  console.error("Waiting for the report.");
  const report = await whenSettled<Report>(api, path);
  const local = format === "text" || format === "json";
  process.stdout.write(local ? renderReport(report, format) : await api.text("GET", `${path}&format=${format}`));
  process.stderr.write(renderProblems(report.problems));
  process.exitCode = report.status === "scored" ? 0 : 1;
  checkThresholds(report, failUnder);
}
