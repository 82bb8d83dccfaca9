import { buffer } from "node:stream/consumers";
import type { BlindGold, Reading } from "../../evaluation/blind.js";
import { evaluate } from "../../evaluation/evaluate.js";
import { pathOf } from "../../evaluation/metrics.js";
import { FILE_OPTIONS } from "../../evaluation/options.js";
import type { Inputs } from "../../evaluation/plan.js";
import type { Report } from "../../evaluation/schema.js";
import { EXTRA, extraPath, SETTINGS } from "../../inputs/dataset-folder.js";
import { zipped } from "../../inputs/zip-writer.js";
import { taskOf } from "../../tasks/lookup.js";
import { type InputFile, memoryFile } from "../../text/input-file.js";
import { listed, type Problem, quote } from "../../text/problems.js";
import { errorIn } from "../pipeline/files.js";
import { datasetInputs, filesOfZip } from "./dataset-files.js";
import type { Phase } from "./schema/definition.js";
import type { BlindCheck } from "./schema/submissions.js";
import { withoutOptions } from "./team-advice.js";

/** How problems name the blind files. */
const INPUT = "input/";
const CLASSES = `${EXTRA}phase-classes.txt`;

/** What participants download: the blind files and, if predictions are read under any options, those too. */
export function packInput({ files, options }: BlindGold, ofGold: InputFile[]): Promise<Buffer> {
  const paths = FILE_OPTIONS.map((option) => options[option]).flatMap((name) =>
    typeof name === "string" ? extraPath(name) : [],
  );
  const settings = Object.keys(options).length > 0 ? [memoryFile(SETTINGS, JSON.stringify(options, null, 2))] : [];
  return buffer(zipped([...files, ...settings, ...ofGold.filter(({ name }) => paths.includes(name))]));
}

export const openInput = async (input: Uint8Array): Promise<Inputs> =>
  datasetInputs(await filesOfZip(memoryFile("input.zip", input)));

/** An input with a phase's list of classes in it. */
export async function withClasses(input: Uint8Array, classes: string[]): Promise<Buffer> {
  const files = await filesOfZip(memoryFile("input.zip", input));
  return buffer(zipped([...files, memoryFile(CLASSES, `${classes.join("\n")}\n`)]));
}

/**
 * Checks predictions against the zip that participants get, and nothing else. So what it finds cannot depend on the
 * gold's labels, and the command finds the same at home.
 */
export async function checkBlind(
  input: Uint8Array,
  predictions: readonly InputFile[],
  { tracks, classes, metric }: Pick<Phase, "tracks" | "classes" | "metric">,
  limits: Pick<Inputs, "maxBytes" | "room"> = {},
): Promise<BlindCheck & { reading: Reading }> {
  const inputs = await openInput(input);
  const gold = inputs.gold.map((file) => ({ ...file, name: INPUT + file.name }));
  const { report } = await evaluate({ ...inputs, ...limits, gold, predictions, allowBlind: true, skipInterval: true });
  const problems = [
    ...(report.status === "partial" && !tracks ? [missingParts(report)] : []),
    ...(classes ? unknownClasses(report, classes) : []),
    ...unrankable(report, metric),
    // A team can do nothing about a warning on the input.
    ...report.problems
      .filter(({ severity, file }) => severity === "error" || !gold.some(({ name }) => name === file))
      .map(withoutOptions),
  ];
  return {
    valid: report.status !== "invalid" && problems.every(({ severity }) => severity !== "error"),
    parts: Object.keys(report.parts).sort(),
    problems,
    reading: { options: inputs.options ?? {}, readAs: report.readAs ?? [] },
  };
}

const missingParts = ({ missing }: Report): Problem =>
  errorIn(
    "predictions",
    "missing-parts",
    `there are none for ${listed(missing)}. A submission must answer every part.`,
  );

/** Such a submission would take a try, and get no score. */
function unrankable(report: Report, metric: string | undefined): Problem[] {
  return Object.entries(report.parts).flatMap(([part, scores]) => {
    const task = taskOf(report);
    const lacking = task.predictionsLack?.(pathOf(task, metric), scores);
    const message = `the spans need ${lacking} for the phase's metric, and some have none. Give each span its own.`;
    return lacking === undefined ? [] : [errorIn(fileOf(report, part), "unrankable", message)];
  });
}

const fileOf = ({ inputs }: Report, part: string): string =>
  inputs.find((input) => input.part === part)?.file ?? "predictions";

/** The input has no labels, so the report's classes are those of the predictions. */
function unknownClasses(report: Report, classes: string[]): Problem[] {
  return Object.entries(report.parts).flatMap(([part, scores]) => {
    const labels = taskOf(report)
      .breakdowns([scores])
      .classes.map(([label]) => label);
    const unknown = labels.filter((label) => !classes.includes(label)).map(quote);
    if (unknown.length === 0) return [];
    const message = `the phase has no class ${listed(unknown)}. Write each label as the input's ${CLASSES} has it.`;
    return [errorIn(fileOf(report, part), "unknown-class", message)];
  });
}
