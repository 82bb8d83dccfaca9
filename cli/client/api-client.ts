import type { Command } from "commander";
import { isRepeatable } from "../../functions/api/route-list.js";
import { terminalText } from "../../shared/render/terminal.js";
import { fetchWithRetry } from "../../shared/service/client/retry.js";
import { nameFault, type Target } from "../../shared/service/layout.js";
import type { ErrorDocument } from "../../shared/service/schema.js";

type Request = [method: string, path: string, body?: object];

export type ApiClient = {
  /** A reply that is no refusal. */
  send(...request: Request): Promise<Response>;
  text(...request: Request): Promise<string>;
  json<T>(...request: Request): Promise<T>;
  /** As `json`, but a refusal of invalid input (422) is given back, with its problems. */
  jsonOrInvalid<T>(...request: Request): Promise<{ value: T } | { invalid: ErrorDocument }>;
  /** The path of a dataset or a run. */
  pathOf(target: Target): string;
  /** Ends the command with this message. */
  stop(message: string): never;
};

/** A server that has never answered is more likely absent than restarting. */
const FIRST_CONTACT_MS = 2000;

/** Calls the API with the token in SPANTALLY_TOKEN. A call that is refused ends the command with the reason. */
export function apiClient(
  url: string,
  command: Pick<Command, "error">,
  given = process.env.SPANTALLY_TOKEN,
): ApiClient {
  const stop = (message: string): never => command.error(`error: ${terminalText(message)}`);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) stop(`${url} is no URL. Give one such as https://example.org.`);
  const token = given?.trim();
  if (token && /[^ -~]/.test(token)) stop("SPANTALLY_TOKEN holds a character that no token has. Copy it again.");
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  let hasAnswered = false;

  async function call(...[method, path, body]: Request): Promise<Response> {
    let retries = 0;
    const reply = await fetchWithRetry(
      url.replace(/\/+$/, "") + path,
      { method, headers, body: JSON.stringify(body) },
      {
        repeatable: isRepeatable(method, path),
        unreachableMs: hasAnswered ? undefined : FIRST_CONTACT_MS,
        onRetry: () => ++retries === 5 && console.error("The server is busy or away. Trying for up to a minute."),
      },
    ).catch((error: Error) => {
      const { message } = (error.cause ?? error) as Error;
      return stop(`${url} does not answer (${message}). Start \`spantally serve\`, or give --url.`);
    });
    hasAnswered = true;
    return reply;
  }

  const accepted = async (reply: Response): Promise<Response> => (reply.ok ? reply : stop(await explain(url, reply)));
  const send = async (...request: Request): Promise<Response> => accepted(await call(...request));
  const text = async (...request: Request): Promise<string> => (await send(...request)).text();

  async function parsed<T>(reply: Response): Promise<T> {
    const body = await reply.text();
    try {
      return JSON.parse(body || "null");
    } catch {
      return stop(`${url} does not answer as spantally does. Check --url.`);
    }
  }

  return {
    send,
    text,
    stop,
    json: async (...request) => parsed(await send(...request)),
    async jsonOrInvalid(...request) {
      const reply = await call(...request);
      return reply.status === 422 ? { invalid: await parsed(reply) } : { value: await parsed(await accepted(reply)) };
    },
    pathOf({ dataset, run }) {
      const fault = nameFault("dataset", dataset) ?? (run === undefined ? undefined : nameFault("run", run));
      if (fault) stop(fault);
      return `/v1/datasets/${encodeURIComponent(dataset)}${run === undefined ? "" : `/runs/${encodeURIComponent(run)}`}`;
    },
  };
}

async function explain(url: string, reply: Response): Promise<string> {
  const { detail }: Partial<ErrorDocument> = (await reply.json().catch(() => undefined)) ?? {};
  if (reply.status === 401) return `${url} needs a valid token. Put yours in SPANTALLY_TOKEN.`;
  return detail ?? `${url} answers ${reply.status} ${reply.statusText}.`;
}
