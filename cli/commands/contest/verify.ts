import { stat } from "node:fs/promises";
import type { Command } from "commander";
import { verifyArchive } from "../../../shared/service/contests/archive/verify.js";
import { filesOfZip } from "../../../shared/service/contests/dataset-files.js";
import { InputError, placeText, plural } from "../../../shared/text/problems.js";
import { localFiles } from "../../local-files.js";
import { print } from "./lines.js";

export async function verify(path: string, command: Command): Promise<void> {
  if ((await stat(path)).isDirectory()) command.error("error: give the archive's zip, not a folder.");
  const given = await localFiles(path);
  const { faults, results, scored } = await filesOfZip(given[0])
    .then(verifyArchive)
    .catch((error) => {
      if (!(error instanceof InputError)) throw error;
      return { faults: [`${placeText(error.place)}: ${error.message}`], results: undefined, scored: 0 };
    });
  if (faults.length > 0 || !results) {
    process.exitCode = 1;
    return print([...faults, "The archive is not verified."]);
  }
  print([
    `Verified: ${results.title}, phase ${results.phase}, version ${results.version}.`,
    `The checksums hold, and the published scores, ranks and ties follow from ${plural(scored, "submission")}, scored again.`,
    `Signature: ${results.signature}`,
  ]);
}
