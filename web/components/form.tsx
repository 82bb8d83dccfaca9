import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { ApiError } from "../api/client.js";
import { type Children, Notice, prose } from "./blocks.js";
import { announce } from "./messages.js";
import { ProblemList, useWording } from "./problems.js";
import { UploadBar } from "./uploads.js";
import { useAction, type Work } from "./use-action.js";

export type { Work };

function Failure({ error }: { error: Error }): VNode {
  return (
    <Notice tone="error">
      <p>{prose(useWording()(error.message))}</p>
      {error instanceof ApiError && error.problems.length > 0 && <ProblemList problems={error.problems} />}
    </Notice>
  );
}

const scrollIntoView = (element: HTMLElement | null): void => element?.scrollIntoView({ block: "nearest" });

type FormProps = Children & {
  /** The title of its button. */
  action: string;
  /** `other` is the `value` of the button among `buttons` that was pressed, if one was. */
  onSubmit: (work: Work, other: string) => Promise<unknown>;
  buttons?: ComponentChildren;
  /** When the user changes one of these, work on the old values stops, and the form submits itself if it is `ready`. */
  submitsOn?: unknown[];
  ready?: boolean;
  class?: string;
};

/** Shows its work's progress and failure beside its button, and has the views refresh afterwards. */
export function Form({
  action,
  onSubmit,
  buttons,
  submitsOn = [],
  ready = true,
  class: kind = "",
  children,
}: FormProps): VNode {
  const { start, discard, stopper, error } = useAction(action);
  const element = useRef<HTMLFormElement>(null);
  const seen = useRef(submitsOn);
  useLayoutEffect(() => {
    if (seen.current === submitsOn) return;
    discard();
    if (ready) element.current?.requestSubmit();
  }, submitsOn);
  // An upload goes on behind another view, but not behind a dialog that the user has closed.
  useLayoutEffect(() => {
    const dialog = element.current?.closest("dialog");
    if (stopper) dialog?.addEventListener("close", () => stopper.abort(), { once: true });
  }, [stopper]);
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    start((work) => onSubmit(work, (event.submitter as HTMLButtonElement | null)?.value ?? ""));
  };
  return (
    <form ref={element} class={`form ${kind}`} onSubmit={submit}>
      {children}
      <div class="actions">
        {/* Unlike `disabled`, this leaves the keyboard's focus on the button. */}
        <button type="submit" class="primary" aria-disabled={stopper && true}>
          {action}
        </button>
        {buttons}
        <UploadBar stopper={stopper} />
      </div>
      {error && (
        <div ref={scrollIntoView}>
          <Failure error={error} />
        </div>
      )}
    </form>
  );
}

type ButtonProps = { title: string; label?: string; onPress: (work: Work) => Promise<unknown>; class?: string };

/** A button that does a piece of work by itself. `label` tells it from its likes in other rows. */
export function ActionButton({ title, label, onPress, class: kind }: ButtonProps): VNode {
  const { start, stopper, error } = useAction(label ?? title);
  useEffect(() => error && announce("error", `“${label ?? title}” failed. ${error.message}`), [error]);
  return (
    <button
      type="button"
      class={kind}
      aria-label={label}
      aria-disabled={stopper && true}
      onClick={() => start(onPress)}
    >
      {title}
    </button>
  );
}
