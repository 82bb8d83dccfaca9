import { type Command, InvalidArgumentError, Option } from "commander";
import { failUnderOption } from "../gates.js";
import { repeated, urlOption } from "./service-flags.js";
import { addStoredCommands } from "./stored.js";

const tableOption = (): Option =>
  new Option("--table <name>", "go straight to a stack's table, with your AWS credentials, as for the first token");

const numberUpTo = (most: number, pattern: RegExp) => (text: string) => {
  if (!pattern.test(text) || Number(text) > most) throw new InvalidArgumentError(`Give a number from 0 to ${most}.`);
  return Number(text);
};

/** Each action loads its own code, so that scoring never loads the server or the SDK. */
export function addServiceCommands(program: Command): void {
  program
    .command("serve")
    .description("run the whole service here: a watched folder, the HTTP API and the page")
    .option("--port <number>", "the port on 127.0.0.1; 0 takes any free one", numberUpTo(65535, /^\d+$/), 4400)
    .option("--data <folder>", "where the bucket and the table are kept", ".spantally")
    .option("--settle <seconds>", "how long a file must be left alone to be read", numberUpTo(60, /^\d*\.?\d+$/), 2)
    .action(async (options) => (await import("./serve.js")).serve(options));

  program
    .command("submit")
    .description("upload a run, in place of any earlier one of that name")
    .argument("<dataset>")
    .argument("<run>")
    .argument("<files...>", "files, folders or a zip")
    .addOption(urlOption())
    .addOption(repeated("--tag <key=value>", "a tag, such as step=500"))
    .option("--add", "add these tracks to the run, and keep its others")
    .option("--wait", "wait for the report, print it, and exit by its status")
    .addOption(failUnderOption().implies({ wait: true }))
    .option("--format <format>", "the report's format, as for score", "text")
    .action(async (dataset, run, files, options, command) =>
      (await import("./submit.js")).submit({ dataset, run }, files, options, command),
    );

  addStoredCommands(program);

  const token = program.command("token").alias("tokens").description("make, list and revoke the API's tokens");
  const tokenCommand = (name: string, description: string): Command =>
    token.command(name).description(description).addOption(urlOption()).addOption(tableOption());
  tokenCommand("create", "make a token and print it, this once")
    .requiredOption("--name <name>", "whose it is, or what it is for")
    .addOption(new Option("--role <role>").choices(["reader", "writer", "admin"]).makeOptionMandatory())
    .action(async (options, command) => (await import("./token.js")).create(options, command));
  tokenCommand("list", "list the tokens").action(async (options, command) =>
    (await import("./token.js")).list(options, command),
  );
  tokenCommand("revoke", "stop a token at once")
    .argument("<id>")
    .action(async (id, options, command) => (await import("./token.js")).revoke(id, options, command));

  const recoveries = {
    retry: "queue again the runs that have failed or are still queued",
    rebuild: "bring the table into line with the bucket",
  };
  for (const [name, description] of Object.entries(recoveries)) {
    program
      .command(name)
      .description(description)
      .argument("[dataset]", "only this dataset")
      .addOption(urlOption())
      .action(async (dataset, options, command) =>
        (await import("./recover.js")).recover(name, dataset, options, command),
      );
  }
}
