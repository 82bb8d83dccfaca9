import {
  type CompletedPart,
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  type S3Client,
  UploadPartCopyCommand,
} from "@aws-sdk/client-s3";

/** S3 advises one request for each 85 to 90 MB/s, so a gigabyte in one request would take much of the API's time. */
export const COPY_PART_BYTES = 128 * 2 ** 20;
/** S3 may answer only when a copy is done. */
export const COPY_MS = 25_000;

type Place = { Bucket: string; Key: string };

/** Copies all parts of a large object at once. The copy appears whole or not at all. */
export async function copyInParts(
  client: S3Client,
  place: Place,
  source: { CopySource: string; CopySourceIfMatch: string },
  size: number,
): Promise<void> {
  const { UploadId } = await client.send(new CreateMultipartUploadCommand(place));
  const copies = Array.from({ length: Math.ceil(size / COPY_PART_BYTES) }, async (_, at): Promise<CompletedPart> => {
    const PartNumber = at + 1;
    const CopySourceRange = `bytes=${at * COPY_PART_BYTES}-${Math.min(PartNumber * COPY_PART_BYTES, size) - 1}`;
    const part = new UploadPartCopyCommand({ ...place, ...source, UploadId, PartNumber, CopySourceRange });
    const { CopyPartResult } = await client.send(part, { requestTimeout: COPY_MS });
    return { PartNumber, ETag: CopyPartResult?.ETag };
  });
  const Parts = await Promise.all(copies);
  await client.send(new CompleteMultipartUploadCommand({ ...place, UploadId, MultipartUpload: { Parts } }));
}
