import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/command.js";
import { CURRENT, RELEASED } from "./release.js";

/**
 * What holds data, or gives the address that users know, with the properties whose change makes CloudFormation replace
 * it ("Update requires: Replacement" in its template reference).
 */
const REPLACED_BY = {
  "AWS::S3::Bucket": ["BucketName", "BucketNamePrefix", "BucketNamespace", "ObjectLockEnabled"],
  "AWS::DynamoDB::Table": [
    "TableName",
    "KeySchema",
    "AttributeDefinitions",
    "LocalSecondaryIndexes",
    "ImportSourceSpecification",
  ],
  "AWS::SQS::Queue": ["QueueName", "FifoQueue"],
  "AWS::Logs::LogGroup": ["LogGroupName"],
  "AWS::SNS::Topic": ["TopicName", "FifoTopic"],
  "AWS::ApiGatewayV2::Api": ["ProtocolType"],
  // A stage or a route under a second id would clash with the first, which is deleted only afterwards.
  "AWS::ApiGatewayV2::Stage": ["ApiId", "StageName"],
  "AWS::ApiGatewayV2::Route": ["ApiId", "RouteKey"],
};

const TEAM = {
  name: "team",
  writers: ["arn:aws:iam::111122223333:role/training"],
  admins: ["arn:aws:iam::111122223333:user/curator"],
  workerMemoryMb: 1024,
  workerConcurrency: 2,
  retentionDays: 7,
  requestsPerSecond: 1,
  alarmEmail: "team@example.com",
  tags: { project: "ner" },
};

const OWN_APP = `
import { App, Stack } from "aws-cdk-lib";
import { Spantally } from "spantally/cdk";
const app = new App();
new Spantally(new Stack(app, "spantally-team"), "Scores");
app.synth();`;

/** `run` gives Node's arguments and folder, from the package's folder and one that holds teams.json. */
async function templateOf(folder, run) {
  const scratch = scratchFolder({ "teams.json": JSON.stringify({ teams: [TEAM] }) });
  const { context } = JSON.parse(readFileSync(join(folder, "cdk.json"), "utf8"));
  const env = { ...process.env, CDK_OUTDIR: join(scratch, "out"), CDK_CONTEXT_JSON: JSON.stringify(context) };
  const { args, cwd } = run(folder, scratch);
  await promisify(execFile)(process.execPath, args, { cwd, env });
  return JSON.parse(readFileSync(join(scratch, "out/spantally-team.template.json"), "utf8"));
}

const identityOf = ({ Type, DeletionPolicy, UpdateReplacePolicy, Properties = {} } = {}) => ({
  Type,
  DeletionPolicy,
  UpdateReplacePolicy,
  ...Object.fromEntries((REPLACED_BY[Type] ?? []).map((name) => [name, Properties[name]])),
});

test.for([
  ["a team's stack", (folder, scratch) => ({ args: [join(folder, "dist/infra/app.js")], cwd: scratch })],
  ["the construct in another app", (folder) => ({ args: ["--input-type=module", "-e", OWN_APP], cwd: folder })],
])("an upgrade of %s keeps its bucket, table, queues, logs, address and outputs", async ([, run]) => {
  const [released, current] = await Promise.all([RELEASED, CURRENT].map((folder) => templateOf(folder, run)));
  const kept = Object.entries(released.Resources).filter(([, { Type }]) => Type in REPLACED_BY);
  expect(new Set(kept.map(([, { Type }]) => Type))).toEqual(new Set(Object.keys(REPLACED_BY)));
  for (const [id, resource] of kept) expect(identityOf(current.Resources[id]), id).toEqual(identityOf(resource));
  expect(current.Outputs ?? {}).toMatchObject(released.Outputs ?? {});
});
