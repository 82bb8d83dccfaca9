import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { APIGatewayProxyEventV2, SQSBatchResponse } from "aws-lambda";
import { apiHandler } from "../../functions/api/handler.js";
import { OPERATIONS } from "../../functions/api/operations.js";
import type { Reply } from "../../functions/api/replies.js";
import type { RouteKey } from "../../functions/api/route-list.js";
import { deadLetterHandler, intakeHandler } from "../../functions/consumers.js";
import { breakLocks } from "../../shared/service/changes/lock.js";
import { indexJobSchema } from "../../shared/service/errors/stored-index.js";
import { type Job, jobSchema } from "../../shared/service/pipeline/jobs.js";
import { rebuild } from "../../shared/service/pipeline/recovery.js";
import type { Storage } from "../../shared/storage/storage.js";
import { expireObjects } from "./bucket.js";
import { embeddedApi, lambdaContext, type Settings, TIMEOUT_MS } from "./invocation.js";
import type { Invocation, Sending } from "./job-worker.js";
import { deliver } from "./local-queue.js";
import { embeddedLogger } from "./logger.js";
import { watch } from "./watcher.js";
import { type Invoke, workerPool } from "./worker-pool.js";

/** Longer than the watcher's pause, so that a job is superseded if more files follow. */
const JOB_DELAY_MS = 300;
/** About what a stack's API function has by default. */
const REQUEST_HEAP_MB = 1600;
const EXPIRY_MS = 60 * 60_000;

/** A list by a metric or a part reads every run's report, and a format lays out all of one. */
const isHeavy = ({ routeKey, rawQueryString }: APIGatewayProxyEventV2): boolean =>
  OPERATIONS[routeKey as RouteKey]?.heavy === true || /(^|&)(metric|part|format)=[^&]/.test(rawQueryString);

/** Connects the four handlers as the stack does, and returns the API's. `onJob` hears of each job that has ended. */
export async function startPipeline(
  settings: Settings,
  onJob: (storage: Storage, job: Job) => Promise<void>,
): Promise<(event: APIGatewayProxyEventV2) => Promise<Reply>> {
  const queues = {
    sendJob: async (body: string) => void runJob(body),
    sendEvent: async (body: string) => void runIntake(body),
  };
  const api = embeddedApi(settings, queues);
  const { storage } = api;
  const logger = embeddedLogger();
  const [intake, deadLetter] = [intakeHandler(storage, logger), deadLetterHandler(storage, logger)];
  const serve = apiHandler(api, logger);
  const poolOf = (size: number, heapMb?: number): Invoke<Invocation> =>
    workerPool<Invocation, Sending>({
      script: new URL("job-worker.mjs", import.meta.url),
      size,
      heapMb,
      data: settings,
      timeoutMs: TIMEOUT_MS,
      onNotice: ({ send, body }) => void queues[send](body),
    });
  const jobWorkers = poolOf(Math.max(1, Math.min(4, availableParallelism() - 1)));
  // Requests have workers of their own, so that they never wait behind a pile of jobs.
  const requestWorkers = poolOf(2, REQUEST_HEAP_MB);
  // Nor does a score wait for the listing of another run's errors.
  const indexWorkers = poolOf(1);

  const giveUp = (body: string) => deliver(body, (event) => deadLetter(event, lambdaContext("dead-letter")));

  async function runIntake(body: string): Promise<void> {
    if (!(await deliver(body, (event) => intake(event, lambdaContext("intake"))))) await giveUp(body);
  }

  async function runJob(body: string): Promise<void> {
    await sleep(JOB_DELAY_MS);
    const workers = indexJobSchema.safeParse(JSON.parse(body)).success ? indexWorkers : jobWorkers;
    const taken = await deliver(body, (event) =>
      workers<SQSBatchResponse>({ name: "score", event }).catch((error: Error) => {
        logger.error("A job's worker died", { error });
        throw error;
      }),
    );
    if (!taken) await giveUp(body);
    const { data: job } = jobSchema.safeParse(JSON.parse(body));
    if (job) await onJob(storage, job).catch((error) => logger.error("A job could not be announced", { error }));
  }

  await breakLocks(storage.table);
  await watch(storage.objects, queues.sendEvent);
  // The queues died with the last process, and files may have come and gone since.
  await rebuild(storage);
  await expireObjects(storage.objects);
  setInterval(
    () => expireObjects(storage.objects).catch((error) => logger.error("Uploads could not expire", { error })),
    EXPIRY_MS,
  );

  return (event) =>
    isHeavy(event) ? requestWorkers<Reply>({ name: "api", event }) : serve(event, lambdaContext("api"));
}
