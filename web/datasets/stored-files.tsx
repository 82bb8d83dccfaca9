import { zipSync } from "fflate";
import type { ComponentChildren, VNode } from "preact";
import { fetchWithRetry } from "../../shared/service/client/retry.js";
import { concurrently } from "../../shared/service/concurrently.js";
import type { Dataset, FileList } from "../../shared/service/schema.js";
import { sum } from "../../shared/statistics/ratios.js";
import { columns } from "../../shared/text/table.js";
import { accepted, send } from "../api/client.js";
import { fileSize, type Picked } from "../api/files.js";
import { useData } from "../api/use-data.js";
import { Card } from "../components/blocks.js";
import { rich } from "../components/cells.js";
import { openDialog } from "../components/dialog.js";
import { saveAs, saveBlob } from "../components/downloads.js";
import { ActionButton, Form } from "../components/form.js";
import { Loaded } from "../components/loaded.js";
import { announce } from "../components/messages.js";
import { Fixing } from "../components/problems.js";
import { DataTable } from "../components/table.js";
import { datasetPath } from "../route.js";
import { type ChangeProps, Consequences } from "./gold-notes.js";
import type { RunProps } from "./run-changes.js";

/** A zip is made in the browser's memory. */
const MAX_ZIP_BYTES = 500e6;

/** `path` is that of the run or the dataset. The links last only minutes, so they are asked for at the press. */
const linksOf = async (path: string): Promise<FileList["items"]> =>
  (await send<FileList>("GET", `${path}/files`)).items;

async function downloadOne(path: string, name: string): Promise<void> {
  const link = (await linksOf(path)).find(({ file }) => file === name);
  if (!link) throw new Error("The file is no longer there.");
  saveFile(link);
}

export const saveFile = ({ file, url }: FileList["items"][number]): void =>
  saveAs(file.slice(file.lastIndexOf("/") + 1), url);

export const fetchFiles = (links: FileList["items"]): Promise<Picked[]> =>
  concurrently(links, async ({ file: name, url }) => {
    const reply = await accepted(fetchWithRetry(url));
    return { name, file: new File([await reply.blob()], name) };
  });

export async function saveZip(name: string, links: FileList["items"]): Promise<void> {
  const entries = await concurrently(
    await fetchFiles(links),
    async ({ name: path, file }) => [path, new Uint8Array(await file.arrayBuffer())] as const,
  );
  saveBlob(`${name}.zip`, new Blob([zipSync(Object.fromEntries(entries), { level: 0 }) as Uint8Array<ArrayBuffer>]));
}

type FilesProps = { path: string; name: string; files: Dataset["files"]; onRemove?: (file: string) => Promise<void> };

function FileTable({ path, name, files, onRemove }: FilesProps): VNode {
  const rows = files.map(({ file, size }) => [
    file,
    rich(fileSize(size), size),
    rich(
      <span class="file-actions">
        <ActionButton
          class="quiet"
          title="Download"
          label={`Download ${file}`}
          onPress={() => downloadOne(path, file)}
        />
        {onRemove && (
          <ActionButton class="quiet danger" title="Remove" label={`Remove ${file}`} onPress={() => onRemove(file)} />
        )}
      </span>,
    ),
  ]);
  const titles = [...columns("text", ["File"]), ...columns("count", ["Size"]), ...columns("text", [""])];
  return (
    <>
      <DataTable table={{ title: "Files", columns: titles, rows }} />
      {files.length > 1 && sum(files.map(({ size }) => size)) <= MAX_ZIP_BYTES && (
        <div>
          <ActionButton title="Download all as a zip" onPress={async () => saveZip(name, await linksOf(path))} />
        </div>
      )}
    </>
  );
}

export function RunFiles({ dataset, run }: RunProps): ComponentChildren {
  const path = datasetPath(dataset, ["runs", run]);
  return (
    <Loaded data={useData<FileList>(`${path}/files`, { version: "" })}>
      {({ items }) => <FileTable path={path} name={run} files={items} />}
    </Loaded>
  );
}

function RemovalForm({ dataset, file, onDone }: ChangeProps & { file: string }): VNode {
  const remove = async (): Promise<void> => {
    await send("DELETE", datasetPath(dataset.dataset, ["files"], { file }));
    announce("good", `The file ${file} was removed.`);
    onDone();
  };
  const cancel = (
    <button type="button" autofocus onClick={onDone}>
      Cancel
    </button>
  );
  return (
    <Fixing.Provider value={{}}>
      <Form action="Remove file" onSubmit={remove} buttons={cancel}>
        <p>The rest of the gold is checked first, and stays as it is.</p>
        <Consequences dataset={dataset} />
      </Form>
    </Fixing.Provider>
  );
}

export function GoldFilesCard({ dataset }: { dataset: Dataset }): VNode | null {
  const { dataset: name, files } = dataset;
  if (files.length === 0) return null;
  const remove = (file: string): Promise<void> =>
    openDialog(`Remove ${file}?`, (close) => <RemovalForm dataset={dataset} file={file} onDone={close} />);
  return (
    <Card title="Files">
      <FileTable path={datasetPath(name)} name={name} files={files} onRemove={remove} />
    </Card>
  );
}
