import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** No test may reach AWS, whatever credentials the machine has. */
const env = {
  AWS_ACCESS_KEY_ID: "testing",
  AWS_SECRET_ACCESS_KEY: "testing",
  AWS_SESSION_TOKEN: "testing",
  AWS_REGION: "us-east-1",
  AWS_ENDPOINT_URL: "http://127.0.0.1:9",
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
  CDK_DISABLE_CLI_TELEMETRY: "true",
  CDK_DISABLE_VERSION_CHECK: "true",
  POWERTOOLS_LOG_LEVEL: "SILENT",
};
const common = { env, testTimeout: 120_000, hookTimeout: 240_000 };

/** These need programs that `npm ci` does not bring, the package registry or the git history. */
const suites = ["aws", "browser", "package", "release"];

/** Simulations, and other files that would make `npm test` too slow to run after each change. */
const slow = "test/**/*.slow.test.ts";

export default defineConfig({
  test: {
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: availableParallelism(),
    projects: [
      {
        test: {
          ...common,
          name: "unit",
          // Reading extra certificates would triple the start of each Node that a test spawns.
          env: { ...env, NODE_EXTRA_CA_CERTS: "" },
          // Loading the sources and the SDK afresh would cost half a second for each file.
          isolate: false,
          include: ["test/**/*.test.ts"],
          exclude: [slow, ...suites.map((name) => `test/${name}/**`)],
        },
      },
      { test: { ...common, name: "slow", include: [slow], testTimeout: 900_000 } },
      ...suites.map((name) => ({
        test: {
          ...common,
          name,
          testTimeout: 300_000,
          include: [`test/${name}/**/*.test.ts`],
          exclude: [slow],
          fileParallelism: false,
        },
      })),
    ],
  },
});
