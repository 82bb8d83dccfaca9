import { isRepeatable } from "../../functions/api/route-list.js";
import { fetchWithRetry, isFault, isTurnedAway } from "../../shared/service/client/retry.js";
import type { ErrorDocument } from "../../shared/service/schema.js";
import type { Problem } from "../../shared/text/problems.js";
import { token } from "./token.js";

/** The status is 0 when no reply came. A `passing` failure may be over at the next try. */
export class ApiError extends Error {
  override name = "ApiError";
  constructor(
    readonly status: number,
    message: string,
    readonly passing = false,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }
}

export const isPassing = (error: unknown): error is ApiError => error instanceof ApiError && error.passing;
export const hasStatus = (error: unknown, ...statuses: number[]): error is ApiError =>
  error instanceof ApiError && statuses.includes(error.status);

async function refusalOf(response: Response): Promise<ApiError> {
  const { status } = response;
  const { detail, problems }: Partial<ErrorDocument> = await response.json().catch(() => ({}));
  const passing = isTurnedAway(response) || isFault(status);
  return new ApiError(status, detail ?? `The server answered with status ${status}.`, passing, problems);
}

function noAnswer(error: Error): never {
  if (error.name === "AbortError") throw error;
  throw new ApiError(0, "The server did not answer. Check that it is running, and that you are online.", true);
}

/** `path` is what follows `/v1`. `bearer` is a token to use in place of the user's. */
type Call = [method: string, path: string, body?: object, bearer?: string | null, signal?: AbortSignal];

function initOf(...[method, , body, bearer = token.get(), signal]: Call): RequestInit {
  const isJson = body !== undefined && !(body instanceof FormData);
  return {
    method,
    signal,
    headers: {
      ...(bearer && { authorization: `Bearer ${bearer}` }),
      ...(isJson && { "content-type": "application/json" }),
    },
    body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
  };
}

export async function accepted(reply: Promise<Response>): Promise<Response> {
  const response = await reply.catch(noAnswer);
  if (!response.ok) throw await refusalOf(response);
  return response;
}

async function jsonIn<Reply>(response: Response): Promise<Reply> {
  const text = await response.text().catch(noAnswer);
  return text && JSON.parse(text);
}

/** Tries for about a minute. A call that is not safe to repeat is tried again only if it was turned away unread. */
export function request(...call: Call): Promise<Response> {
  const [method, path] = call;
  return accepted(fetchWithRetry(`v1${path}`, initOf(...call), { repeatable: isRepeatable(method, `/v1${path}`) }));
}

/** As `request`, for a reply in JSON. */
export const send = async <Reply>(...call: Call): Promise<Reply> => jsonIn(await request(...call));

/** One try, for `useData`, which tries again by itself. */
export const get = async <Reply>(path: string, bearer?: string | null): Promise<Reply> =>
  jsonIn(await accepted(fetch(`v1${path}`, initOf("GET", path, undefined, bearer))));
