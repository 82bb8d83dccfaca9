import type { ComponentChildren, VNode } from "preact";
import { optionsSchema } from "../../shared/evaluation/options.js";
import type { Dataset } from "../../shared/service/schema.js";
import { taskOf } from "../../shared/tasks/lookup.js";
import { type Fix, listed, plural } from "../../shared/text/problems.js";
import { send } from "../api/client.js";
import { upload } from "../api/upload.js";
import { useData } from "../api/use-data.js";
import { useRole } from "../caller.js";
import { type Children, Note } from "../components/blocks.js";
import { agreed, DialogButton, openDialog } from "../components/dialog.js";
import { fieldName } from "../components/field-names.js";
import { ActionButton, Form, type Work } from "../components/form.js";
import { Loaded } from "../components/loaded.js";
import { announce } from "../components/messages.js";
import { Fixing } from "../components/problems.js";
import { datasetPath, go } from "../route.js";
import { type ChangeProps, Consequences } from "./gold-notes.js";
import { optionsPatch, optionText, type Saved, withFix } from "./option-values.js";
import { OptionFields, useEntered } from "./options.js";
import { ReplaceGold } from "./replace-gold.js";

/** It sends only the options that the user has changed. */
function OptionsForm({ dataset, saved, fix, onDone }: ChangeProps & { saved: Saved; fix?: Fix }): VNode {
  const { entered, onChange, apply, fixCount } = useEntered({ entered: fix && withFix({}, fix, saved) }, saved);
  // They have no field, and no options can be saved beside them.
  const unknown = Object.keys(saved).filter((option) => !Object.hasOwn(optionsSchema.shape, option));
  const save = async (work: Work): Promise<void> => {
    const path = datasetPath(dataset.dataset);
    const { patch, extras } = optionsPatch({
      ...Object.fromEntries(unknown.map((option) => [option, ""])),
      ...entered,
    });
    if (extras.length > 0) await upload(path, extras, { keep: true, optionsPatch: patch }, work);
    else if (Object.keys(patch).length > 0) await send("PATCH", `${path}/options`, patch);
    onDone();
  };
  return (
    <Fixing.Provider value={{ apply }}>
      <Form class={fix ? "" : "wide"} action="Save options" onSubmit={save} submitsOn={[fixCount]}>
        {fix ? (
          <p>
            {Object.entries(entered).map(([option, value]) => `“${fieldName(option)}” becomes ${optionText(value)}. `)}
            Options hold for all the dataset's runs.
          </p>
        ) : (
          <OptionFields
            task={dataset.task ? taskOf(dataset) : undefined}
            saved={saved}
            entered={entered}
            onChange={onChange}
          />
        )}
        {unknown.length > 0 && <Note>{`Saving removes what is no option: ${listed(unknown)}.`}</Note>}
        <Consequences dataset={dataset} />
      </Form>
    </Fixing.Provider>
  );
}

/** With `fix`, it asks only whether to save the options that a refusal proposes. */
function OptionsDialog({ name, fix, onDone }: { name: string; fix?: Fix; onDone: () => void }): ComponentChildren {
  const [dataset, options] = [useData<Dataset>(datasetPath(name)), useData<Saved>(datasetPath(name, ["options"]))];
  return (
    <Loaded data={dataset}>
      {(value) => (
        <Loaded data={options}>
          {(saved) => <OptionsForm dataset={value} saved={saved} fix={fix} onDone={onDone} />}
        </Loaded>
      )}
    </Loaded>
  );
}

/** Within it, problems name the dataset's fields, and an admin can save the options that they propose. */
export function DatasetFixing({ name, children }: Children & { name: string }): VNode {
  const apply = (fix: Fix): Promise<void> =>
    openDialog(`Change the options of ${name}?`, (close) => <OptionsDialog name={name} fix={fix} onDone={close} />);
  return <Fixing.Provider value={useRole("admin") ? { apply } : {}}>{children}</Fixing.Provider>;
}

async function deleteDataset({ dataset, runCount }: Dataset): Promise<void> {
  const loss = `Its gold${runCount > 0 ? ` and its ${plural(runCount, "run")}` : ""} will be deleted.`;
  if (!(await agreed(`Delete ${dataset}?`, loss, "Delete dataset"))) return;
  await send("DELETE", datasetPath(dataset));
  announce("good", `The dataset ${dataset} was deleted.`);
  go("#/");
}

export function GoldActions({ dataset }: { dataset: Dataset }): VNode {
  return (
    <div class="actions">
      <DialogButton title="Replace gold">{(close) => <ReplaceGold dataset={dataset} onDone={close} />}</DialogButton>
      <DialogButton title="Edit options">
        {(close) => <OptionsDialog name={dataset.dataset} onDone={close} />}
      </DialogButton>
      <ActionButton class="danger" title="Delete dataset" onPress={() => deleteDataset(dataset)} />
    </div>
  );
}
