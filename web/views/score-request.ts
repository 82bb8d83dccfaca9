import { isFileOption } from "../../shared/evaluation/options.js";
import { extraPath, isSetting } from "../../shared/inputs/dataset-folder.js";
import { LIMITS, sizeText } from "../../shared/service/limits.js";
import { checkUnchanged, type Picked } from "../api/files.js";
import type { Dropped } from "../datasets/new-dataset.js";
import { goldFolder, optionText } from "../datasets/option-values.js";

const TOO_LARGE = `These files take more than ${sizeText(LIMITS.bodyBytes)} even compressed, which is too much to score at once. An admin can keep them as a dataset.`;

/** The server knows gzip by its first bytes, so the file keeps its name. */
async function compressed(file: File): Promise<Blob> {
  if (/\.(gz|zip)$/i.test(file.name)) return file;
  return new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

/** A request takes such an option only as a file, so a value that dataset.json spells out becomes one. */
function optionFile(option: string, value: unknown, folder: Picked[]): File {
  if (typeof value !== "string")
    return new File([Array.isArray(value) ? value.join("\n") : JSON.stringify(value)], option);
  const found = folder.find(({ name }) => name === extraPath(value));
  if (!found) throw new Error(`The option ${option} names ${extraPath(value)}, and the gold has no such file.`);
  return found.file;
}

/** The body of `POST /v1/score`. A gold folder scores here as it would as a dataset. */
export async function scoreRequest({ gold, predictions, options: entered }: Dropped): Promise<FormData> {
  const { files, options } = await goldFolder(gold, entered);
  const body = new FormData();
  let bytes = 0;
  const add = async (field: string, file: File, name = file.name): Promise<void> => {
    await checkUnchanged([{ name, file }]);
    const blob = await compressed(file);
    bytes += blob.size;
    if (bytes > LIMITS.bodyBytes) throw new Error(TOO_LARGE);
    body.append(field, blob, name);
  };
  for (const { name, file } of files) if (!isSetting(name)) await add("gold", file, name);
  if (!options.merged) for (const { name, file } of predictions) await add("predictions", file, name);
  for (const [option, value] of Object.entries(options)) {
    if (isFileOption(option) && typeof value !== "number") await add(option, optionFile(option, value, files));
    else body.append(option, optionText(value));
  }
  return body;
}
