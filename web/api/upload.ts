import { isTransient } from "../../shared/service/client/retry.js";
import { type SignedForm, sendStaged } from "../../shared/service/client/staged.js";
import type { Uploads } from "../../shared/service/schema.js";
import { ApiError, retrying, send } from "./client.js";
import { checkUnchanged, fileSize, type Picked, totalSize } from "./files.js";
import { token } from "./token.js";

/** Gives the reply's status, or 0 if there was none. `fetch` cannot report the progress of an upload. */
function postForm({ url, fields }: SignedForm, file: File, onSent: (share: number) => void): Promise<number> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append("file", file);
  return new Promise((done) => {
    const call = new XMLHttpRequest();
    call.upload.onprogress = ({ loaded, total }) => onSent(loaded / total);
    call.onloadend = () => done(call.status);
    call.open("POST", url);
    call.send(form);
  });
}

async function sendFile(signed: SignedForm, picked: Picked, onSent: (share: number) => void): Promise<void> {
  const status = await postForm(signed, picked.file, onSent);
  if (status >= 200 && status < 300) return;
  await checkUnchanged([picked]);
  const cause = status === 0 ? "the connection broke" : `the server answered with status ${status}`;
  throw new ApiError(status, `The upload of ${picked.name} failed: ${cause}.`, status === 0 || isTransient(status));
}

/**
 * Sends files to a place that nothing scores, and gives the id that completes the upload. `path` is that of a run, a
 * dataset or a contest's phase. `bearer` is a token to use in place of the user's.
 */
export async function stage(
  path: string,
  files: Picked[],
  progress: (share: number) => void,
  bearer = token.get(),
): Promise<string> {
  await checkUnchanged(files);
  progress(0);
  const post = async (route: string, body: object): Promise<Uploads> => {
    const signed = await send<Uploads>("POST", route, body, bearer);
    const tooLarge = files.find(({ file }) => file.size > signed.maxBytes);
    if (tooLarge) throw new Error(`${tooLarge.name} is over the limit of ${fileSize(signed.maxBytes)}. Compress it.`);
    return signed;
  };
  const total = totalSize(files) || 1;
  let sent = 0;
  return sendStaged({
    path,
    files,
    post,
    async send(form, picked, signAgain) {
      const onSent = (share: number): void => progress((sent + share * picked.file.size) / total);
      let tries = 0;
      await retrying(async () => sendFile(tries++ === 0 ? form : await signAgain(), picked, onSent));
      sent += picked.file.size;
    },
  });
}

/** Makes the files a run or a dataset's gold, in one step. `settings` are the other fields of `complete`. */
export async function upload(
  path: string,
  files: Picked[],
  settings: object,
  progress: (share: number) => void,
): Promise<void> {
  const bearer = token.get();
  await send("POST", `${path}/complete`, { upload: await stage(path, files, progress, bearer), ...settings }, bearer);
}
