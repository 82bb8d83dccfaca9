import { addCheckCommands } from "./commands/check.js";
import { addCompareCommands } from "./commands/compare.js";
import { addContestCommands } from "./commands/contest/index.js";
import { addErrorsCommand } from "./commands/errors.js";
import { addScoreCommand } from "./commands/score.js";
import { addServiceCommands } from "./commands/service.js";
import { addThresholdsCommand } from "./commands/thresholds.js";
import { runProgram } from "./program.js";
import { rootCommand } from "./root-command.js";

const program = rootCommand();
addScoreCommand(program);
addCheckCommands(program);
addCompareCommands(program);
addThresholdsCommand(program);
addErrorsCommand(program);
addServiceCommands(program);
addContestCommands(program);
await runProgram(program);
