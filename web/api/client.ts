import { isFault, isTurnedAway, withRetries } from "../../shared/service/client/retry.js";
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
    readonly faults: NonNullable<ErrorDocument["faults"]> = [],
  ) {
    super(message);
  }
}

export const isPassing = (error: unknown): error is ApiError => error instanceof ApiError && error.passing;
export const hasStatus = (error: unknown, ...statuses: number[]): error is ApiError =>
  error instanceof ApiError && statuses.includes(error.status);

/** Tries for about a minute, for as long as the failure may pass. */
export function retrying<Value>(
  attempt: () => Promise<Value>,
  worthRetry: (error: unknown) => boolean = isPassing,
): Promise<Value> {
  return withRetries(attempt, (outcome) => outcome.status === "rejected" && worthRetry(outcome.reason));
}

async function refusalOf(response: Response): Promise<ApiError> {
  const { status } = response;
  const { detail, problems, faults }: Partial<ErrorDocument> = await response.json().catch(() => ({}));
  const passing = isTurnedAway(response) || isFault(status);
  return new ApiError(status, detail ?? `The server answered with status ${status}.`, passing, problems, faults);
}

const noAnswer = (): never => {
  throw new ApiError(0, "The server did not answer. Check that it is running, and that you are online.", true);
};

/** One try. `path` is what follows `/v1`. */
export async function request(method: string, path: string, body?: object, bearer = token.get()): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(`v1${path}`, {
    method,
    headers: {
      ...(bearer && { authorization: `Bearer ${bearer}` }),
      ...(isJson && { "content-type": "application/json" }),
    },
    body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
  }).catch(noAnswer);
  if (!response.ok) throw await refusalOf(response);
  return response;
}

async function jsonOf<Reply>(...call: Parameters<typeof request>): Promise<Reply> {
  const text = await (await request(...call)).text().catch(noAnswer);
  return text && JSON.parse(text);
}

/** One try, for `useData`, which tries again by itself. */
export const get = <Reply>(path: string): Promise<Reply> => jsonOf("GET", path);

/** For a call that does no harm when it is made twice. */
export const send = <Reply>(method: string, path: string, body?: object, bearer = token.get()): Promise<Reply> =>
  retrying(() => jsonOf(method, path, body, bearer));

/** For a call that adds something each time. It is repeated only where it was turned away unread. */
export const create = <Reply>(path: string, body: object, bearer = token.get()): Promise<Reply> =>
  retrying(
    () => jsonOf<Reply>("POST", path, body, bearer),
    (error) => isPassing(error) && hasStatus(error, 409, 429),
  );
