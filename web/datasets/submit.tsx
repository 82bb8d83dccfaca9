import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Tags } from "../../shared/service/schema.js";
import { hasStatus, send } from "../api/client.js";
import { type Picked, requireFiles, suggestedName } from "../api/files.js";
import { upload } from "../api/upload.js";
import { useData } from "../api/use-data.js";
import { Note } from "../components/blocks.js";
import { agreed } from "../components/dialog.js";
import { DropZone } from "../components/drop-zone.js";
import { Input } from "../components/fields.js";
import { Form, type Work } from "../components/form.js";
import { announce } from "../components/messages.js";
import { NeedsRole } from "../components/needs-role.js";
import { checkedName, datasetLink, datasetPath, go } from "../route.js";
import { type TagEdits, tagsPatch } from "./tag-edits.js";
import { TagFields } from "./tags.js";
import { type TabProps, useRuns } from "./use-runs.js";

async function exists(runPath: string, { signal, progress }: Work): Promise<boolean> {
  progress(0);
  try {
    await send("GET", `${runPath}/files`, undefined, undefined, signal);
    return true;
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    throw error;
  }
}

function SubmitForm({ dataset, query }: TabProps): VNode {
  const [files, setFiles] = useState<Picked[]>([]);
  const [typedName, setTypedName] = useState(query.run);
  const [edits, setEdits] = useState<TagEdits>(new Map());
  const name = typedName ?? suggestedName(files);
  const known = useRuns(dataset).value?.find(({ run }) => run === name.trim());
  const saved = useData<Tags>(known && datasetPath(dataset.dataset, ["runs", known.run, "tags"])).value ?? known?.tags;

  const submit = async (work: Work): Promise<void> => {
    requireFiles(files, "prediction");
    const run = checkedName("run", name);
    const path = datasetPath(dataset.dataset, ["runs", run]);
    const patch = tagsPatch(saved ?? {}, edits);
    const replace = await exists(path, work);
    const warning = `There is a run named ${run}. These files take the place of all its files.`;
    if (replace && !(await agreed(`Replace ${run}?`, warning, "Replace run"))) return;
    await upload(path, files, { tagsPatch: patch, replace }, work);
    const link = datasetLink(dataset.dataset, ["runs", run]);
    if (work.inView()) go(link);
    else
      announce(
        "good",
        <>
          The run <a href={link}>{run}</a> was submitted.
        </>,
      );
  };

  return (
    <Form class="card medium" action="Submit run" onSubmit={submit}>
      <DropZone what="predictions" files={files} onChange={setFiles} />
      <Input label="Run name" required value={name} onChange={setTypedName} />
      {known && (
        <Note>A run has this name. Its tags are filled in below, and you will be asked before it is replaced.</Note>
      )}
      <TagFields saved={saved} edits={edits} onChange={setEdits} />
    </Form>
  );
}

export function SubmitTab(props: TabProps): VNode {
  return (
    <NeedsRole least="writer">
      <SubmitForm key={props.query.run} {...props} />
    </NeedsRole>
  );
}
