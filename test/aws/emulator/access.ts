import { allows } from "../../infra/template.js";
import { readRequest } from "./requests.js";
import { forward, listen, relay } from "./server.js";

const ADMINISTRATOR = [{ Effect: "Allow", Action: "*", Resource: "*" }];

/**
 * Plays IAM, in front of moto, whose own checks refuse correct grants. A function's access key is its name, so every
 * request that it sends or presigns is judged by its role in the template. The tests' own key is an administrator's.
 */
export async function startAccessCheck(motoUrl, stack) {
  const access = {
    /** Each right that was needed: `{ caller, action, resource, allowed, checksum }`. */
    calls: [],
    /** Set this to make the calls that it picks fail, as in an outage. */
    failing: (_call) => false,
    /** Set this to hold up calls, until the promise that it gives is settled. */
    delay: (_call) => undefined,
  };

  const server = await listen(async (request, body, response) => {
    const { caller, checksum, needs } = await readRequest(request, body);
    const isOperator = caller === process.env.AWS_ACCESS_KEY_ID;
    const statements = isOperator ? ADMINISTRATOR : stack.statementsOf(stack.functions[caller]?.Role);
    const calls = needs.map((need) => ({
      caller,
      checksum,
      ...need,
      allowed: allows(statements, need.action, need.resource),
    }));
    access.calls.push(...calls);

    await Promise.all(calls.map(access.delay));

    const refuse = (status, code) => {
      const isJson = "x-amz-target" in request.headers;
      response.writeHead(status).end(isJson ? JSON.stringify({ __type: code }) : `<Error><Code>${code}</Code></Error>`);
    };
    if (calls.some(({ allowed }) => !allowed)) return refuse(403, "AccessDenied");
    if (calls.some(access.failing)) return refuse(500, "InternalError");

    const reply = await forward(motoUrl, request, body).catch((error) => void response.destroy(error));
    if (!reply) return;
    // S3 admits that an object is missing only to those who may list the bucket.
    const [{ action, resource }] = needs;
    const isHidden = action === "s3:GetObject" && !allows(statements, "s3:ListBucket", resource.split("/")[0]);
    if (reply.statusCode === 404 && isHidden) {
      reply.resume();
      return refuse(403, "AccessDenied");
    }
    // S3 heeds this parameter of a download, and moto does not.
    const contentType = new URL(request.url, motoUrl).searchParams.get("response-content-type");
    if (contentType) reply.headers["content-type"] = contentType;
    relay(reply, response);
  });
  return Object.assign(access, server);
}
