import * as z from "zod";
import { optionsSchema } from "../../../shared/evaluation/options.js";
import { nameOf } from "../../../shared/service/access/callers.js";
import { describeDataset, listDatasets } from "../../../shared/service/queries/datasets.js";
import { goldFiles } from "../../../shared/service/queries/files.js";
import * as schemas from "../../../shared/service/schema.js";
import { signFor } from "../../../shared/service/uploads/completion.js";
import { deleteDataset, optionsOf, removeGoldFile, setOptions } from "../../../shared/service/uploads/datasets.js";
import { completeGold, previewGold } from "../../../shared/service/uploads/gold-upload.js";
import { datasetOf, withAbsoluteLinks, withAbsoluteUrls } from "../call.js";
import { jsonOperation, type Operations, operation, patchOf, unchecked } from "../operation.js";
import { reply } from "../replies.js";

const options = unchecked(optionsSchema);
const optionsPatch = patchOf("options");
const goldUpload = schemas.completionSchema.extend({
  options: options.optional(),
  optionsPatch: optionsPatch.optional(),
});

export const DATASET_OPERATIONS = {
  "GET /v1/datasets": jsonOperation({ summary: "The datasets.", gives: [200, schemas.datasetListSchema] }, (call) =>
    listDatasets(call.storage),
  ),
  "GET /v1/datasets/{dataset}": jsonOperation(
    { summary: "A dataset's parts, and the problems in its gold.", gives: [200, schemas.datasetSchema] },
    (call) => describeDataset(call.storage, datasetOf(call)),
  ),
  "POST /v1/datasets/{dataset}/uploads": jsonOperation(
    {
      summary: "Signs an upload for each gold file.",
      body: schemas.uploadRequestSchema,
      gives: [200, schemas.uploadsSchema],
    },
    async (call, _, body) => withAbsoluteUrls(call, await signFor(call.storage, { dataset: datasetOf(call) }, body)),
  ),
  "POST /v1/datasets/{dataset}/preview": jsonOperation(
    {
      summary: "Checks an upload of gold, and says which parts it would add, replace and remove.",
      body: goldUpload,
      gives: [200, schemas.goldPreviewSchema],
      heavy: true,
    },
    (call, _, { options: whole, optionsPatch: patch, ...rest }) =>
      previewGold(call, datasetOf(call), { ...rest, options: { whole, patch } }),
  ),
  "POST /v1/datasets/{dataset}/complete": jsonOperation(
    {
      summary: "Checks an upload, and makes it the dataset's gold in one step.",
      body: goldUpload.extend({
        checked: z.string().optional().describe("From the preview of this very body."),
        note: z.string().max(1000).optional().describe("What it corrects, for the logs of the contests that use it."),
      }),
      gives: [202, schemas.datasetSummarySchema],
      heavy: true,
    },
    (call, _, { options: whole, optionsPatch: patch, ...rest }) =>
      completeGold(call, datasetOf(call), { ...rest, options: { whole, patch }, submittedBy: nameOf(call.caller) }),
  ),
  "GET /v1/datasets/{dataset}/files": jsonOperation(
    { summary: "The gold's files, each with a link to download it.", gives: [200, schemas.fileListSchema] },
    async (call) => withAbsoluteLinks(call, await goldFiles(call.storage, datasetOf(call))),
  ),
  "DELETE /v1/datasets/{dataset}/files": operation({
    summary: "Removes one file of the gold.",
    query: z.strictObject({ file: z.string().describe("Its path in the gold's folder.") }),
    gives: [204],
    heavy: true,
    async serve(call, { file }) {
      await removeGoldFile(call, datasetOf(call), file, nameOf(call.caller));
      return reply(204, "");
    },
  }),
  "GET /v1/datasets/{dataset}/options": jsonOperation(
    { summary: "The dataset's options, even while it is queued.", gives: [200, schemas.datasetSchema.shape.options] },
    (call) => optionsOf(call.storage, datasetOf(call)),
  ),
  "PUT /v1/datasets/{dataset}/options": jsonOperation(
    {
      summary: "Replaces the dataset's options.",
      body: options,
      gives: [202, schemas.datasetSummarySchema],
      heavy: true,
    },
    (call, _, whole) => setOptions(call, datasetOf(call), { whole }),
  ),
  "PATCH /v1/datasets/{dataset}/options": jsonOperation(
    {
      summary: "Changes some of its options.",
      body: optionsPatch,
      gives: [202, schemas.datasetSummarySchema],
      heavy: true,
    },
    (call, _, patch) => setOptions(call, datasetOf(call), { patch }),
  ),
  "DELETE /v1/datasets/{dataset}": operation({
    summary: "Deletes a dataset's gold and all its runs.",
    query: z.strictObject({ force: z.enum(["true", "false"]).optional().describe("Even if a contest uses it.") }),
    gives: [204],
    async serve(call, { force }) {
      await deleteDataset(call.storage, datasetOf(call), { force: force === "true" });
      return reply(204, "");
    },
  }),
} satisfies Operations;
