import { type Command, Option } from "commander";
import { repeated, urlOption } from "./service-flags.js";

const add = (group: Command, usage: string, description: string): Command =>
  group
    .command(usage, { isDefault: usage.startsWith("list") })
    .description(description)
    .addOption(urlOption());

const printing = (command: Command): Command =>
  command.addOption(new Option("--format <format>", "what to print").choices(["text", "json"]).default("text"));

const optionFlag = (): Option => repeated("--option <key=value>", "an option, such as split=test or noisy=FILE");

/** `datasets` and `runs`, which manage what a service stores. */
export function addStoredCommands(program: Command): void {
  const datasets = program
    .command("datasets")
    .alias("dataset")
    .description("list, make and change a service's datasets");
  const ofDatasets = (): Promise<typeof import("./datasets.js")> => import("./datasets.js");
  printing(add(datasets, "list", "list the datasets")).action(async (flags, command) =>
    (await ofDatasets()).list(flags, command),
  );
  printing(add(datasets, "show <dataset>", "show how its gold was read")).action(async (name, flags, command) =>
    (await ofDatasets()).show(name, flags, command),
  );
  printing(add(datasets, "create <dataset> <files...>", "make a dataset of these gold files"))
    .addOption(optionFlag())
    .action(async (name, files, flags, command) => (await ofDatasets()).create(name, files, flags, command));
  printing(add(datasets, "replace <dataset> <files...>", "check new gold, put it in place, and score the runs again"))
    .addOption(optionFlag())
    .option("--keep", "keep the parts that these files lack")
    .option("--yes", "go on without asking, even if parts are removed")
    .action(async (name, files, flags, command) => (await ofDatasets()).replace(name, files, flags, command));
  printing(add(datasets, "remove-file <dataset> <file>", "remove one file of its gold")).action(
    async (name, file, flags, command) => (await ofDatasets()).removeFile(name, file, flags, command),
  );
  add(datasets, "download <dataset> <folder>", "save its gold and options").action(
    async (name, folder, flags, command) => (await ofDatasets()).download(name, folder, flags, command),
  );
  printing(add(datasets, "options <dataset>", "print or change its options"))
    .addOption(optionFlag())
    .addOption(repeated("--unset <key>", "an option to remove"))
    .action(async (name, flags, command) => (await ofDatasets()).options(name, flags, command));
  add(datasets, "delete <dataset>", "delete its gold and all its runs")
    .option("--yes", "go on although it has runs")
    .option("--force", "go on although a contest uses it")
    .action(async (name, flags, command) => (await ofDatasets()).remove(name, flags, command));

  const runs = program.command("runs").alias("run").description("list, tag, download and delete a dataset's runs");
  const ofRuns = (): Promise<typeof import("./runs.js")> => import("./runs.js");
  printing(add(runs, "list <dataset>", "list the runs")).action(async (name, flags, command) =>
    (await ofRuns()).list(name, flags, command),
  );
  add(runs, "tag <dataset> <run> [key=value...]", "print or change a run's tags")
    .addOption(repeated("--unset <key>", "a tag to remove"))
    .action(async (dataset, run, pairs, flags, command) =>
      (await ofRuns()).tag({ dataset, run }, pairs, flags, command),
    );
  add(runs, "download <dataset> <run> <folder>", "save a run's files").action(
    async (dataset, run, folder, flags, command) => (await ofRuns()).download({ dataset, run }, folder, flags, command),
  );
  add(runs, "delete <dataset> <run>", "delete a run").action(async (dataset, run, flags, command) =>
    (await ofRuns()).remove({ dataset, run }, flags, command),
  );
}
