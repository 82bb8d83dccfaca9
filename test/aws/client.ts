import { zipSync } from "fflate";
import { expect } from "vitest";
import { runCommand } from "../support/command.js";

export function form(fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  return body;
}

/** Posts a file with a form that the API has signed. */
export const postFile = ({ url, fields }, text, headers = {}) =>
  fetch(url, { method: "POST", body: form({ ...fields, file: new Blob([text]) }), headers });

/** A user of a deployed stack. `endpoint` is where the operator's own calls to AWS go. */
export function clientOf({ stack, gateway }, endpoint) {
  const env = { AWS_ENDPOINT_URL: endpoint, SPANTALLY_URL: gateway.url, SPANTALLY_TOKEN: "" };

  async function spantally(...args) {
    const { code, stdout, stderr } = await runCommand("spantally", args, { env });
    expect(code, stderr).toBe(0);
    return stdout;
  }

  /** Makes the first token as docs/deploy.md says, and uses it from then on. */
  async function signIn() {
    const flags = ["--table", stack.outputs.TableName, "--name", "me", "--role", "admin"];
    env.SPANTALLY_TOKEN = (await spantally("token", "create", ...flags)).trim();
  }

  const send = (method, path, body = undefined, token = env.SPANTALLY_TOKEN) =>
    fetch(gateway.url + path, {
      method,
      headers: {
        authorization: `Bearer ${token}`,
        ...(body?.constructor === Object && { "content-type": "application/json" }),
      },
      body: body?.constructor === Object ? JSON.stringify(body) : body,
    });

  /** As `send`, for a request that must succeed. */
  async function call(...request) {
    const reply = await send(...request);
    const text = await reply.text();
    expect(reply.ok, `${request[1]}: ${reply.status} ${text}`).toBe(true);
    return reply.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
  }

  /** Uploads texts, by name, to the staging place of a run, a dataset or a phase. */
  async function stage(path, texts, token = undefined) {
    const { upload, uploads } = await call("POST", `${path}/uploads`, { files: Object.keys(texts) }, token);
    for (const [at, text] of Object.values(texts).entries())
      expect((await postFile(uploads[at], text)).status).toBe(204);
    return upload;
  }

  return { env, spantally, signIn, send, call, stage };
}

/** Parts with so many classes that their report is too large for Lambda's reply. */
export async function dropWideRun(bucket) {
  const classes = Array.from({ length: 500 }, (_, index) => `w B-${"Class".repeat(20)}${index}\n`).join("");
  const zip = zipSync(Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`${at}.conll`, Buffer.from(classes)])));
  for (const key of ["gold/wide/all.zip", "runs/wide/all.zip"]) await bucket.put(key, zip);
}
