import type { VNode } from "preact";
import type { Dataset, FileList, GoldPreview } from "../../shared/service/schema.js";
import type { Corrections } from "../../shared/service/suspects/schema.js";
import { listed, plural } from "../../shared/text/problems.js";
import { send } from "../api/client.js";
import { stage } from "../api/upload.js";
import { Card, Note, Notice } from "../components/blocks.js";
import { openDialog } from "../components/dialog.js";
import { ActionButton, type Work } from "../components/form.js";
import { announce } from "../components/messages.js";
import { Fixing } from "../components/problems.js";
import { Confirmation } from "../datasets/replace-gold.js";
import { fetchFiles, saveFile, saveZip } from "../datasets/stored-files.js";
import { datasetPath } from "../route.js";
import type { Source } from "./source.js";

type Shown = { source: Source; corrections: Corrections };

/** Fresh links to the corrected gold that is on show, unless it has been superseded. */
async function linksOf({ source, corrections }: Shown): Promise<FileList["items"]> {
  const { basis, files } = await send<Corrections>("GET", source.pathOf(["corrections"]));
  if (basis !== corrections.basis) throw new Error("The gold or the decisions have just changed. Look again first.");
  return files.map((file) => ({ ...file, url: String(file.url) }));
}

async function download(shown: Shown): Promise<void> {
  const links = await linksOf(shown);
  return links.length === 1 ? saveFile(links[0]) : saveZip(`${shown.source.dataset}-corrected`, links);
}

/** The usual replacement, with the corrected files in place of dropped ones. */
async function replace(shown: Shown, work: Work): Promise<void> {
  const { source, corrections } = shown;
  const path = datasetPath(source.dataset);
  const upload = await stage(path, await fetchFiles(await linksOf(shown)), work);
  const body = { upload, keep: true, optionsPatch: corrections.optionsPatch };
  const preview = await send<GoldPreview>("POST", `${path}/preview`, body);
  // The preview holds the replacement to the gold as it was then, which must be the gold that was corrected.
  await linksOf(shown);
  const dataset = await send<Dataset>("GET", path);
  const note = `It has ${plural(corrections.accepted - corrections.skipped.length, "correction")} from the suspects.`;
  void openDialog("Replace gold", (close) => {
    const onDone = (): void => {
      close();
      announce("good", `The gold was replaced. ${source.nextStep ?? ""}`);
    };
    return (
      <Fixing.Provider value={{}}>
        <Confirmation dataset={dataset} checked={{ body: { ...body, note }, preview }} onDone={onDone} onBack={close} />
      </Fixing.Provider>
    );
  });
}

export function CorrectedGold(shown: Shown): VNode {
  const { files } = shown.corrections;
  const names = files.map(({ file }) => file);
  return (
    <Card title="The corrected gold">
      <Note>{`It differs in ${listed(names)}. You see what the replacement does before it takes effect.`}</Note>
      {files.some(({ converted }) => converted) && (
        <Notice tone="warning">
          <p>
            The corrected gold is JSON Lines, with only what scoring reads. To keep the present files, download them
            from the dataset's Gold view first.
          </p>
        </Notice>
      )}
      <div class="actions">
        <ActionButton class="primary" title="Replace gold" onPress={(work) => replace(shown, work)} />
        <ActionButton title="Download" onPress={() => download(shown)} />
      </div>
    </Card>
  );
}
