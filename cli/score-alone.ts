import { addScoreCommand } from "./commands/score.js";
import { runProgram } from "./program.js";
import { rootCommand } from "./root-command.js";

const program = rootCommand();
addScoreCommand(program);
await runProgram(program);
