import { type SignedForm, sendStaged, UploadError } from "../../shared/service/client/staged.js";
import { LIMITS, sizeText } from "../../shared/service/limits.js";
import type { Uploads } from "../../shared/service/schema.js";
import { sum } from "../../shared/statistics/ratios.js";
import type { ApiClient } from "./api-client.js";
import type { Packed } from "./pack.js";
import { postFile } from "./post-file.js";

/** Uploads files to the staging place of what `path` names, and gives the upload's id. */
export function sendFiles(api: ApiClient, path: string, files: Packed[]): Promise<string> {
  const large = files.find(({ size }) => size > LIMITS.fileBytes);
  if (large) {
    const limit = sizeText(LIMITS.fileBytes);
    api.stop(`${large.name} has ${sizeText(large.size)}, and the limit is ${limit}. Gzip it, or split the dataset.`);
  }
  const show = progress(sum(files.map(({ size }) => size)));
  let done = 0;

  async function send(form: SignedForm, file: Packed): Promise<void> {
    await postFile(form, file, (sent) => show(done + sent));
    done += file.size;
  }

  return sendStaged({ path, files, send, post: (to, body) => api.json<Uploads>("POST", to, body) }).catch((error) => {
    if (!(error instanceof UploadError)) throw error;
    return api.stop(error.message);
  });
}

/** One line that is written over on a terminal; elsewhere, a line for each quarter. */
function progress(size: number): (sent: number) => void {
  const { isTTY } = process.stderr;
  let shown = 0;
  return (sent) => {
    const percent = Math.floor((100 * sent) / size);
    if (sent < size && percent < shown + (isTTY ? 1 : 25)) return;
    shown = percent;
    process.stderr.write(`Uploading: ${percent}% of ${sizeText(size)}${isTTY && sent < size ? "\r" : "\n"}`);
  };
}
