import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { changeSummary, changeTable, partsThatAre } from "../../shared/service/client/gold-change.js";
import type { GoldPreview } from "../../shared/service/schema.js";
import { send } from "../api/client.js";
import { type Picked, requireFiles } from "../api/files.js";
import { stage } from "../api/upload.js";
import { Note, Notice } from "../components/blocks.js";
import { DropZone } from "../components/drop-zone.js";
import { fieldName } from "../components/field-names.js";
import { Check } from "../components/fields.js";
import { Form, type Work } from "../components/form.js";
import { Fixing, ProblemList } from "../components/problems.js";
import { DataTable } from "../components/table.js";
import { datasetPath } from "../route.js";
import { type ChangeProps, Consequences } from "./gold-notes.js";
import { optionsPatch, type Saved, withoutOuterFolder } from "./option-values.js";
import { useEntered } from "./options.js";

/** An upload that the server has checked, and what it would do. */
type Checked = { body: { upload: string; keep: boolean; optionsPatch?: Saved; note?: string }; preview: GoldPreview };

export function Confirmation({
  dataset,
  onDone,
  checked,
  onBack,
}: ChangeProps & { checked: Checked; onBack: () => void }): VNode {
  const { body, preview } = checked;
  const replace = async ({ progress }: Work): Promise<void> => {
    progress(1);
    await send("POST", datasetPath(dataset.dataset, ["complete"]), { ...body, checked: preview.checked });
    onDone();
  };
  const back = (
    <button type="button" onClick={onBack}>
      Back
    </button>
  );
  return (
    <Form action="Replace the gold" onSubmit={replace} buttons={back}>
      <Notice tone={partsThatAre("removed", preview).length > 0 ? "warning" : "info"}>
        <p>{`Nothing has changed yet. If you go on: ${changeSummary(preview)}`}</p>
      </Notice>
      <DataTable table={changeTable(preview)} />
      {Object.entries(body.optionsPatch ?? {}).map(([option, value]) => (
        <Note>{`The option “${fieldName(option)}” ${value === null ? "is removed" : `becomes ${value}`}.`}</Note>
      ))}
      {preview.problems.length > 0 && <ProblemList problems={preview.problems} />}
      <Consequences dataset={dataset} />
    </Form>
  );
}

/** Two steps: the new gold is uploaded and checked, and takes effect only when the user has seen what it changes. */
export function ReplaceGold({ dataset, onDone }: ChangeProps): VNode {
  const [files, setFiles] = useState<Picked[]>([]);
  const [removes, setRemoves] = useState(false);
  const { entered, apply, fixCount, forgetFixes } = useEntered({}, dataset.options);
  const [checked, setChecked] = useState<Checked>();
  const sent = useRef<{ files: Picked[]; upload: string }>(undefined);
  const path = datasetPath(dataset.dataset);

  const check = async (work: Work): Promise<void> => {
    requireFiles(files, "gold");
    if (sent.current?.files !== files)
      sent.current = { files, upload: await stage(path, withoutOuterFolder(files), work) };
    const { patch } = optionsPatch(entered);
    const body = {
      upload: sent.current.upload,
      keep: !removes,
      optionsPatch: Object.keys(patch).length > 0 ? patch : undefined,
    };
    work.progress(0);
    setChecked({ body, preview: await send<GoldPreview>("POST", `${path}/preview`, body, undefined, work.signal) });
  };
  const choose = (chosen: Picked[]): void => {
    setFiles(chosen);
    forgetFixes();
  };

  if (checked) {
    return (
      <Fixing.Provider value={{}}>
        <Confirmation dataset={dataset} onDone={onDone} checked={checked} onBack={() => setChecked(undefined)} />
      </Fixing.Provider>
    );
  }
  return (
    <Fixing.Provider value={{ apply }}>
      <Form
        action="Check the gold"
        onSubmit={check}
        submitsOn={[files, removes, fixCount]}
        ready={Object.keys(entered).length > 0}
      >
        <DropZone what="gold" files={files} onChange={choose} />
        <Check
          label="Remove the parts that these files lack"
          hint="Otherwise each file replaces only the part that it is named for."
          value={removes}
          onChange={setRemoves}
        />
        <Consequences dataset={dataset} />
      </Form>
    </Fixing.Provider>
  );
}
