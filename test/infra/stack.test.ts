import { CfnResource, Stack, Validations } from "aws-cdk-lib";
import { Bucket } from "aws-cdk-lib/aws-s3";
import { AwsSolutionsChecks } from "cdk-nag";
import { describe, expect, test } from "vitest";
import { needsNoToken, ROUTES, routeKey } from "../../functions/api/route-list.js";
import { TeamStack } from "../../infra/team-stack.js";
import { parseTeams } from "../../infra/teams.js";
import { projectContext, synthesize } from "./synthesize.js";
import { ACCOUNT, allows, fillIn } from "./template.js";

const WRITER = "arn:aws:iam::111122223333:role/training";
const ADMIN = "arn:aws:iam::111122223333:user/curator";
const TEAMS = [
  { name: "plain" },
  {
    name: "tuned",
    account: "111122223333",
    region: "eu-west-1",
    writers: [WRITER],
    admins: [ADMIN],
    workerMemoryMb: 512,
    apiMemoryMb: 512,
    workerConcurrency: 20,
    retentionDays: 14,
    requestsPerSecond: 5,
    publicRequestsPerSecond: 9,
    alarmRequestsPerHour: 100,
    alarmEmail: "alarms@example.com",
    tags: { "cost centre": "42" },
  },
];
const BUCKET = "arn:aws:s3:::ServiceBucket91D6FFCF";

/** With the context of cdk.json, under cdk-nag and CDK's own validator. */
const validated = (build) =>
  synthesize(
    (app) => {
      build(app);
      Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
    },
    { context: { ...projectContext, "@aws-cdk/core:failSynthOnValidationErrors": false } },
  );

const synthesis = validated((app) => {
  for (const team of parseTeams(JSON.stringify({ teams: TEAMS })).teams) new TeamStack(app, team);
});
const [plain, tuned] = synthesis.stacks.map(({ template }) => fillIn(template));

describe("validators", () => {
  test("cdk-nag and CDK's validator find nothing", () => expect(synthesis.findings).toEqual([]));

  test("both do find the faults of a bad stack", () => {
    const { findings } = validated((app) => {
      const properties = { VisibilityTimeout: 99999 };
      new CfnResource(new Stack(app, "Bad"), "Queue", { type: "AWS::SQS::Queue", properties });
      new Bucket(new Stack(app, "Open"), "Bucket");
    });
    expect(findings.map(({ pluginName }) => pluginName).sort()).toEqual(["AwsSolutions", "CloudFormation Validate"]);
  });
});

describe("stacks", () => {
  test("each team has a stack of its name, in its account and region", () => {
    expect(synthesis.stacks.map(({ stackName, environment }) => [stackName, environment.name])).toEqual([
      ["spantally-plain", "aws://unknown-account/unknown-region"],
      ["spantally-tuned", "aws://111122223333/eu-west-1"],
    ]);
  });

  test("no fixed name or export keeps two from sharing an account", () => {
    const { Resources, Outputs } = synthesis.stacks[1].template;
    const named = Object.keys(Resources).filter(
      (id) => `${Resources[id].Type.split("::")[2]}Name` in Resources[id].Properties,
    );
    // These names need only differ within their gateway or role, or hold the gateway's id.
    const isFixed = (id) => !/Stage|DefaultPolicy/.test(id) && !Resources[id].Properties.LogGroupName?.["Fn::Join"];
    expect(named.filter(isFixed)).toEqual([]);
    expect(Object.values(Outputs).filter((output) => output.Export)).toEqual([]);
  });

  test("there is no custom resource, and no kind of resource that bills for capacity", () => {
    const types = Object.values(synthesis.stacks[1].template.Resources).map(({ Type }) => Type.replace("AWS::", ""));
    expect([...new Set(types)].sort().join(" ")).toBe(
      "ApiGatewayV2::Api ApiGatewayV2::Integration ApiGatewayV2::Route ApiGatewayV2::Stage CloudWatch::Alarm " +
        "DynamoDB::Table IAM::Policy IAM::Role Lambda::EventSourceMapping Lambda::Function Lambda::Permission " +
        "Logs::LogGroup S3::Bucket S3::BucketPolicy SNS::Subscription SNS::Topic SNS::TopicPolicy SQS::Queue " +
        "SQS::QueuePolicy",
    );
  });

  test("outputs name the URL, the bucket and the table", () => {
    expect(plain.outputs).toEqual({
      ApiUrl: plain.all("ApiGatewayV2::Api")[0].id,
      BucketName: plain.all("S3::Bucket")[0].id,
      TableName: plain.all("DynamoDB::Table")[0].id,
    });
  });

  test("a team's settings reach its resources", () => {
    expect(Object.values(tuned.functions).map(({ MemorySize }) => MemorySize)).toEqual([512, 512, 512, 512]);
    expect(tuned.all("Lambda::EventSourceMapping")[1]).toMatchObject({
      FunctionName: tuned.functions.score.id,
      ScalingConfig: { MaximumConcurrency: 20 },
    });
    expect(tuned.all("Logs::LogGroup").map(({ RetentionInDays }) => RetentionInDays)).toEqual([14, 14, 14, 14, 14]);
    expect(tuned.all("S3::Bucket")[0].LifecycleConfiguration.Rules[0].NoncurrentVersionExpiration.NoncurrentDays).toBe(
      14,
    );
    expect(tuned.all("ApiGatewayV2::Stage")[0].DefaultRouteSettings.ThrottlingRateLimit).toBe(5);
    expect(tuned.all("ApiGatewayV2::Stage")[0].RouteSettings["GET /v1/me"].ThrottlingRateLimit).toBe(5);
    expect(tuned.all("CloudWatch::Alarm").at(-1).Threshold).toBe(100);
    expect(tuned.all("SNS::Subscription")).toMatchObject([{ Protocol: "email", Endpoint: "alarms@example.com" }]);
    expect(synthesis.stacks[1].tags).toEqual({ "cost centre": "42", "spantally:team": "tuned" });
    expect(tuned.functions.score.Tags).toContainEqual({ Key: "cost centre", Value: "42" });
  });

  test.each([
    [WRITER, "s3:PutObject", "runs/d/r.txt", true],
    [WRITER, "s3:GetObject", "reports/d/r.json", true],
    [WRITER, "s3:GetObject", "gold/d/en.conll", false],
    [WRITER, "s3:PutObject", "gold/d/en.conll", false],
    [ADMIN, "s3:PutObject", "gold/d/en.conll", true],
    [ADMIN, "s3:PutObject", "runs/d/r.txt", true],
    [ADMIN, "s3:PutObject", "results/d/r.json", false],
    [ADMIN, "s3:DeleteObjectVersion", "gold/d/en.conll", false],
  ])("the bucket lets %s call %s on %s: %s", (arn, action, key, expected) => {
    const { Statement } = tuned.all("S3::BucketPolicy")[0].PolicyDocument;
    const own = Statement.filter(({ Principal }) => [Principal.AWS].flat().includes(arn));
    expect(allows(own, action, `${BUCKET}/${key}`)).toBe(expected);
  });
});

describe("data", () => {
  test("bucket and table are kept, under ids that must not change: a new id is a new, empty resource", () => {
    const kept = { DeletionPolicy: "RetainExceptOnCreate", UpdateReplacePolicy: "Retain" };
    expect(plain.all("S3::Bucket")).toMatchObject([{ id: "ServiceBucket91D6FFCF", ...kept }]);
    expect(plain.all("DynamoDB::Table")).toMatchObject([{ id: "ServiceTable603BACCB", ...kept }]);
  });

  test("the table is paid by the request, and can be restored", () => {
    expect(plain.all("DynamoDB::Table")[0]).toMatchObject({
      BillingMode: "PAY_PER_REQUEST",
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
    });
  });

  test("the bucket is private, encrypted, versioned and TLS-only", () => {
    const [bucket] = plain.all("S3::Bucket");
    expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
    expect(JSON.stringify(bucket.BucketEncryption)).toContain("AES256");
    expect(bucket.VersioningConfiguration.Status).toBe("Enabled");
    expect(plain.all("S3::BucketPolicy")[0].PolicyDocument.Statement).toMatchObject([
      { Effect: "Deny", Action: "s3:*", Condition: { Bool: { "aws:SecureTransport": "false" } } },
    ]);
  });

  test("only the page's origin may use the bucket from a browser", () => {
    expect(plain.all("S3::Bucket")[0].CorsConfiguration.CorsRules).toMatchObject([
      { AllowedOrigins: [plain.outputs.ApiUrl], AllowedMethods: ["GET", "POST"] },
    ]);
  });

  test("no current object expires but a download, or an upload that was never completed", () => {
    const { Rules } = plain.all("S3::Bucket")[0].LifecycleConfiguration;
    expect(Rules.filter((rule) => rule.ExpirationInDays).map((rule) => rule.Prefix)).toEqual([
      "downloads/",
      "staging/",
    ]);
  });

  test("changes to gold and runs, and no others, go to a queue that already lets S3 send", () => {
    const [bucket] = plain.all("S3::Bucket");
    const rules = bucket.NotificationConfiguration.QueueConfigurations;
    expect(rules.map(({ Event, Filter }) => `${Filter.S3Key.Rules[0].Value} ${Event}`)).toEqual([
      "gold/ s3:ObjectCreated:*",
      "gold/ s3:ObjectRemoved:*",
      "runs/ s3:ObjectCreated:*",
      "runs/ s3:ObjectRemoved:*",
    ]);
    const policy = plain.all("SQS::QueuePolicy").find(({ id }) => bucket.DependsOn.includes(id));
    expect(policy.PolicyDocument.Statement).toContainEqual({
      Effect: "Allow",
      Principal: { Service: "s3.amazonaws.com" },
      Action: "sqs:SendMessage",
      Resource: rules[0].Queue,
      Condition: { StringEquals: { "aws:SourceAccount": ACCOUNT } },
    });
  });
});

describe("functions", () => {
  const NAMES = ["intake", "score", "dead-letter", "api"];

  test.each(NAMES)("%s runs on Node 24 and arm64, within a new account's limits", (name) => {
    const lambda = plain.functions[name];
    expect(lambda).toMatchObject({ Runtime: "nodejs24.x", Architectures: ["arm64"], Handler: "index.handler" });
    expect(lambda.MemorySize).toBeLessThanOrEqual(3008);
    expect(lambda.ReservedConcurrentExecutions).toBeUndefined();
  });

  test("the queues' readers leave the API two of a new account's ten executions", () => {
    const limits = plain.all("Lambda::EventSourceMapping").map((source) => source.ScalingConfig.MaximumConcurrency);
    expect(limits.reduce((sum, limit) => sum + limit)).toBeLessThanOrEqual(8);
  });

  test.each([
    ["intake", 10, 5],
    ["score", 1, 3],
    ["dead-letter", 10, undefined],
  ])("%s reads batches of %i, with %s tries", (name, BatchSize, tries) => {
    const lambda = plain.functions[name];
    const source = plain.all("Lambda::EventSourceMapping").find(({ FunctionName }) => FunctionName === lambda.id);
    const queue = plain.all("SQS::Queue").find(({ id }) => source.EventSourceArn.endsWith(id));
    expect(source).toMatchObject({ BatchSize, FunctionResponseTypes: ["ReportBatchItemFailures"] });
    expect(queue).toMatchObject({ VisibilityTimeout: 6 * lambda.Timeout, SqsManagedSseEnabled: true });
    expect(queue.RedrivePolicy?.maxReceiveCount).toBe(tries);
  });

  test.each(NAMES)("%s has only named actions on the stack's own resources", (name) => {
    const { Role } = plain.functions[name];
    const statements = plain.statementsOf(Role);
    expect(plain.all("IAM::Role").find(({ id }) => id === Role).ManagedPolicyArns).toBeUndefined();
    expect(statements.flatMap(({ Action }) => Action).join()).not.toContain("*");
    for (const resource of statements.flatMap(({ Resource }) => Resource)) {
      expect(resource).toMatch(/(^|[:/])Service\w+(\/[a-z]+\/\*(\.errors)?)?$/);
    }
  });

  test.each([
    ["s3:DeleteObject", "gold/d/en.conll", ["api"]],
    ["s3:DeleteObject", "contests/c/contest.json", []],
    ["s3:DeleteObjectVersion", "gold/d/en.conll", []],
    ["s3:DeleteObjectVersion", "runs/d/r.txt", []],
    ["s3:PutObject", "gold/d/en.conll", ["api"]],
    ["s3:PutObject", "runs/d/r.txt", ["api"]],
    ["s3:PutObject", "results/d/r.json", ["score"]],
    ["s3:PutObject", "results/d/r.errors", ["score", "dead-letter"]],
    ["s3:GetObject", "gold/d/en.conll", ["score", "api"]],
    ["s3:GetObject", "decisions/d/u1.json", ["score", "api"]],
    ["s3:PutObject", "decisions/d/u1.json", ["api"]],
    ["s3:DeleteObject", "decisions/d/u1.json", ["api"]],
  ])("%s on %s is for %j", (action, key, expected) => {
    const may = (name) => allows(plain.statementsOf(plain.functions[name].Role), action, `${BUCKET}/${key}`);
    expect(NAMES.filter(may)).toEqual(expected);
  });
});

describe("gateway and alarms", () => {
  test("the gateway has the API's routes, throttled, and logs no header", () => {
    expect(plain.all("ApiGatewayV2::Route").map(({ RouteKey }) => RouteKey)).toEqual(ROUTES.map(routeKey));
    expect(plain.all("ApiGatewayV2::Integration")).toMatchObject([
      { IntegrationUri: plain.functions.api.id, PayloadFormatVersion: "2.0" },
    ]);
    const [stage] = plain.all("ApiGatewayV2::Stage");
    expect(stage).toMatchObject({
      StageName: "$default",
      DefaultRouteSettings: { ThrottlingRateLimit: 50, ThrottlingBurstLimit: 100 },
    });
    expect(stage.AccessLogSettings.Format).not.toMatch(/header|authoriz/i);
  });

  test("each public route has a low rate", () => {
    const [{ RouteSettings }] = plain.all("ApiGatewayV2::Stage");
    const slow = Object.keys(RouteSettings).filter((key) => RouteSettings[key].ThrottlingRateLimit <= 10);
    expect(slow).toEqual(ROUTES.filter(needsNoToken).map(routeKey));
    expect(RouteSettings).toMatchObject({
      "GET /app.js": { ThrottlingRateLimit: 2, ThrottlingBurstLimit: 50 },
      "GET /v1/me": { ThrottlingRateLimit: 10, ThrottlingBurstLimit: 50 },
    });
  });

  test("a stranger who uses one public route to the full raises an alarm", () => {
    const { ThrottlingRateLimit } = plain.all("ApiGatewayV2::Stage")[0].RouteSettings["GET /app.js"];
    const alarm = plain.all("CloudWatch::Alarm").find(({ MetricName }) => MetricName === "Count");
    expect(alarm.Statistic).toBe("Sum");
    expect(alarm.Threshold).toBeLessThan(ThrottlingRateLimit * alarm.Period);
  });

  test("dead letters, old messages, API errors and floods go to a topic that CloudWatch may publish to", () => {
    const [{ id: topic }] = plain.all("SNS::Topic");
    const alarms = plain.all("CloudWatch::Alarm");
    expect(
      alarms.map(({ MetricName, Dimensions, AlarmActions }) => [MetricName, Dimensions[0].Value, AlarmActions]),
    ).toEqual([
      ["Invocations", plain.functions["dead-letter"].id, [topic]],
      ["ApproximateAgeOfOldestMessage", expect.stringContaining("Events"), [topic]],
      ["ApproximateAgeOfOldestMessage", expect.stringContaining("Jobs"), [topic]],
      ["5xx", plain.outputs.ApiUrl, [topic]],
      ["Count", plain.outputs.ApiUrl, [topic]],
    ]);
    expect(plain.all("SNS::TopicPolicy")[0].PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({ Effect: "Allow", Principal: { Service: "cloudwatch.amazonaws.com" }, Resource: topic }),
    );
  });
});
