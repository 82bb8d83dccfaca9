// The page and the command share this file, so it uses nothing of Node's.

export type Retrying = {
  signal?: AbortSignal | null;
  /** Hears of each try that is about to be repeated. */
  onRetry?: (pauseMs: number) => void;
  /** So many tries are made even if they take longer than the minute, as those of a large upload may. */
  leastTries?: number;
};

const PATIENCE_MS = 60_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 8000;

/** A fault of the server, which the next try may not meet. A full disk (507) does not pass by itself. */
export const isFault = (status: number): boolean => status >= 500 && status !== 507;

/** Whether a call was turned away with nothing done, by the gateway's throttle or by another change, and may come again. */
export function isTurnedAway({ status, headers }: Response): boolean {
  // The service's own 429 says that a contest's team has no try left, which waiting does not mend.
  const isThrottled = status === 429 && !headers.get("content-type")?.includes("problem+json");
  return isThrottled || (status === 409 && headers.has("retry-after"));
}

/**
 * Repeats `attempt` while `shouldRetry` says so of its result or its error, for about a minute, and then ends as the
 * last try did. The pauses are random, so that clients that were refused together do not return together.
 */
export async function withRetries<T>(
  attempt: () => Promise<T>,
  shouldRetry: (outcome: PromiseSettledResult<T>, waitedMs: number) => boolean,
  { signal, onRetry, leastTries = 1 }: Retrying = {},
): Promise<T> {
  let firstEnded: number | undefined;
  for (let tries = 1; ; tries++) {
    const [outcome] = await Promise.allSettled([attempt()]);
    signal?.throwIfAborted();
    firstEnded ??= Date.now();
    const waited = Date.now() - firstEnded;
    if ((waited >= PATIENCE_MS && tries >= leastTries) || !shouldRetry(outcome, waited)) {
      if (outcome.status === "rejected") throw outcome.reason;
      return outcome.value;
    }
    const longest = Math.min(FIRST_PAUSE_MS * 2 ** (tries - 1), LONGEST_PAUSE_MS);
    const pause = (longest * (1 + Math.random())) / 2;
    onRetry?.(pause);
    await sleep(pause, signal);
  }
}

function sleep(ms: number, signal?: AbortSignal | null): Promise<void> {
  return new Promise((resume, stop) => {
    const abort = (): void => stop(signal?.reason);
    signal?.addEventListener("abort", abort, { once: true });
    setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resume();
    }, ms);
  });
}

export type Fetching = Retrying & {
  /** A call that is not, such as the making of a token, is tried again only if it was turned away. */
  repeatable?: boolean;
  /** How long to keep trying while there is no reply at all. */
  unreachableMs?: number;
};

export async function fetchWithRetry(
  url: string,
  init: RequestInit = {},
  { repeatable = true, unreachableMs = PATIENCE_MS, ...retrying }: Fetching = {},
): Promise<Response> {
  let mayHaveActed = false;
  const shouldRetry = (outcome: PromiseSettledResult<Response>, waitedMs: number): boolean => {
    if (outcome.status === "fulfilled" && !isFault(outcome.value.status)) return isTurnedAway(outcome.value);
    mayHaveActed = true;
    return repeatable && (outcome.status === "fulfilled" || waitedMs < unreachableMs);
  };
  const reply = await withRetries(() => fetch(url, init), shouldRetry, { signal: init.signal, ...retrying });
  // The thing is gone because an earlier try deleted it, and only that try's reply was lost.
  const isDeleted = init.method === "DELETE" && reply.status === 404 && mayHaveActed;
  return isDeleted ? new Response(null, { status: 204 }) : reply;
}
