import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { S3Client } from "@aws-sdk/client-s3";
import { SQSClient } from "@aws-sdk/client-sqs";
import { sqsQueues } from "./queues.js";
import { s3Store } from "./s3.js";
import type { Storage } from "./storage.js";
import { dynamoTable, type Table } from "./table.js";

// By default the SDK waits for ever, and a request past its timeout is only logged.
const timeouts = { connectionTimeout: 3_000, requestTimeout: 5_000, throwOnRequestTimeout: true };

export const awsTable = (name: string): Table =>
  dynamoTable(new DynamoDBClient({ requestHandler: timeouts, maxAttempts: 6 }), name);

/** The storage that a function's environment names. */
export function awsStorage(env: Record<string, string | undefined>): Storage {
  const { BUCKET_NAME = "", TABLE_NAME = "", JOB_QUEUE_URL = "", EVENT_QUEUE_URL = "" } = env;
  // The request's timeout ends when the reply begins. The socket's goes on, through a body that is read slowly.
  const s3 = new S3Client({
    // A call that waits for a free socket is on the connection's timeout, so there are more sockets than calls at once.
    requestHandler: { ...timeouts, requestTimeout: 10_000, socketTimeout: 60_000, httpsAgent: { maxSockets: 400 } },
    // The SDK would work out S3's CRC64 of each file in JavaScript, which takes a good part of the time to score it.
    responseChecksumValidation: "WHEN_REQUIRED",
    // Without this, every read would carry the checksum of an empty body. Each write asks for its own checksum.
    requestChecksumCalculation: "WHEN_REQUIRED",
  });
  return {
    bucket: BUCKET_NAME,
    objects: s3Store(s3, BUCKET_NAME),
    table: awsTable(TABLE_NAME),
    queues: sqsQueues(new SQSClient({ requestHandler: timeouts }), { jobs: JOB_QUEUE_URL, events: EVENT_QUEUE_URL }),
  };
}
