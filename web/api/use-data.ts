import {
  focusManager,
  QueryClient,
  replaceEqualDeep,
  skipToken,
  useIsFetching,
  useQuery,
} from "@tanstack/preact-query";
import { get, hasStatus, isPassing } from "./client.js";
import { token } from "./token.js";

/** The first and the longest pause between two looks, in milliseconds. The pause grows while there is no news. */
const PAUSES = { pending: [400, 5000], settled: [2000, 30_000], failing: [500, 8000], public: [45_000, 300_000] };
const GROWTH = 1.3;
/** It keeps pages that failed together from coming back together. */
const JITTER = 0.75 + Math.random() / 4;

function pauseOf(pace: keyof typeof PAUSES, looks: number): number {
  const [first, longest] = PAUSES[pace];
  return Math.min(longest, first * GROWTH ** looks) * JITTER;
}

// Nothing is kept for a view that has closed, so no view opens on an old score, and no form on old values.
// The server may be on this machine, so it is asked even where the browser is offline.
const client = new QueryClient({
  defaultOptions: { queries: { gcTime: 0, networkMode: "always", refetchOnReconnect: true } },
});
client.mount();
// The library hears only of a change of tab, and not of a return from a terminal beside the window.
addEventListener("focus", () => focusManager.onFocus());

export type Data<Value> = { value?: Value; error?: Error };

export type DataSettings<Value> = {
  /** In place of one GET of the path. */
  load?: () => Promise<Value>;
  /** Whether the value is about to change, such as a queued run. */
  pending?: (value: Value) => boolean;
  /** For a reply that is dear to compute: it is asked for again only when this changes. */
  version?: string;
  /** For a route that is open to the public, whose low rate all its callers share. */
  shared?: boolean;
};

/** A value or a refusal, and how many looks in a row have given the same. */
type Answer<Value> = Data<Value> & { repeats: number };

/** A refusal is an answer too, which stays on show during the next look. Only a failure that may pass is thrown. */
async function answerOf<Value>(load: () => Promise<Value>, last?: Answer<Value>): Promise<Answer<Value>> {
  const repeats = (last?.repeats ?? -1) + 1;
  try {
    const value = replaceEqualDeep(last?.value, await load());
    return { value, repeats: value === last?.value ? repeats : 0 };
  } catch (error) {
    if (isPassing(error)) throw error;
    return { error: error as Error, repeats };
  }
}

/**
 * The reply to a GET, kept fresh for as long as the tab is in view. While the server fails, the last value stays and
 * the page keeps asking. Without a path, nothing is asked.
 */
export function useData<Value>(path: string | undefined, settings: DataSettings<Value> = {}): Data<Value> {
  const { load = () => get<Value>(path ?? ""), pending, version, shared } = settings;
  const bearer = token.use();
  const queryKey = [path, bearer, version] as const;
  const last = (): Answer<Value> | undefined => client.getQueryData(queryKey);
  const { data, failureReason } = useQuery(
    {
      queryKey,
      queryFn: path === undefined ? skipToken : () => answerOf(load, last()),
      select: ({ value, error }): Data<Value> => ({ value, error }),
      staleTime: version === undefined ? 0 : "static",
      placeholderData: (old, query) => (query?.queryKey[0] === path && query?.queryKey[1] === bearer ? old : undefined),
      // A throttled view that has a value gives way to those that have none.
      retry: (_, error) => !(hasStatus(error, 429) && last()),
      retryDelay: (failures) => pauseOf("failing", failures),
      refetchInterval: ({ state: { data: { value, repeats = 0 } = {} } }) => {
        if (value !== undefined && pending?.(value)) return pauseOf("pending", repeats);
        return (value === undefined || version === undefined) && pauseOf(shared ? "public" : "settled", repeats);
      },
    },
    client,
  );
  return { value: data?.value, error: data?.error ?? failureReason ?? undefined };
}

/** Has every view ask again, after the user has changed something. */
export function refresh(): void {
  void client.invalidateQueries();
}

/** Whether a value on show may be out of date, because the server does not answer. */
export function useOutOfDate(): boolean {
  const failing = useIsFetching(
    { predicate: ({ state }) => state.data !== undefined && state.fetchFailureCount > 0 },
    client,
  );
  return failing > 0;
}
