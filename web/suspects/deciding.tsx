import type { VNode } from "preact";
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import type { Decision, SuspectView } from "../../shared/service/suspects/schema.js";
import { listed, plural } from "../../shared/text/problems.js";
import { useRole } from "../caller.js";
import { Badge, Note } from "../components/blocks.js";
import { announce } from "../components/messages.js";
import { ExampleText } from "../report/examples.js";
import type { Source } from "./source.js";
import type { Decisions } from "./use-decisions.js";

export function SuspectText({ suspect, voter }: { suspect: SuspectView; voter: Source["voter"] }): VNode {
  const { example, action, votes, voters, runs } = suspect;
  // The gold's other spans stay.
  const predicted = [...example.predicted, ...example.gold.filter(({ aside }) => aside)];
  return (
    <ExampleText example={{ ...example, predicted }} title={action} predictor="Proposed">
      {votes > 0 ? `${votes} of ${plural(voters, voter)}: ${listed(runs)}` : "No longer among those listed"}
    </ExampleText>
  );
}

/** A key that is held, or meant for a field, a dialog or the browser, decides nothing. */
function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const { key, repeat, ctrlKey, metaKey, altKey, target } = event;
      const isElsewhere =
        ctrlKey || metaKey || altKey || (target as Element).closest("input, select, textarea, dialog");
      const action = repeat || isElsewhere ? undefined : actions[key.toLowerCase()];
      if (action) event.preventDefault();
      action?.();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

type DecidingProps = { source: Source; items: SuspectView[]; decisions: Decisions; onPastEnd: () => void };

/** One page of suspects. The keys act on the marked one, which is the first open one until the admin moves. */
export function Deciding({ source: { voter }, items, decisions, onPastEnd }: DecidingProps): VNode {
  const isAdmin = useRole("admin");
  // Not state: the next key may come before the next drawing.
  const chosen = useRef<string>(undefined);
  const [moves, countMove] = useReducer<number, void>((count) => count + 1, 0);
  const isOpen = (suspect: SuspectView): boolean => decisions.of(suspect) === "open";
  const marked = (): SuspectView => items.find(({ id }) => id === chosen.current) ?? items.find(isOpen) ?? items[0];
  const mark = (suspect?: SuspectView): void => {
    chosen.current = suspect?.id ?? chosen.current;
    countMove();
  };
  const step = (by: number): void => mark(items[items.indexOf(marked()) + by]);
  function decide(suspect: SuspectView, decision: Decision): void {
    decisions.make(suspect, decision);
    const next = decision === "open" ? suspect : items.slice(items.indexOf(suspect) + 1).find(isOpen);
    mark(next ?? items.find(isOpen) ?? suspect);
    if (!items.some(isOpen)) onPastEnd();
  }
  function undo(): void {
    const suspect = decisions.undo();
    if (suspect && !items.some(({ id }) => id === suspect.id)) announce("info", `Undone: ${suspect.action}`);
    mark(suspect);
  }
  const keys = {
    a: () => decide(marked(), "accepted"),
    d: () => decide(marked(), "dismissed"),
    u: undo,
    j: () => step(1),
    k: () => step(-1),
  };
  useKeys(isAdmin ? keys : {});

  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    if (moves > 0) list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [moves]);
  const button = (suspect: SuspectView, title: string, decision: Decision): VNode => (
    // The second half of a double click would land on the button that takes this one's place.
    <button type="button" onClick={({ detail }) => detail < 2 && decide(suspect, decision)}>
      {title}
    </button>
  );
  return (
    <>
      {isAdmin && (
        <div class="keys">
          <Note>
            <kbd>A</kbd> accepts the marked suspect, <kbd>D</kbd> dismisses it, and <kbd>U</kbd> undoes the last
            decision. <kbd>J</kbd> and <kbd>K</kbd> move down and up.
          </Note>
        </div>
      )}
      <ul ref={list} class="examples suspects">
        {items.map((suspect) => (
          <li key={suspect.id} aria-current={(isAdmin && suspect === marked()) || undefined}>
            <SuspectText suspect={suspect} voter={voter} />
            <p class="actions">
              {!isOpen(suspect) && <Badge status={decisions.of(suspect)} />}
              {!isOpen(suspect) && suspect.decidedBy && <small>by {suspect.decidedBy}</small>}
              {isAdmin &&
                (isOpen(suspect)
                  ? [button(suspect, "Accept", "accepted"), button(suspect, "Dismiss", "dismissed")]
                  : button(suspect, "Undo", "open"))}
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}
