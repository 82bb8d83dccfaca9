import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Tags } from "../../shared/service/schema.js";
import { send } from "../api/client.js";
import { type Picked, requireFiles } from "../api/files.js";
import { upload } from "../api/upload.js";
import { useData } from "../api/use-data.js";
import { Note } from "../components/blocks.js";
import { agreed } from "../components/dialog.js";
import { DropZone } from "../components/drop-zone.js";
import { Form, type Work } from "../components/form.js";
import { Loaded } from "../components/loaded.js";
import { announce } from "../components/messages.js";
import { datasetLink, datasetPath, go } from "../route.js";
import { type TagEdits, tagsPatch } from "./tag-edits.js";
import { TagFields } from "./tags.js";

export type RunProps = { dataset: string; run: string };

/** It sends only the tags that the user has changed. */
export function TagsForm({ dataset, run, onDone }: RunProps & { onDone: () => void }): VNode {
  const path = datasetPath(dataset, ["runs", run, "tags"]);
  const [edits, setEdits] = useState<TagEdits>(new Map());
  const save = async (saved: Tags): Promise<void> => {
    const patch = tagsPatch(saved, edits);
    if (patch) await send("PATCH", path, patch);
    onDone();
  };
  return (
    <Loaded data={useData<Tags>(path)}>
      {(saved) => (
        <Form action="Save tags" onSubmit={() => save(saved)}>
          <TagFields saved={saved} edits={edits} onChange={setEdits} />
        </Form>
      )}
    </Loaded>
  );
}

export async function deleteRun({ dataset, run }: RunProps): Promise<void> {
  if (!(await agreed(`Delete ${run}?`, "Its files, tags and scores are deleted.", "Delete run"))) return;
  await send("DELETE", datasetPath(dataset, ["runs", run]));
  announce("good", `The run ${run} was deleted.`);
  go(datasetLink(dataset, ["runs"]));
}

export function AddPartForm({ dataset, run, noun, onDone }: RunProps & { noun: string; onDone: () => void }): VNode {
  const [files, setFiles] = useState<Picked[]>([]);
  const add = async (work: Work): Promise<void> => {
    requireFiles(files, "prediction");
    await upload(datasetPath(dataset, ["runs", run]), files, { keep: true }, work);
    onDone();
  };
  return (
    <Form action="Add to the run" onSubmit={add}>
      <DropZone
        what="predictions"
        hint={`A file named for its ${noun}, or several`}
        files={files}
        onChange={setFiles}
      />
      <Note>{`The run keeps its other files. One that answers the same ${noun} is replaced.`}</Note>
    </Form>
  );
}
