import { Validations } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import {
  type CfnRoute,
  type CfnStage,
  HttpApi,
  type HttpMethod,
  HttpStage,
  LogGroupLogDestination,
} from "aws-cdk-lib/aws-apigatewayv2";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import type { Construct } from "constructs";
import { addLogGroup } from "./logs.js";
import { type GatewayRoute, stageThrottle } from "./routes.js";
import type { Settings } from "./settings.js";

/** No header is logged, and so no token. */
const ACCESS_LOG = {
  requestId: "$context.requestId",
  time: "$context.requestTime",
  ip: "$context.identity.sourceIp",
  route: "$context.routeKey",
  status: "$context.status",
  milliseconds: "$context.responseLatency",
  error: "$context.integrationErrorMessage",
};

export const addGateway = (scope: Construct): HttpApi =>
  new HttpApi(scope, "Gateway", { apiName: scope.node.path, createDefaultStage: false });

/** There is no catch-all route, so a request for any other path costs no invocation. */
export function addRoutes(gateway: HttpApi, handler: IFunction, routes: GatewayRoute[], settings: Settings): void {
  Validations.of(gateway).acknowledge({
    id: "AwsSolutions-APIG4",
    reason: "The function checks token and role itself, without a cache, so that a revoked token stops at once.",
  });
  const integration = new HttpLambdaIntegration("Integration", handler, { scopePermissionToRoute: false });
  const resources = routes.map(({ key }) => {
    const [method, path] = key.split(" ");
    const [route] = gateway.addRoutes({ path, methods: [method as HttpMethod], integration });
    return route.node.defaultChild as CfnRoute;
  });
  // The gateway can refuse two changes at once, so each waits for the one before. The stage comes last, since a
  // setting for a route that is not there yet fails the deploy.
  const inOrder = [...resources, addStage(gateway, routes, settings)];
  for (let at = 1; at < inOrder.length; at++) inOrder[at].node.addDependency(inOrder[at - 1]);
}

function addStage(gateway: HttpApi, routes: GatewayRoute[], settings: Settings): CfnStage {
  // Under any other prefix, each group would lengthen a policy that the whole account shares, and that has a limit.
  const logs = addLogGroup(gateway, settings.retentionDays, `/aws/vendedlogs/spantally/${gateway.apiId}`);
  const stage = new HttpStage(gateway, "Stage", {
    httpApi: gateway,
    autoDeploy: true,
    throttle: stageThrottle(settings),
    accessLogSettings: {
      destination: new LogGroupLogDestination(logs),
      format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
    },
  });
  const resource = stage.node.defaultChild as CfnStage;
  // CDK passes these on as they are, so they are spelt as in CloudFormation.
  resource.routeSettings = Object.fromEntries(
    routes.flatMap(({ key, throttle }) =>
      throttle ? [[key, { ThrottlingRateLimit: throttle.rateLimit, ThrottlingBurstLimit: throttle.burstLimit }]] : [],
    ),
  );
  return resource;
}
