import { Validations } from "aws-cdk-lib";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import { Grant, type IGrantable, PolicyStatement, type Role } from "aws-cdk-lib/aws-iam";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import type { Queues } from "./queues.js";
import type { FunctionName } from "./timeouts.js";

export type Resources = { bucket: IBucket; table: ITable; queues: Queues };

type Folder =
  "gold" | "runs" | "staging" | "pending" | "receipts" | "decisions" | "contests" | "results" | "reports" | "downloads";
/** All of a folder, or some of its objects. */
type Place = Folder | `${Folder}/*.${string}`;
type Needs = {
  table: string[];
  objects: Partial<Record<"GetObject" | "PutObject" | "DeleteObject" | "AbortMultipartUpload", Place[]>>;
  sendsTo: (keyof Queues)[];
};

/**
 * All that each function may do, besides reading its own queue and writing its own logs. CDK's grant methods are
 * wider: `grantWrite` and `grantDelete` also allow deleting old versions, which are the bucket's backup.
 */
const NEEDS: Record<FunctionName, Needs> = {
  intake: { table: ["PutItem", "UpdateItem", "DeleteItem"], objects: {}, sendsTo: ["jobs"] },
  score: {
    table: ["GetItem", "Query", "PutItem", "UpdateItem"],
    objects: {
      GetObject: ["gold", "runs", "pending", "receipts", "decisions", "contests", "results"],
      PutObject: ["contests", "results", "reports"],
      AbortMultipartUpload: ["contests"],
      DeleteObject: ["results", "reports"],
    },
    sendsTo: ["jobs", "events"],
  },
  "dead-letter": {
    table: ["GetItem", "Query", "PutItem", "UpdateItem", "DeleteItem"],
    objects: {
      GetObject: ["contests", "results"],
      PutObject: ["contests", "reports", "results/*.errors"],
      DeleteObject: ["reports"],
    },
    sendsTo: ["jobs"],
  },
  api: {
    table: ["GetItem", "Query", "PutItem", "UpdateItem", "DeleteItem"],
    objects: {
      GetObject: ["gold", "runs", "staging", "pending", "receipts", "decisions", "contests", "results", "downloads"],
      // A presigned upload acts with the rights of the role that signed it.
      PutObject: ["gold", "runs", "staging", "pending", "receipts", "decisions", "contests", "downloads"],
      DeleteObject: ["gold", "runs", "staging", "pending", "receipts", "decisions"],
    },
    sendsTo: ["jobs"],
  },
};

export function grantFunction(name: FunctionName, role: Role, { bucket, table, queues }: Resources): void {
  const needs = NEEDS[name];
  const allow = (actions: string[], resources: string[]): void => {
    role.addToPolicy(new PolicyStatement({ actions, resources }));
  };
  allow(
    needs.table.map((action) => `dynamodb:${action}`),
    [table.tableArn],
  );
  allow(
    ["sqs:SendMessage"],
    needs.sendsTo.map((queue) => queues[queue].queueArn),
  );
  // Without this right on the whole bucket, S3 answers 403 for a missing object, not 404.
  allow(["s3:ListBucket"], [bucket.bucketArn]);
  for (const [action, places] of Object.entries(needs.objects)) {
    allow(
      [`s3:${action}`],
      places.map((place) => bucket.arnForObjects(place.includes("/") ? place : `${place}/*`)),
    );
  }
  if (Object.keys(needs.objects).length === 0) return;
  Validations.of(role).acknowledge({
    id: "AwsSolutions-IAM5",
    reason: "Each wildcard stands for the objects in one folder of the stack's bucket.",
  });
}

const ACTIONS = {
  read: ["s3:GetObject"],
  // `aws s3 cp` sends a large file in parts, and aborts them if it fails.
  write: ["s3:PutObject", "s3:AbortMultipartUpload", "s3:DeleteObject"],
};

/** For people and their jobs. It includes listing the bucket, which `aws s3 sync` needs. */
export function grantFolder(grantee: IGrantable, bucket: IBucket, folder: Folder, access: keyof typeof ACTIONS): Grant {
  const grant = (actions: string[], arn: string): Grant =>
    Grant.addToPrincipalOrResource({ grantee, actions, resourceArns: [arn], resource: bucket });
  return grant(ACTIONS[access], bucket.arnForObjects(`${folder}/*`)).combine(
    grant(["s3:ListBucket"], bucket.bucketArn),
  );
}
