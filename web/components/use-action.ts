import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Transfer } from "../api/upload.js";
import { refresh } from "../api/use-data.js";
import { announce } from "./messages.js";
import { noteUpload } from "./uploads.js";

/** What a piece of work may do: upload, and ask whether the user is still looking. */
export type Work = Transfer & { inView(): boolean };

type Running = { stopper: AbortController; share?: number };

type Action = {
  /** Does nothing while other work is under way. */
  start(work: (tools: Work) => Promise<unknown>): void;
  /** Stops the work that is under way, without a word: the user has moved on from it. */
  discard(): void;
  /** Set while there is work under way. */
  stopper?: AbortController;
  error?: Error;
};

/** Runs one piece of work at a time. If it fails after the user has left the view, the message follows them. */
export function useAction(name: string): Action {
  const [state, setState] = useState<Pick<Action, "stopper" | "error">>({});
  const live = useRef<{ running?: Running; inView: boolean }>({ inView: true }).current;
  const note = ({ stopper, share }: Running): void =>
    noteUpload(stopper, share === undefined ? undefined : { name, share, inView: live.inView });
  useLayoutEffect(
    () => () => {
      live.inView = false;
      if (live.running) note(live.running);
    },
    [],
  );

  async function start(work: (tools: Work) => Promise<unknown>): Promise<void> {
    if (live.running) return;
    const running: Running = { stopper: new AbortController() };
    const { signal } = running.stopper;
    live.running = running;
    setState({ stopper: running.stopper });
    const progress = (share: number): void => note(Object.assign(running, { share }));
    const [outcome] = await Promise.allSettled([work({ signal, progress, inView: () => live.inView })]);
    noteUpload(running.stopper);
    if (live.running !== running) return;
    live.running = undefined;
    const error: Error | undefined = outcome.status === "rejected" ? outcome.reason : undefined;
    const isCancelled = error !== undefined && error === signal.reason;
    setState({ error: isCancelled ? undefined : error });
    if (isCancelled) announce("info", `“${name}” was cancelled, and nothing was changed.`);
    else if (error && !live.inView) announce("error", `“${name}” failed. ${error.message}`);
    refresh();
  }

  function discard(): void {
    live.running?.stopper.abort();
    live.running = undefined;
    setState({});
  }

  return { ...state, start, discard };
}
