import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import {
  CopyObjectCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  type S3Client,
} from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { createPresignedPost } from "@aws-sdk/s3-presigned-post";
import { getSignedUrl } from "@aws-sdk/s3-request-presigner";
import {
  type ByteRange,
  byKey,
  decodeKey,
  ObjectChanged,
  type ObjectStore,
  ObjectUnreadable,
  SIGNED_SECONDS,
  type StoredObject,
} from "./objects.js";
import { COPY_MS, COPY_PART_BYTES, copyInParts } from "./s3-parts.js";

const CHECKED = { ChecksumAlgorithm: "CRC32" } as const;

/** By default a copy takes its source's tags and annotations too, which needs rights that no role has. */
const CONTENTS_ONLY = { TaggingDirective: "REPLACE", AnnotationDirective: "EXCLUDE" } as const;

/** Tells the errors of one object from the faults that are worth another try. */
function explained(key: string, cause: Error): Error {
  const { name, message } = cause;
  if (["NoSuchKey", "PreconditionFailed"].includes(name)) return new ObjectChanged(key, { cause });
  const isEncrypted =
    /^KMS\.(AccessDenied|Disabled|NotFound|KMSInvalidState|InvalidKeyUsage)/.test(name) ||
    (["AccessDenied", "InvalidRequest"].includes(name) && /kms|encrypt|ciphertext/i.test(message));
  if (isEncrypted) {
    const remedy = "Copy it in again with the bucket's own encryption (aws s3 cp --sse AES256).";
    return new ObjectUnreadable(`the service cannot decrypt this object (${name}: ${message}). ${remedy}`, { cause });
  }
  if (name !== "InvalidObjectState") return cause;
  return new ObjectUnreadable("this object is archived. Restore it, and copy it in again.", { cause });
}

export function s3Store(client: S3Client, Bucket: string): ObjectStore {
  async function bodyOf({ key, etag }: StoredObject, range?: ByteRange): Promise<AsyncIterable<Uint8Array>> {
    const Range = range && `bytes=${range.start}-${range.end - 1}`;
    const { Body } = await client
      .send(new GetObjectCommand({ Bucket, Key: key, IfMatch: `"${etag}"`, Range }))
      .catch((cause: Error) => Promise.reject(explained(key, cause)));
    return Body as AsyncIterable<Uint8Array>;
  }

  return {
    async list(Prefix) {
      const objects: StoredObject[] = [];
      // A key may hold characters that the listing's XML cannot.
      for await (const page of paginateListObjectsV2({ client }, { Bucket, Prefix, EncodingType: "url" })) {
        for (const { Key = "", ETag = "", Size = 0, LastModified = new Date(0) } of page.Contents ?? []) {
          const modified = LastModified.toISOString();
          objects.push({ key: decodeKey(Key), etag: ETag.replaceAll('"', ""), size: Size, modified });
        }
      }
      return objects.sort(byKey);
    },

    async *read(object, range) {
      yield* await bodyOf(object, range);
    },

    readStart: async (object, length) => buffer(await bodyOf(object, { start: 0, end: length })),

    async get(Key) {
      try {
        const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }));
        return await Body?.transformToByteArray();
      } catch (error) {
        if ((error as Error).name === "NoSuchKey") return undefined;
        throw error;
      }
    },

    async put(Key, Body) {
      const ContentType = Key.endsWith(".json") ? "application/json" : undefined;
      await client.send(new PutObjectCommand({ Bucket, Key, Body, ContentType, ...CHECKED }));
    },

    async write(Key, chunks) {
      const params = { Bucket, Key, Body: Readable.from(chunks, { objectMode: false }), ...CHECKED };
      // The bucket's lifecycle rule clears away the parts of an upload that fails.
      await new Upload({ client, params, queueSize: 4, leavePartsOnError: true }).done();
    },

    async copy({ key, etag, size }, Key) {
      const CopySource = [Bucket, ...key.split("/")].map(encodeURIComponent).join("/");
      const source = { CopySource, CopySourceIfMatch: `"${etag}"` };
      const copying =
        size > COPY_PART_BYTES
          ? copyInParts(client, { Bucket, Key }, source, size)
          : client.send(new CopyObjectCommand({ Bucket, Key, ...source, ...CONTENTS_ONLY }), {
              requestTimeout: COPY_MS,
            });
      await copying.catch((cause: Error) => Promise.reject(explained(key, cause)));
    },

    // A bucket has neither links nor folders.
    checkChange: async () => {},

    async remove(Key) {
      await client.send(new DeleteObjectCommand({ Bucket, Key }));
    },

    signUpload: (Key, maxBytes) =>
      createPresignedPost(client, {
        Bucket,
        Key,
        Expires: SIGNED_SECONDS,
        Conditions: [["content-length-range", 0, maxBytes]],
      }),

    signDownload: (Key, ResponseContentType) =>
      getSignedUrl(client, new GetObjectCommand({ Bucket, Key, ResponseContentType }), { expiresIn: SIGNED_SECONDS }),
  };
}
