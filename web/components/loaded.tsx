import type { ComponentChildren, VNode } from "preact";
import { hasStatus, isPassing } from "../api/client.js";
import type { Data } from "../api/use-data.js";
import { Empty, Note, prose } from "./blocks.js";
import { withFieldNames } from "./field-names.js";
import { TokenGate } from "./token-form.js";

export function Unavailable({ title, message }: { title: string; message: string }): VNode {
  return (
    <Empty title={title}>
      <p>{prose(message)}</p>
      <a href="#/">Back to the start</a>
    </Empty>
  );
}

export const NoView = (): VNode => <Unavailable title="Not found" message="This link leads to no view." />;

type LoadedProps<Value> = { data: Data<Value>; children: (value: Value) => ComponentChildren };

/** Shows a value once it has come, and until then why it has not. */
export function Loaded<Value>({ data: { value, error }, children }: LoadedProps<Value>): ComponentChildren {
  if (value !== undefined) return children(value);
  if (!error) return <progress class="loading" aria-label="Loading" />;
  if (hasStatus(error, 401)) return <TokenGate />;
  if (isPassing(error)) {
    return (
      <Empty title="Waiting for the server">
        <p>{error.message}</p>
        <Note>The page keeps trying, and shows this view as soon as it can.</Note>
      </Empty>
    );
  }
  const title = hasStatus(error, 404)
    ? "Not found"
    : hasStatus(error, 403)
      ? "Not open to you"
      : "This cannot be shown";
  return <Unavailable title={title} message={withFieldNames(error.message)} />;
}
