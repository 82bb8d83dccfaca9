import { randomBytes } from "node:crypto";
import { sum } from "../../statistics/ratios.js";
import { type ObjectStore, SIGNED_SECONDS } from "../../storage/objects.js";
import { FORMAT } from "../../storage/table.js";
import { quote } from "../../text/problems.js";
import { concurrently, manyAtOnce } from "../concurrently.js";
import { pathFault } from "../layout.js";
import { LIMITS, sizeText } from "../limits.js";
import type { BucketFile } from "../pipeline/files.js";
import { parseJson } from "../pipeline/results.js";
import { Refusal } from "../refusal.js";
import type { Uploads } from "../schema.js";

/** Nothing scores the files in here, and they expire. */
export const STAGING = "staging/";
export const STAGED_MS = 24 * 60 * 60_000;

/** `owner` names the one thing that the upload may become, such as a run. */
type Manifest = { owner: string; files: string[]; expires: number };

const uploadFolder = (upload: string): string => `${STAGING}${upload}/`;
const manifestKey = (upload: string): string => `${uploadFolder(upload)}upload.json`;
const filesFolder = (upload: string): string => `${uploadFolder(upload)}files/`;

/**
 * Begins an upload of these files. Given an `upload` that has begun, it signs some of its files again. `bytesEach` is
 * what one file may have in an upload of so many.
 */
export async function stageUploads(
  objects: ObjectStore,
  owner: string,
  files: string[],
  upload?: string,
  bytesEach: (count: number) => number = () => LIMITS.fileBytes,
): Promise<Uploads> {
  checkPaths(files);
  const id = upload ?? (await begin(objects, owner, files));
  const named = new Set(upload === undefined ? files : (await manifestOf(objects, owner, upload)).files);
  const foreign = files.find((file) => !named.has(file));
  if (foreign !== undefined) throw new Refusal(400, `This upload has no file ${quote(foreign)}. Begin another one.`);
  const maxBytes = bytesEach(named.size);
  const expiresAt = new Date(Date.now() + SIGNED_SECONDS * 1000).toISOString();
  const uploads = await concurrently(files, async (file) => ({
    file,
    ...(await objects.signUpload(filesFolder(id) + file, maxBytes)),
  }));
  return { upload: id, uploads, maxBytes, expiresAt };
}

export function checkPaths(files: string[]): void {
  const fault = files.map(pathFault).find(Boolean);
  if (fault) throw new Refusal(400, fault);
  // S3 would put the name that the client gives its file in that place, so the key would not be exact.
  if (files.some((file) => /\$\{filename\}/i.test(file))) {
    throw new Refusal(400, `No name in an upload can hold \${filename}. Choose another name.`);
  }
}

async function begin(objects: ObjectStore, owner: string, files: string[]): Promise<string> {
  const twin = files.find(
    (file, at) => files.indexOf(file) < at || files.some((other) => other.startsWith(`${file}/`)),
  );
  if (twin !== undefined) throw new Refusal(400, `The name ${quote(twin)} is there twice. Give each file its own.`);
  const upload = randomBytes(16).toString("hex");
  const manifest: Manifest = { owner, files, expires: Date.now() + STAGED_MS };
  await objects.put(manifestKey(upload), JSON.stringify({ format: FORMAT, ...manifest }));
  return upload;
}

async function manifestOf(objects: ObjectStore, owner: string, upload: string): Promise<Manifest> {
  const bytes = /^[0-9a-f]{32}$/.test(upload) ? await objects.get(manifestKey(upload)) : undefined;
  const manifest = bytes && parseJson<Manifest>(bytes);
  if (manifest?.owner === owner && Date.now() < manifest.expires) return manifest;
  throw new Refusal(409, "There is no such upload here: it may have expired, or been used. Upload the files again.");
}

/** The files of an upload. It is refused unless every one is in. */
export async function stagedFiles(objects: ObjectStore, owner: string, upload: string): Promise<BucketFile[]> {
  const { files } = await manifestOf(objects, owner, upload);
  const folder = filesFolder(upload);
  const present = new Map((await objects.list(folder)).map((object) => [object.key, object]));
  const staged = files.map((file) => {
    const object = present.get(folder + file);
    if (!object) throw new Refusal(409, `The file ${quote(file)} is not there. Upload it first.`);
    return { ...object, file };
  });
  const size = sum(staged.map((object) => object.size));
  if (size <= LIMITS.uploadBytes) return staged;
  throw new Refusal(413, `The files have ${sizeText(size)}, and the limit is ${sizeText(LIMITS.uploadBytes)}.`);
}

/** Keeps a file that the service makes for an upload, until that is discarded or expires. */
export async function stageOwnFile(
  objects: ObjectStore,
  upload: string,
  file: string,
  chunks: AsyncIterable<Uint8Array>,
): Promise<BucketFile> {
  const key = `${uploadFolder(upload)}own/${randomBytes(8).toString("hex")}`;
  await objects.write(key, chunks);
  const [object] = await objects.list(key);
  return { ...object, file };
}

/** Copies these very versions to a folder that no signed form can reach. */
export async function pinFiles(objects: ObjectStore, files: BucketFile[], folder: string): Promise<void> {
  await manyAtOnce(files, (object) => objects.copy(object, folder + object.file));
}

export async function discardUpload(objects: ObjectStore, upload: string): Promise<void> {
  await objects.remove(manifestKey(upload));
  await manyAtOnce(await objects.list(uploadFolder(upload)), ({ key }) => objects.remove(key));
}
