import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { BlindCheck, Left, Receipt, SubmissionList } from "../../shared/service/contests/schema/submissions.js";
import { send } from "../api/client.js";
import { type Picked, requireFiles } from "../api/files.js";
import { token } from "../api/token.js";
import { stage } from "../api/upload.js";
import { Notice } from "../components/blocks.js";
import { DropZone } from "../components/drop-zone.js";
import { Input } from "../components/fields.js";
import { Form, type Work } from "../components/form.js";
import { announce } from "../components/messages.js";
import { ProblemList } from "../components/problems.js";
import { namingPhase, phasePath, type Scope } from "./scope.js";
import { Spotlight } from "./spotlight.js";
import { whyNoTry } from "./tries.js";

const CHECK = "Check for free";

type Entry = { files: Picked[]; description?: string; bearer?: string | null };

/** The same upload gives the same submission, so a repeated call uses no second try. */
export async function submit(
  path: string,
  { files, description, bearer = token.get() }: Entry,
  work: Work,
): Promise<Receipt> {
  const upload = await stage(path, files, work, bearer);
  return send("POST", `${path}/submissions`, { upload, description }, bearer);
}

function Verdict({ check: { valid, parts, problems }, tracks }: { check: BlindCheck; tracks: boolean }): VNode {
  const answers = tracks ? ` They answer ${parts.join(", ")}.` : "";
  return (
    <Notice tone={valid ? "good" : "error"}>
      <p>
        {valid ? `These files are valid.${answers}` : "These files are not valid."} Nothing was submitted, and no try
        was used.
      </p>
      {problems.length > 0 && <ProblemList problems={problems} />}
    </Notice>
  );
}

type SubmitProps = { scope: Scope; left: Left | null; onSubmitted: (id: string) => void };

export function SubmitForm({ scope, left, onSubmitted }: SubmitProps): VNode {
  const [files, setFiles] = useState<Picked[]>([]);
  const [description, setDescription] = useState("");
  const [checked, setChecked] = useState<{ files: Picked[]; check: BlindCheck }>();
  const path = phasePath(scope, [], { as: undefined });
  const noTry = whyNoTry(left);
  const onSubmit = async (work: Work, pressed: string): Promise<void> => {
    requireFiles(files, "prediction");
    setChecked(undefined);
    const bearer = token.get();
    if (noTry || pressed === "check") {
      const upload = await stage(path, files, work, bearer);
      return setChecked({ files, check: await send("POST", `${path}/check`, { upload }, bearer) });
    }
    // Another member may just have used the last try, and an upload can take long.
    work.progress(0);
    const list = await send<SubmissionList>("GET", `${path}/submissions`, undefined, bearer, work.signal);
    const usedUp = whyNoTry(list.left);
    if (usedUp) throw new Error(`Nothing was submitted. ${usedUp}`);
    const { id } = await submit(path, { files, description: description.trim() || undefined, bearer }, work);
    // Files that were chosen during the upload are for the next submission.
    setFiles((current) => (current === files ? [] : current));
    setDescription((current) => (current === description ? "" : current));
    if (work.inView()) onSubmitted(id);
    else announce("good", "Your submission was received. Its verdict will be under Submissions.");
  };
  const hint = scope.phase.tracks ? "A file for each track that you enter, a folder or a zip" : undefined;
  const checkButton = (
    <button type="submit" value="check">
      {CHECK}
    </button>
  );
  return (
    <div class="stack" inert={scope.query.as !== undefined}>
      {noTry && (
        <Notice tone="info">
          <p>{noTry} You can still check files.</p>
        </Notice>
      )}
      <Form
        action={noTry ? CHECK : namingPhase(scope, "Submit", "to")}
        onSubmit={onSubmit}
        buttons={!noTry && checkButton}
      >
        <DropZone what="predictions" hint={hint} files={files} onChange={setFiles} />
        {!noTry && (
          <Input
            label="Description"
            hint="Optional. It helps you tell your submissions apart."
            maxLength={1000}
            value={description}
            onChange={setDescription}
          />
        )}
      </Form>
      {checked?.files === files && (
        <Spotlight>
          <Verdict check={checked.check} tracks={scope.phase.tracks} />
        </Spotlight>
      )}
    </div>
  );
}
