// The page and the command share this file, so it uses nothing of Node's.
import type { Uploads } from "../schema.js";
import { isFault, withRetries } from "./retry.js";

export type SignedForm = Uploads["uploads"][number];

const LEAST_TRIES = 5;

/** The posting of one file has failed. The message says why, and a `passing` failure may be over at the next try. */
export class UploadError extends Error {
  override name = "UploadError";
  constructor(
    message: string,
    readonly passing: boolean,
  ) {
    super(message);
  }
}

/** Throws unless the bucket took the file. S3 gives its reason in XML, and the embedded server in a problem document. */
export function checkPosted(status: number, body: string): void {
  if (status >= 200 && status < 300) return;
  const reason = body
    .match(/<Message>(.*?)<\/Message>|"detail":"(.*)"/)
    ?.slice(1)
    .join("");
  // S3 answers a connection that was idle for 20 seconds with a 400.
  const stalled = status === 408 || body.includes("<Code>RequestTimeout</Code>");
  const message = `the server answered with status ${status}.${reason ? ` ${reason}` : ""}`;
  throw new UploadError(message, stalled || status === 429 || isFault(status));
}

export type StagedSending<File> = {
  /** Of the run, the dataset or the contest's phase: what comes before `/uploads`. */
  path: string;
  files: File[];
  /** Calls the API, and tries again by itself. */
  post: (path: string, body: object) => Promise<Uploads>;
  /** One try at posting a file with its form. */
  send: (form: SignedForm, file: File) => Promise<void>;
  signal?: AbortSignal;
};

/** Uploads files to the staging place, and gives the upload's id. A form lasts minutes, so each try gets a fresh one. */
export async function sendStaged<File extends { name: string }>(sending: StagedSending<File>): Promise<string> {
  const { path, files, post, send, signal } = sending;
  const { upload, uploads } = await post(`${path}/uploads`, { files: files.map(({ name }) => name) });
  const unused = uploads.slice(0, 1);
  const sign = async ({ name }: File): Promise<SignedForm> =>
    unused.pop() ?? (await post(`${path}/uploads`, { files: [name], upload })).uploads[0];
  for (const file of files) {
    const attempt = async (): Promise<void> => send(await sign(file), file);
    await withRetries(attempt, mayPass, { signal, leastTries: LEAST_TRIES }).catch((error) => {
      if (!(error instanceof UploadError)) throw error;
      throw new UploadError(`The upload of ${file.name} failed, and nothing was changed: ${error.message}`, false);
    });
  }
  return upload;
}

const mayPass = (outcome: PromiseSettledResult<void>): boolean =>
  outcome.status === "rejected" && outcome.reason instanceof UploadError && outcome.reason.passing;
