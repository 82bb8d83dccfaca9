import type { ContestView } from "../../../shared/service/contests/schema/contest.js";
import type { DefinitionInput } from "../../../shared/service/contests/schema/definition.js";
import { hasStatus, send } from "../../api/client.js";
import { asCaller } from "../../caller.js";
import type { Fault } from "../faults.js";
import { WORDS } from "../rules.js";
import { contestPath } from "../scope.js";
import { type Conflict, mergeDefinitions } from "./merge.js";

/** `base` is the saved definition that `mine` was made from. */
export type Edit = { base: DefinitionInput; mine: DefinitionInput };

function whatTheyDid({ path, theirs }: Conflict): string {
  const [setting = ""] = path.split(".").slice(-1);
  if (/^\d+$/.test(setting)) {
    return theirs ? `changed the phase ${Object(theirs).name}, which you remove` : "removed a phase that you change";
  }
  if (theirs === undefined || theirs === "") return "emptied this";
  return `changed this to “${Object(WORDS)[setting]?.[String(theirs)] ?? [theirs].flat().join(", ")}”`;
}

const faultOf = (conflict: Conflict): Fault => ({
  file: conflict.path,
  message: `Another organiser has ${whatTheyDid(conflict)}. Save again to overrule that.`,
});

/**
 * Saves an edit, and keeps what others have saved since its base. `onMerged` is given each edit that takes its place.
 * Nothing is saved if there are conflicts, which are then returned.
 */
export async function saveEdit(
  contest: string,
  { base, mine }: Edit,
  onMerged: (edit: Edit) => void,
): Promise<Fault[]> {
  const path = contestPath(contest);
  try {
    // The invitation is not this form's: left out, it stays as it is.
    await send("PUT", path, { ...mine, invite: undefined, revision: base.revision });
    return [];
  } catch (error) {
    const theirs = hasStatus(error, 412) && (await send<ContestView>("GET", asCaller(path))).definition;
    if (!theirs) throw error;
    const { merged, conflicts } = mergeDefinitions({ base, mine, theirs });
    const edit = { base: theirs, mine: merged };
    onMerged(edit);
    return conflicts.length > 0 ? conflicts.map(faultOf) : saveEdit(contest, edit, onMerged);
  }
}
