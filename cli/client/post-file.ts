import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { checkPosted, UploadError } from "../../shared/service/client/staged.js";
import type { SignedUpload } from "../../shared/storage/objects.js";
import type { Packed } from "./pack.js";

/** Posts a signed form. It is written out here since S3 needs its length first, and fetch tells nothing of progress. */
export async function postFile(
  { url, fields }: SignedUpload,
  file: Packed,
  onProgress: (sent: number) => void,
): Promise<void> {
  const boundary = randomUUID();
  const opening = (names: string): string => `--${boundary}\r\nContent-Disposition: form-data; ${names}\r\n\r\n`;
  const values = Object.entries(fields).map(([name, value]) => `${opening(`name="${name}"`)}${value}\r\n`);
  const head = Buffer.from(values.join("") + opening('name="file"; filename="file"'));
  const tail = Buffer.from(`\r\n--${boundary}--\r\n`);

  async function* form(): AsyncGenerator<Uint8Array> {
    yield head;
    let sent = 0;
    for await (const chunk of file.open()) {
      sent += chunk.length;
      if (sent > file.size) break;
      yield chunk;
      onProgress(sent);
    }
    if (sent !== file.size) {
      const changed = new UploadError("the file changed while it was being sent.", false);
      // With this error, and not a broken connection's, for whoever waits for the reply.
      request.destroy(changed);
      throw changed;
    }
    yield tail;
  }

  const request = (url.startsWith("https:") ? https : http).request(url, {
    method: "POST",
    timeout: 60_000,
    headers: {
      "content-type": `multipart/form-data; boundary=${boundary}`,
      "content-length": head.length + file.size + tail.length,
    },
  });
  request.on("timeout", () => request.destroy(new Error("the connection stalled")));
  const accepted = once(request, "response").then(async ([response]) =>
    checkPosted(response.statusCode, await text(response)),
  );
  try {
    await Promise.all([pipeline(form(), request), accepted]);
  } catch (error) {
    request.destroy();
    // An error that names a path is the local file's. Any other is the connection's.
    throw error instanceof UploadError || "path" in (error as Error)
      ? error
      : new UploadError(`${(error as Error).message}.`, true);
  }
}
