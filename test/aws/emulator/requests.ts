import { arnOf } from "../../infra/template.js";

/** The parameters of S3 requests that ask for no right of their own. Any other makes the request unknown. */
const PLAIN_PARAMETER =
  /^(x-id|x-amz-.*|response-.*|list-type|prefix|delimiter|max-keys|continuation-token|start-after|encoding-type)$/i;
/** The parameters that start an upload in parts, send a part, and end it. */
const IN_PARTS = ["uploads", "partNumber,uploadId", "uploadId"];
const OBJECT_ACTIONS = { GET: "s3:GetObject", HEAD: "s3:GetObject", PUT: "s3:PutObject", DELETE: "s3:DeleteObject" };

/**
 * Who signed an HTTP request to AWS, and the rights that it needs, by AWS's Service Authorization Reference.
 * A request that is not understood needs a right that no role has.
 */
export async function readRequest({ method, url, headers }, body) {
  const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
  const isForm = headers["content-type"]?.startsWith("multipart/form-data");
  const form = isForm
    ? await new Response(body, { headers: { "content-type": headers["content-type"] } }).formData()
    : null;
  const credential =
    /Credential=([^,]+)/.exec(headers.authorization ?? "")?.[1] ??
    searchParams.get("X-Amz-Credential") ??
    form?.get("X-Amz-Credential");
  const target = headers["x-amz-target"];
  const needs = target
    ? jsonNeeds(target, JSON.parse(body))
    : s3Needs({ method, pathname, searchParams, headers, form, body });
  return {
    caller: credential?.split("/")[0] ?? "anonymous",
    checksum: headers["x-amz-checksum-crc32"] ?? searchParams.get("x-amz-checksum-crc32") ?? undefined,
    needs: needs ?? [{ action: "unknown", resource: target ?? `${method} ${url}` }],
  };
}

function jsonNeeds(target, input) {
  const [service, operation] = target.split(".");
  if (service === "AmazonSQS" && input.QueueUrl) {
    // A batch needs the right of its single form.
    return [{ action: `sqs:${operation.replace(/Batch$/, "")}`, resource: arnOf("SQS::Queue", input.QueueUrl) }];
  }
  const tables = input.TableName ? [input.TableName] : Object.keys(input.RequestItems ?? {});
  if (!service.startsWith("DynamoDB") || tables.length === 0) return undefined;
  const index = input.IndexName ? `/index/${input.IndexName}` : "";
  return tables.map((table) => ({
    action: `dynamodb:${operation}`,
    resource: arnOf("DynamoDB::Table", table) + index,
  }));
}

function s3Needs({ method, pathname, searchParams, headers, form, body }) {
  const [, name, ...segments] = pathname.split("/");
  const bucket = arnOf("S3::Bucket", name);
  const key = decodeURIComponent(segments.join("/"));
  const special = [...searchParams.keys()]
    .filter((parameter) => !PLAIN_PARAMETER.test(parameter))
    .sort()
    .join();
  const onObject = (action, objectKey) => ({ action, resource: `${bucket}/${objectKey}` });

  if (special === "delete" && method === "POST" && !body.includes("<VersionId>")) {
    return [...String(body).matchAll(/<Key>(.*?)<\/Key>/g)].map((match) => onObject("s3:DeleteObject", match[1]));
  }
  if (method === "DELETE" && special === "uploadId") return [onObject("s3:AbortMultipartUpload", key)];
  if (method !== "GET" && IN_PARTS.includes(special)) return [onObject("s3:PutObject", key)];
  if (special || headers["x-amz-tagging"] || headers["x-amz-acl"]) return undefined;
  if (headers["x-amz-copy-source"]) {
    const source = decodeURIComponent(headers["x-amz-copy-source"]).replace(/^\//, "");
    // Every source is taken to have tags and annotations, which a copy takes along unless it is told not to.
    const copied = [
      "Object",
      ...(headers["x-amz-tagging-directive"] === "REPLACE" ? [] : ["ObjectTagging"]),
      ...(headers["x-amz-object-annotation-directive"] === "EXCLUDE" ? [] : ["ObjectAnnotation"]),
    ];
    return copied.flatMap((what) => [
      { action: `s3:Get${what}`, resource: arnOf("S3::Bucket", source) },
      onObject(`s3:Put${what}`, key),
    ]);
  }
  if (form) return [onObject("s3:PutObject", form.get("key"))];
  if (!key) return method === "GET" ? [{ action: "s3:ListBucket", resource: bucket }] : undefined;
  return OBJECT_ACTIONS[method] && [onObject(OBJECT_ACTIONS[method], key)];
}
