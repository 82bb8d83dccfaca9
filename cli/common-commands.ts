import { addCompareCommands } from "./commands/compare.js";
import { addErrorsCommand } from "./commands/errors.js";
import { addScoreCommand } from "./commands/score.js";
import { runProgram } from "./program.js";
import { rootCommand } from "./root-command.js";

const program = rootCommand();
addScoreCommand(program);
// Each command takes a millisecond to define.
if (process.argv[2] !== "score") {
  addCompareCommands(program);
  addErrorsCommand(program);
}
void runProgram(program);
