// The page and the command share this file, so it uses nothing of Node's.
import { taskOf } from "../../tasks/lookup.js";
import { plural } from "../../text/problems.js";
import { capitalised, columns, type Table, thousands } from "../../text/table.js";
import type { Dataset, GoldPreview } from "../schema.js";

type Change = GoldPreview["parts"][number]["change"];

/** What can be lost comes first, since a long table is cut short. */
const ORDER: Change[] = ["removed", "replaced", "added", "kept"];

export const partsThatAre = (change: Change, { parts }: GoldPreview): string[] =>
  parts.filter((each) => each.change === change).map(({ part }) => part);

/** Such as "1 track removed, 1 replaced, 2 kept." */
export function changeSummary(preview: GoldPreview): string {
  const counts = ORDER.map((change) => ({ change, count: partsThatAre(change, preview).length }));
  const phrases = counts
    .filter(({ count }) => count > 0)
    .map(({ change, count }, at) => `${at === 0 ? plural(count, ...taskOf(preview).nouns.part) : count} ${change}`);
  return phrases.length > 0 ? `${phrases.join(", ")}.` : "No part changes.";
}

export function changeTable(preview: GoldPreview): Table {
  const { part, unit, item } = taskOf(preview).nouns;
  const rows = ORDER.flatMap((wanted) => preview.parts.filter(({ change }) => change === wanted));
  return {
    title: changeSummary(preview),
    columns: columns("text", [part[0], "change", unit[1], item[1], "file"].map(capitalised)),
    rows: rows.map(({ part: name, change, before, after }) => {
      const count = (of: "units" | "items"): string => {
        const both = [before?.[of], after?.[of]].filter((number) => number !== undefined);
        return [...new Set(both)].map(thousands).join(" → ");
      };
      return [name, change, count("units"), count("items"), (after ?? before)?.file];
    }),
  };
}

/** A sentence for each contest's phase that a change of the gold or its options reaches. */
export const contestWarnings = ({ usedBy }: Dataset): string[] =>
  usedBy.map(
    ({ contest, phase }) =>
      `The phase ${phase} of the contest ${contest} uses this gold. Its submissions will be scored again.`,
  );
