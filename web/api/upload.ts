import { checkPosted, type SignedForm, sendStaged, UploadError } from "../../shared/service/client/staged.js";
import type { Uploads } from "../../shared/service/schema.js";
import { send } from "./client.js";
import { checkUnchanged, fileSize, type Picked, totalSize } from "./files.js";
import { token } from "./token.js";

/** How an upload is followed and stopped. At a share of 1 it is over, and can no longer be cancelled. */
export type Transfer = { signal: AbortSignal; progress(share: number): void };

const ALMOST_DONE = 0.99;

/** Gives the ended call, whose status is 0 if no reply came. `fetch` cannot report the progress of an upload. */
function postForm({ url, fields }: SignedForm, file: File, { signal, progress }: Transfer): Promise<XMLHttpRequest> {
  signal.throwIfAborted();
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  form.append("file", file);
  return new Promise((done) => {
    const call = new XMLHttpRequest();
    signal.addEventListener("abort", () => call.abort());
    call.upload.onprogress = ({ loaded, total }) => progress(loaded / total);
    call.onloadend = () => done(call);
    call.open("POST", url);
    call.send(form);
  });
}

async function sendFile(signed: SignedForm, picked: Picked, transfer: Transfer): Promise<void> {
  const { status, responseText } = await postForm(signed, picked.file, transfer);
  if (status !== 0) return checkPosted(status, responseText);
  await checkUnchanged([picked]);
  throw new UploadError("the connection broke.", true);
}

/**
 * Sends files to a place that nothing scores, and gives the id that completes the upload. `path` is that of a run, a
 * dataset or a contest's phase. `bearer` is a token to use in place of the user's.
 */
export async function stage(
  path: string,
  files: Picked[],
  { signal, progress }: Transfer,
  bearer = token.get(),
): Promise<string> {
  progress(0);
  await checkUnchanged(files);
  const post = async (route: string, body: object): Promise<Uploads> => {
    const signed = await send<Uploads>("POST", route, body, bearer, signal);
    const tooLarge = files.find(({ file }) => file.size > signed.maxBytes);
    if (tooLarge) throw new Error(`${tooLarge.name} is over the limit of ${fileSize(signed.maxBytes)}. Compress it.`);
    return signed;
  };
  const total = totalSize(files) || 1;
  let sent = 0;
  const upload = await sendStaged({
    path,
    files,
    post,
    signal,
    async send(form, picked) {
      const { size } = picked.file;
      await sendFile(form, picked, {
        signal,
        progress: (share) => progress((ALMOST_DONE * (sent + share * size)) / total),
      });
      sent += size;
    },
  });
  progress(1);
  return upload;
}

/** Makes the files a run or a dataset's gold, in one step. `settings` are the other fields of `complete`. */
export async function upload(path: string, files: Picked[], settings: object, transfer: Transfer): Promise<void> {
  const bearer = token.get();
  await send("POST", `${path}/complete`, { upload: await stage(path, files, transfer, bearer), ...settings }, bearer);
}
