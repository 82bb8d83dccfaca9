import { cpSync, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Corrected, changedOptions } from "../../shared/evaluation/audit/correct.js";
import type { Options } from "../../shared/evaluation/options.js";
import { extraPath, SETTINGS } from "../../shared/inputs/dataset-folder.js";
import { jsonText, terminalText } from "../../shared/render/index.js";
import { flagOf } from "../../shared/tasks/option.js";
import { readJsonObject } from "../local-inputs.js";

/** `gold` is the old path, which was read with the options `old`. A dataset's folder keeps its settings and extra files. */
export async function writeCorrected(
  { files, options }: Corrected,
  old: Options | undefined,
  gold: string,
  output: string,
): Promise<void> {
  const hasSettings = existsSync(join(gold, SETTINGS));
  const isFolder =
    hasSettings || files.length > 1 || (gold !== "-" && statSync(gold).isDirectory() && !files[0].isConverted);
  for (const { name, bytes } of files) {
    const path = isFolder ? join(output, name) : output;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes, { flag: "wx" });
  }
  const changed = changedOptions(old, options);
  if (hasSettings) {
    const settings = Object.entries({ ...(await readJsonObject(join(gold, SETTINGS))), ...changed });
    writeFileSync(join(output, SETTINGS), jsonText(Object.fromEntries(settings.filter(([, value]) => value !== null))));
    const [from, to] = [gold, output].map((folder) => join(folder, extraPath("")));
    if (existsSync(from)) cpSync(from, to, { recursive: true, dereference: true });
  }
  const advice = Object.entries(changed).map(([name, value]) =>
    value === null ? `without ${flagOf(name)}` : `with ${flagOf(name)} ${value}`,
  );
  const format = files.some(({ isConverted }) => isConverted) ? ", as JSON Lines" : "";
  console.error(
    terminalText(`Wrote ${output}${format}.${advice.length > 0 ? ` Score on it ${advice.join(" and ")}.` : ""}`),
  );
}
