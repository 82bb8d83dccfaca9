import { constants, getPriority, setPriority } from "node:os";
import { parentPort } from "node:worker_threads";
import type { APIGatewayProxyEventV2, SQSEvent } from "aws-lambda";
import { Piscina } from "piscina";
import { apiHandler } from "../../functions/api/handler.js";
import { scoreHandler } from "../../functions/consumers.js";
import { embeddedApi, lambdaContext } from "./invocation.js";
import { embeddedLogger } from "./logger.js";
import type { PoolCall } from "./worker-pool.js";

export type Invocation = { name: "score"; event: SQSEvent } | { name: "api"; event: APIGatewayProxyEventV2 };

/** The queues live in the main thread. */
export type Sending = { send: "sendJob" | "sendEvent"; body: string };

const notify = (sending: Sending): void => parentPort?.postMessage(sending);
const api = embeddedApi(Piscina.workerData, {
  sendJob: async (body) => notify({ send: "sendJob", body }),
  sendEvent: async (body) => notify({ send: "sendEvent", body }),
});
const logger = embeddedLogger();
const [score, serve] = [scoreHandler(api.storage, logger), apiHandler(api, logger)];

const JOB_PRIORITY = Math.min(getPriority() + 5, constants.priority.PRIORITY_LOW);

export default async function answer({ call: { name, event }, started }: PoolCall<Invocation>): Promise<unknown> {
  started.postMessage(null);
  if (name === "api") return serve(event, lambdaContext(name));
  // Where cores are short, requests go first. Only Linux sets this for one thread and not for the whole process.
  if (process.platform === "linux") setPriority(Math.max(JOB_PRIORITY, getPriority()));
  return score(event, lambdaContext(name));
}
