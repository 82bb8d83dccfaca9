import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Archive } from "../../../shared/service/contests/schema/results.js";
import { send } from "../../api/client.js";
import { useData } from "../../api/use-data.js";
import { Card, Note, Notice, prose } from "../../components/blocks.js";
import { DialogButton } from "../../components/dialog.js";
import { saveAs } from "../../components/downloads.js";
import { Input } from "../../components/fields.js";
import { ActionButton, Form } from "../../components/form.js";
import { setQuery } from "../../route.js";
import { namingPhase, phasePath, type Scope } from "../scope.js";
import { useObjections } from "./objections.js";

const ARCHIVE_NOTE =
  "A zip of the gold, all submissions, the definition and checksums. `spantally contest verify` scores it again offline.";

function PublishForm({ scope, onDone }: { scope: Scope; onDone: () => void }): VNode {
  const { published, name } = scope.phase;
  const version = published + 1;
  const [note, setNote] = useState("");
  const { notice, attempt } = useObjections("Nothing was published.", "Publish all the same");
  // With its number, a repeated request makes no further version.
  const request = (force: boolean): Promise<unknown> =>
    send("POST", phasePath(scope, ["publish"]), { version, note: note.trim() || undefined, force });
  const publish = async (): Promise<void> => {
    if (!(await attempt(request))) return;
    onDone();
    setQuery({ phase: name, version: undefined });
  };
  return (
    <Form action={namingPhase(scope, `Publish version ${version}`, "of")} onSubmit={publish}>
      <p>A version cannot be changed or taken back. A correction is a further version, and the earlier ones stay.</p>
      <Input
        label="Note"
        hint={published > 0 ? "What this version corrects." : "Optional."}
        required={published > 0}
        maxLength={1000}
        value={note}
        onChange={setNote}
      />
      {notice}
    </Form>
  );
}

export function PublishButton(scope: Scope): VNode {
  const first = scope.phase.published === 0;
  return (
    <DialogButton
      class={first ? "primary" : undefined}
      title={namingPhase(scope, first ? "Publish the results" : "Publish a correction", "of")}
    >
      {(close) => <PublishForm scope={scope} onDone={close} />}
    </DialogButton>
  );
}

export function ArchiveCard({ scope, version }: { scope: Scope; version: string }): VNode {
  const path = phasePath(scope, ["archive"], { version });
  const { value: archive } = useData<Archive>(path, { pending: ({ status }) => status === "queued" });
  // Its link lasts only minutes, so it is asked for at the press.
  const download = async (): Promise<void> => {
    const { url } = await send<Archive>("GET", path);
    if (url) saveAs(`${scope.contest.contest}-${scope.phase.name}-${version}.zip`, url);
  };
  return (
    <Card title="Archive">
      <Note>{prose(ARCHIVE_NOTE)}</Note>
      {archive?.status === "failed" && (
        <Notice tone="error">
          <p>The archive could not be built. {archive.reason}</p>
        </Notice>
      )}
      <div class="actions">
        {archive?.status === "ready" ? (
          <ActionButton title="Download the archive" onPress={download} />
        ) : archive?.status === "queued" ? (
          <label>
            <progress /> Building
          </label>
        ) : (
          <ActionButton title="Build the archive" onPress={() => send("POST", path, {})} />
        )}
      </div>
    </Card>
  );
}
