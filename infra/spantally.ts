import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import type { Grant, IGrantable } from "aws-cdk-lib/aws-iam";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { ROUTES } from "../functions/api/route-list.js";
import { addAlarms } from "./alarms.js";
import { addFunctions } from "./functions.js";
import { addGateway, addRoutes } from "./gateway.js";
import { grantFolder } from "./permissions.js";
import { addQueues } from "./queues.js";
import { gatewayRoutes } from "./routes.js";
import { readSettings, type SpantallyProps } from "./settings.js";
import { addBucket, addTable } from "./storage.js";

/** One team's scoring service. Giving it another id or scope replaces its bucket and table with empty ones. */
export class Spantally extends Construct {
  /** Where the API and the page are, with no final slash. */
  readonly url: string;
  /** Takes gold under `gold/` and predictions under `runs/`. */
  readonly bucket: IBucket;
  /** Holds state and tokens. `spantally token create --table` takes its name. */
  readonly table: ITable;
  /** Gets every alarm. */
  readonly alarmTopic: ITopic;

  constructor(scope: Construct, id: string, props: SpantallyProps = {}) {
    super(scope, id);
    const settings = readSettings(props, this.node.path);

    const gateway = addGateway(this);
    const queues = addQueues(this);
    const bucket = addBucket(this, {
      events: queues.events,
      pageOrigin: gateway.apiEndpoint,
      retentionDays: settings.retentionDays,
    });
    const table = addTable(this);
    const functions = addFunctions(this, { bucket, table, queues }, settings);
    addRoutes(gateway, functions.api, gatewayRoutes(ROUTES, settings), settings);

    this.url = gateway.apiEndpoint;
    this.bucket = bucket;
    this.table = table;
    this.alarmTopic = addAlarms(this, { queues, gateway, deadLetterFunction: functions.deadLetter }, settings);
  }

  /** Lets a training job, say, add, replace and delete the files of runs. */
  grantWriteRuns(grantee: IGrantable): Grant {
    return grantFolder(grantee, this.bucket, "runs", "write");
  }

  /** Lets the grantee add, replace and delete gold, which scores a dataset's runs again. */
  grantWriteGold(grantee: IGrantable): Grant {
    return grantFolder(grantee, this.bucket, "gold", "write");
  }

  /** Lets the grantee read the copies of reports in the bucket. Their examples show parts of the gold. */
  grantReadReports(grantee: IGrantable): Grant {
    return grantFolder(grantee, this.bucket, "reports", "read");
  }
}
