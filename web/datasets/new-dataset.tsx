import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { send } from "../api/client.js";
import { type Picked, requireFiles, suggestedName } from "../api/files.js";
import { stage, upload } from "../api/upload.js";
import { Folded } from "../components/blocks.js";
import { DropZone } from "../components/drop-zone.js";
import { Input } from "../components/fields.js";
import { Form, type Work } from "../components/form.js";
import { announce } from "../components/messages.js";
import { Fixing } from "../components/problems.js";
import { checkedName, datasetLink, datasetPath, go } from "../route.js";
import { type Entered, goldFolder } from "./option-values.js";
import { OptionFields, useEntered } from "./options.js";

export type Dropped = { gold: Picked[]; predictions: Picked[]; options: Entered };

const announceLostRun = ({ message }: Error): void =>
  announce("error", `The dataset was made, but the predictions did not become its run. ${message}`);

/** With `dropped`, it keeps the files of a report: its gold as the dataset, and its predictions as the first run. */
export function NewDatasetForm({ dropped }: { dropped?: Dropped }): VNode {
  const [gold, setGold] = useState(dropped?.gold ?? []);
  const { entered, onChange, apply, fixCount, forgetFixes } = useEntered({ entered: dropped?.options });
  const [typedName, setTypedName] = useState<string>();
  const predictions = dropped?.predictions ?? [];
  const [runName, setRunName] = useState(suggestedName(predictions));
  const name = typedName ?? suggestedName(gold);

  const choose = (files: Picked[]): void => {
    setGold(files);
    forgetFixes();
  };
  const make = async (work: Work): Promise<void> => {
    requireFiles(gold, "gold");
    const dataset = checkedName("dataset", name);
    const run = predictions.length > 0 ? checkedName("run", runName) : undefined;
    const { files, options } = await goldFolder(gold, entered);
    // The run's files go first and count last. So if its name or its upload is refused, there is no dataset without it.
    const runPath = run && datasetPath(dataset, ["runs", run]);
    const staged = runPath && (await stage(runPath, predictions, work));
    await upload(datasetPath(dataset), files, { options, replace: false }, work);
    if (staged) await send("POST", `${runPath}/complete`, { upload: staged, replace: false }).catch(announceLostRun);
    const link = datasetLink(dataset, run ? ["runs", run] : ["gold"]);
    if (work.inView()) go(link);
    else
      announce(
        "good",
        <>
          The dataset <a href={link}>{dataset}</a> was made.
        </>,
      );
  };

  return (
    <Fixing.Provider value={{ apply }}>
      <Form class={dropped ? "" : "wide"} action="Make dataset" onSubmit={make} submitsOn={[fixCount]}>
        {!dropped && <DropZone what="gold" files={gold} onChange={choose} />}
        <Input label="Dataset name" required value={name} onChange={setTypedName} />
        {predictions.length > 0 && (
          <Input
            label="Run name"
            hint="The predictions become its first run."
            required
            value={runName}
            onChange={setRunName}
          />
        )}
        {!dropped && (
          <Folded summary="Options">
            <OptionFields entered={entered} onChange={onChange} />
          </Folded>
        )}
      </Form>
    </Fixing.Provider>
  );
}
