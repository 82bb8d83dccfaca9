import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { SubmissionSummary } from "../../shared/service/contests/schema/submissions.js";
import { send } from "../api/client.js";
import { DialogButton } from "../components/dialog.js";
import { Check, Input } from "../components/fields.js";
import { ActionButton, Form } from "../components/form.js";
import { phasePath, type Scope } from "./scope.js";

export type EntryProps = { scope: Scope; entry: SubmissionSummary };
type ChangeProps = { path: string; entry: SubmissionSummary; onDone: () => void };

function ChooseForm({ path, entry, onDone }: ChangeProps): VNode {
  const [parts, setParts] = useState(entry.parts);
  const choose = async (): Promise<void> => {
    if (parts.length === 0) throw new Error("Tick at least one track.");
    await send("POST", `${path}/choose`, { parts });
    onDone();
  };
  return (
    <Form action="Make it count" onSubmit={choose}>
      {entry.parts.map((part) => (
        <Check
          label={part}
          value={parts.includes(part)}
          onChange={(on) => setParts(on ? [...parts, part] : parts.filter((other) => other !== part))}
        />
      ))}
    </Form>
  );
}

function WithdrawForm({ path, onDone }: ChangeProps): VNode {
  const [reason, setReason] = useState("");
  const withdraw = (): Promise<void> =>
    send("POST", `${path}/withdraw`, { reason: reason.trim() || undefined }).then(onDone);
  return (
    <Form action="Withdraw submission" onSubmit={withdraw}>
      <p>It will not count. This cannot be undone, and gives no try back.</p>
      <Input
        label="Reason"
        hint="Optional, for the organisers' log."
        maxLength={500}
        value={reason}
        onChange={setReason}
      />
    </Form>
  );
}

/** What can still be done with a submission: have it count, or withdraw it. */
export function Choices({ scope, entry }: EntryProps): VNode | null {
  const { phase, contest, isAdmin, query } = scope;
  const ownAndOpen = contest.you !== undefined && phase.state === "open";
  if (entry.status !== "accepted" || !(ownAndOpen || isAdmin)) return null;
  const path = phasePath(scope, ["submissions", entry.id], { as: undefined });
  const countsWholly = phase.tracks ? entry.countsFor?.length === entry.parts.length : entry.counts;
  const choose =
    phase.tracks && entry.parts.length > 1 ? (
      <DialogButton title="Make it count" heading="For which tracks?">
        {(close) => <ChooseForm path={path} entry={entry} onDone={close} />}
      </DialogButton>
    ) : (
      <ActionButton title="Make it count" onPress={() => send("POST", `${path}/choose`, {})} />
    );
  return (
    <div class="actions" inert={query.as !== undefined}>
      {ownAndOpen && phase.counts === "chosen" && !countsWholly && choose}
      <DialogButton class="quiet danger" title="Withdraw" heading="Withdraw this submission?">
        {(close) => <WithdrawForm path={path} entry={entry} onDone={close} />}
      </DialogButton>
    </div>
  );
}
