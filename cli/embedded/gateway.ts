import type { IncomingMessage } from "node:http";
import type { APIGatewayProxyEventHeaders, APIGatewayProxyEventV2 } from "aws-lambda";
import { matchRoute, routeKey } from "../../functions/api/route-list.js";
import { LIMITS } from "../../shared/service/limits.js";
import { Refusal } from "../../shared/service/refusal.js";

/** Without a token, only this keeps out a page of another site, whether it posts to us or points its name at us. */
export function refuseForeign({ headers: { host = "", origin } }: IncomingMessage): void {
  const own = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(host) && [undefined, `http://${host}`].includes(origin);
  if (!own) throw new Refusal(403, "This server has no token, so it serves only localhost. Set SPANTALLY_TOKEN.");
}

/** A request as the HTTP API hands it to Lambda (payload 2.0): the path decoded, and the body in base64. */
export async function gatewayEvent(request: IncomingMessage): Promise<APIGatewayProxyEventV2> {
  const [path, ...query] = (request.url ?? "/").split("?");
  const { route, names } = matchRoute(request.method ?? "", path);
  const headers: APIGatewayProxyEventHeaders = {
    ...(request.headers as APIGatewayProxyEventHeaders),
    "x-forwarded-proto": "http",
  };
  return {
    version: "2.0",
    routeKey: route ? routeKey(route) : "$default",
    rawPath: decoded(path),
    rawQueryString: query.join("?"),
    headers,
    pathParameters: Object.fromEntries(Object.entries(names).map(([name, value]) => [name, decoded(value)])),
    body: (await startOfBody(request)).toString("base64"),
    isBase64Encoded: true,
    // After the body, so that nobody can begin a request before a deadline and end it later.
    requestContext: { timeEpoch: Date.now() },
  } as APIGatewayProxyEventV2;
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new Refusal(400, "The path has a % that starts no escape of UTF-8. Names cannot hold %.");
  }
}

/** Enough of the body for the handler to take it, or to see that it is too large. */
async function startOfBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LIMITS.bodyBytes) break;
  }
  return Buffer.concat(chunks);
}
