import { SETTINGS } from "../../inputs/dataset-folder.js";
import { listed } from "../../text/problems.js";
import { goldPrefix } from "../layout.js";
import type { Edit } from "../merge-patch.js";
import { type BucketFile, fingerprint } from "../pipeline/files.js";
import { summarizeDataset } from "../queries/datasets.js";
import { goldDetails } from "../queries/gold-details.js";
import { getDataset } from "../records.js";
import { Refusal } from "../refusal.js";
import type { Completion, Dataset, DatasetSummary, GoldPreview } from "../schema.js";
import { completeUpload, copiesInto, keysBesides, uploadedFor } from "./completion.js";
import { type Draft, dataIn, draftOfUpload, type PartChange } from "./gold-draft.js";
import { guarded, type Timed } from "./gold-guard.js";
import { optionsText } from "./options.js";

export type GoldUpload = Completion & { options: Edit };

/** Names all that decides what an upload does to the gold. */
const stampOf = ({ old, options }: Draft, staged: BucketFile[], { keep = false }: GoldUpload): string =>
  fingerprint(staged, JSON.stringify([old.fingerprint, options, keep]));

/** What `completeGold` would do, or its refusal. Nothing is changed. */
export async function previewGold(request: Timed, dataset: string, sent: GoldUpload): Promise<GoldPreview> {
  const { storage } = request;
  const staged = await uploadedFor(storage, { dataset }, sent.upload);
  const draft = await draftOfUpload(storage, dataset, staged, sent);
  const { task, rules, parts, problems } = await guarded(request, draft);
  const record = await getDataset(storage.table, dataset);
  const last = record?.outcome?.gold === draft.old.fingerprint ? await goldDetails(storage, record) : undefined;
  const sized = (side: PartChange["after"], known: Dataset["parts"] = []): PartChange["after"] => {
    const found = known.find(({ file }) => file === side?.file);
    return side && { ...side, units: found?.units, items: found?.items };
  };
  return {
    task,
    rules,
    parts: draft.parts.map((part) => ({
      ...part,
      before: sized(part.before, last?.parts),
      after: sized(part.after, parts),
    })),
    problems,
    checked: stampOf(draft, staged, sent),
  };
}

/** Makes an upload the dataset's gold, in one step. It is checked first, unless a preview has `checked` it. */
export async function completeGold(
  request: Timed,
  dataset: string,
  { checked, submittedBy, note, ...sent }: GoldUpload & { checked?: string; submittedBy?: string; note?: string },
): Promise<DatasetSummary> {
  const { storage } = request;
  const target = { dataset };
  const sender = { upload: sent.upload, submittedBy, note };
  const provenance = await completeUpload(storage, target, sender, async (staged) => {
    const draft = await draftOfUpload(storage, dataset, staged, sent);
    if (checked === undefined) {
      await guarded(request, draft);
      if (sent.keep === undefined) refuseLoss(draft.parts);
    } else if (checked !== stampOf(draft, staged, sent)) {
      throw new Refusal(409, "The gold has changed since these files were checked against it. Check them again.");
    }
    const { old, files, options } = draft;
    const add = copiesInto(target, files);
    if (options) add.set(goldPrefix(dataset) + SETTINGS, optionsText(options));
    // With `keep`, what scoring passes over stays too, such as a README.
    const present = sent.keep ? old.files : await storage.objects.list(goldPrefix(dataset));
    return {
      add,
      remove: keysBesides(
        target,
        files,
        present.map(({ key }) => key),
      ),
      files: dataIn(files),
    };
  });
  return { ...(await summarizeDataset(storage, dataset)), ...provenance };
}

function refuseLoss(parts: PartChange[]): void {
  const lost = parts.filter(({ change }) => change === "removed").map(({ part }) => part);
  if (lost.length === 0) return;
  const remedy = 'Send "keep": true to keep what the upload lacks, or "keep": false to remove it.';
  throw new Refusal(409, `The gold would lose ${listed(lost)}, so nothing was changed. ${remedy}`);
}
