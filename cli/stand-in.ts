import { renderProblems } from "../shared/render/terminal.js";
import type { Problem } from "../shared/text/problems.js";

/** A stand-in takes only its tool's arguments, so it says where an option that a message proposes can be given. */
export function reportProblems(problems: Problem[]): void {
  process.stderr.write(renderProblems(problems));
  if (problems.some(({ severity, fixes }) => severity === "error" && fixes)) {
    process.stderr.write("Those options are for spantally score, which takes the same two files.\n");
  }
}
