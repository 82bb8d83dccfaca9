import type { Command } from "commander";
import { renderProblems } from "../../../shared/render/terminal.js";
import { checkBlind } from "../../../shared/service/contests/blind-input.js";
import type {
  Receipt,
  SubmissionList,
  SubmissionSummary,
  SubmissionView,
} from "../../../shared/service/contests/schema/submissions.js";
import { whyShut } from "../../../shared/service/contests/times.js";
import { gather, pack } from "../../client/pack.js";
import { sendFiles } from "../../client/send-files.js";
import { whenSettled } from "../../client/waiting.js";
import { leftLines, print, submissionLine } from "./lines.js";
import { findPhase, save, type Where } from "./place.js";

export async function fetchInput(options: Where & { output: string }, command: Command): Promise<void> {
  const { api, path, phase } = await findPhase(options, command, "current");
  await save(api, await api.send("GET", `${path}/input`), options.output);
  print([`Saved the input of the phase ${phase.name} as ${options.output}.`]);
}

/** The check is the server's own, done here, so it sends nothing and has no limit. */
export async function check(paths: string[], options: Where, command: Command): Promise<void> {
  const { api, path, phase } = await findPhase(options, command, "current");
  const predictions = await gather(api, paths);
  const input = new Uint8Array(await (await api.send("GET", `${path}/input`)).arrayBuffer());
  const { valid, parts, problems } = await checkBlind(input, predictions, phase);
  process.stderr.write(renderProblems(problems));
  print([valid ? `Valid${phase.tracks ? `, for ${parts.join(", ")}` : ""}. Nothing has been submitted.` : "Invalid."]);
  process.exitCode = valid ? 0 : 1;
}

export async function submit(
  paths: string[],
  options: Where & { description?: string; wait: boolean },
  command: Command,
): Promise<void> {
  const { api, path, phase } = await findPhase(options, command, "open");
  if (phase.state !== "open") api.stop(`the phase ${phase.name} ${whyShut(phase)}.`);
  const upload = await sendFiles(api, path, await pack(api, paths));
  const { id } = await api.json<Receipt>("POST", `${path}/submissions`, { upload, description: options.description });
  if (!options.wait) return print([id]);
  console.error(`Submitted ${id} in time. Waiting for the verdict; \`spantally contest submissions\` shows it too.`);
  const submission = await whenSettled<SubmissionView>(api, `${path}/submissions/${id}`);
  process.stderr.write(renderProblems(submission.problems));
  const { left } = await api.json<SubmissionList>("GET", `${path}/submissions`);
  print([submissionLine(submission), ...(left ? leftLines(left) : [])]);
  process.exitCode = submission.status === "accepted" ? 0 : 1;
}

async function act(verb: string, id: string, body: object, options: Where, command: Command): Promise<void> {
  const { api, path } = await findPhase(options, command, "current");
  print([
    submissionLine(
      await api.json<SubmissionSummary>("POST", `${path}/submissions/${encodeURIComponent(id)}/${verb}`, body),
    ),
  ]);
}

export const choose = (id: string, tracks: string[], options: Where, command: Command): Promise<void> =>
  act("choose", id, { parts: tracks.length > 0 ? tracks : undefined }, options, command);

export const withdraw = (id: string, options: Where & { reason?: string }, command: Command): Promise<void> =>
  act("withdraw", id, { reason: options.reason }, options, command);
