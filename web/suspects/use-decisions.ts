import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import type { Decision, SuspectList, SuspectView } from "../../shared/service/suspects/schema.js";
import { send } from "../api/client.js";
import { refresh } from "../api/use-data.js";
import { announce } from "../components/messages.js";
import type { Source } from "./source.js";

export type Decisions = {
  of(suspect: SuspectView): Decision;
  make(suspect: SuspectView, decision: Decision): void;
  /** Takes back the last decision that was made in this view, and gives its suspect. */
  undo(): SuspectView | undefined;
};

/** Decisions are sent one after another, so that an undo cannot overtake what it undoes. */
let sending: Promise<unknown> = Promise.resolve();

/** A decision shows at once, and gives way to the server's word in the first `list` after it was stored. */
export function useDecisions(source: Source, list: SuspectList | undefined): Decisions {
  const shown = useRef(new Map<string, { decision: Decision; isStored: boolean }>()).current;
  const made = useRef<{ suspect: SuspectView; before: Decision }[]>([]).current;
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    for (const [id, { isStored }] of shown) if (isStored) shown.delete(id);
    redraw();
  }, [list]);

  function store({ id, action }: SuspectView, decision: Decision): void {
    const entry = { decision, isStored: false };
    shown.set(id, entry);
    redraw();
    sending = sending.then(async () => {
      try {
        await send("PUT", source.pathOf(["suspects", id]), { decision });
        entry.isStored = true;
      } catch (error) {
        if (shown.get(id) === entry) shown.delete(id);
        announce("error", `The decision on “${action}” was not stored. ${(error as Error).message}`);
        redraw();
      }
      refresh();
    });
  }

  const of = ({ id, decision }: SuspectView): Decision => shown.get(id)?.decision ?? decision;
  return {
    of,
    make(suspect, decision) {
      made.push({ suspect, before: of(suspect) });
      store(suspect, decision);
    },
    undo() {
      const last = made.pop();
      if (last) store(last.suspect, last.before);
      return last?.suspect;
    },
  };
}
