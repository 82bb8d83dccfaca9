import { type Command, InvalidArgumentError, Option } from "commander";
import { FORMATS } from "../../../shared/render/index.js";
import { PRESETS } from "../../../shared/service/contests/presets.js";
import { urlOption } from "../service-flags.js";

const wholeNumber = (text: string): number => {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
};

const formatOption = (): Option => new Option("--format <format>").choices(FORMATS).default("text");
const versionOption = (): Option =>
  new Option("--of <version>", "a version of the results (default: the newest)").argParser(wholeNumber);
const previewOption = (): Option => new Option("--as <team>", "for staff: what this team, or public, would see");

/** Each action loads its own code, so that scoring never loads the client. */
export function addContestCommands(program: Command): void {
  const contest = program.command("contest").description("host a shared task, or take part in one");
  const inContest = (name: string, description: string): Command =>
    contest
      .command(name)
      .description(description)
      .addOption(urlOption())
      .addOption(new Option("--contest <name>", "needed if the token opens several").env("SPANTALLY_CONTEST"));
  const inPhase = (name: string, description: string): Command =>
    inContest(name, description).option("--phase <name>", "needed if it is not clear which is meant");

  contest.commandsGroup("For participants:");
  const taking = () => import("./taking-part.js");
  const reading = () => import("./reading.js");
  inContest("join", "register a team with an invitation's code, and print its token")
    .argument("<team>")
    .requiredOption("--invite <code>")
    .option("--affiliation <text>")
    .action(async (team, options, command) => (await import("./teams.js")).join(team, options, command));
  inContest("show", "the contest, its phases and their deadlines")
    .addOption(previewOption())
    .option("--definition", "for an admin: print the definition, to edit for `define`")
    .action(async (options, command) => (await reading()).show(options, command));
  inPhase("input", "fetch the blind input")
    .option("-o, --output <file>", "where to save the zip", "input.zip")
    .action(async (options, command) => (await taking()).fetchInput(options, command));
  inPhase("check", "check predictions against the blind input, which uses no try")
    .argument("<files...>", "files, folders or a zip")
    .action(async (files, options, command) => (await taking()).check(files, options, command));
  inPhase("submit", "submit predictions, wait for the verdict, and exit with 1 unless they are accepted")
    .argument("<files...>", "files, folders or a zip")
    .option("--description <text>", "a note on the system")
    .option("--no-wait", "print the submission's id at once")
    .action(async (files, options, command) => (await taking()).submit(files, options, command));
  inPhase("submissions", "list the team's submissions and its tries left, or show one")
    .argument("[id]")
    .addOption(previewOption())
    .action(async (id, options, command) => (await reading()).submissions(id, options, command));
  inPhase("choose", "choose the submission that counts")
    .argument("<id>")
    .argument("[tracks...]", "only for these tracks")
    .action(async (id, tracks, options, command) => (await taking()).choose(id, tracks, options, command));
  inPhase("withdraw", "withdraw a submission, which gives no try back")
    .argument("<id>")
    .option("--reason <text>", "for the log")
    .action(async (id, options, command) => (await taking()).withdraw(id, options, command));
  inPhase("board", "the leaderboard")
    .option("--part <part>", "one track")
    .option("--live", "the standings as they are, even after publication")
    .addOption(formatOption())
    .addOption(previewOption())
    .action(async (options, command) => (await reading()).board(options, command));
  inPhase("results", "the official results, with the teams that cannot be told apart")
    .addOption(formatOption())
    .addOption(versionOption())
    .action(async (options, command) => (await reading()).results(options, command));

  contest.commandsGroup("For organisers:");
  const defining = () => import("./defining.js");
  const teams = () => import("./teams.js");
  const publishing = () => import("./publishing.js");
  contest
    .command("create")
    .description("make a contest with a test phase, from a preset")
    .argument("<contest>")
    .addOption(urlOption())
    .requiredOption("--dataset <name>", "the gold, which must have been uploaded")
    .option("--preset <name>", Object.keys(PRESETS).join(", "), "semeval")
    .option("--title <text>")
    .option("--opens <time>", "with an offset or AoE, such as 2027-01-10T00:00Z")
    .option("--closes <time>", 'such as "2027-01-31 AoE"')
    .option("--classes <labels>", "NER: the labels that a submission may have, with commas", (text) => text.split(","))
    .option("--public", "its page and boards need no token")
    .option("--print", "only print the definition, to edit for `define`")
    .action(async (name, options, command) => (await defining()).create(name, options, command));
  contest
    .command("define")
    .description("make or change a contest from a definition in JSON")
    .argument("<contest>")
    .argument("<file>")
    .addOption(urlOption())
    .action(async (name, file, options, command) => (await defining()).define(name, file, options, command));
  inContest("invite", "print a code with which anyone can register a team; any earlier one ends")
    .option("--end", "only end the earlier one")
    .action(async (options, command) => (await teams()).invite(options, command));
  inContest("add-team", "register a team, and print its token")
    .argument("<team>")
    .option("--affiliation <text>")
    .option("--baseline", "show it on the boards without a rank")
    .action(async (team, options, command) => (await teams()).addTeam(team, options, command));
  inContest("teams", "list the teams, with their tokens' ids and their grants").action(async (options, command) =>
    (await teams()).list(options, command),
  );
  inContest("add-member", "print another token of a team")
    .argument("<team>")
    .argument("<member>", "whose it is")
    .action(async (team, member, options, command) => (await teams()).addMember(team, member, options, command));
  inContest("remove-member", "revoke a token of a team")
    .argument("<team>")
    .argument("<id>", "as `teams` lists it")
    .action(async (team, id, options, command) => (await teams()).removeMember(team, id, options, command));
  inPhase("grant", "give a team extra tries or a later deadline")
    .argument("<team>")
    .option("--tries <number>", "added to each limit, in place of any earlier grant", wholeNumber)
    .option("--closes <time>", "its own deadline, or none")
    .option("--force", "extend although the results are published")
    .option("--reason <text>", "for the log")
    .action(async (team, options, command) => (await teams()).grant(team, options, command));
  inContest("disqualify", "take a team off the boards, and stop its submissions")
    .argument("<team>")
    .option("--reason <text>", "for the log")
    .option("--undo", "reinstate it")
    .action(async (team, options, command) => (await teams()).disqualify(team, options, command));
  inContest("log", "what has been changed, when, and by whom").action(async (options, command) =>
    (await reading()).log(options, command),
  );
  inPhase("publish", "freeze the standings as the next version of the official results")
    .option("--note <text>", "what this version corrects")
    .option("--force", "although a team can still submit, or a score is missing or in doubt")
    .action(async (options, command) => (await publishing()).publish(options, command));
  inPhase("reopen", "add an open-ended phase on the gold of a published one").action(async (options, command) =>
    (await defining()).reopen(options, command),
  );
  inPhase("archive", "fetch a zip of the gold, the submissions and the official results")
    .option("-o, --output <file>", "where to save it", "archive.zip")
    .addOption(versionOption())
    .action(async (options, command) => (await publishing()).archive(options, command));
  contest
    .command("verify")
    .description("score an archive again, offline, and exit with 1 unless it gives the published results")
    .argument("<archive>", "the zip that `archive` saved")
    .action(async (path, _, command) => (await import("./verify.js")).verify(path, command));
}
