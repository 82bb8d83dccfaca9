import type { VNode } from "preact";
import type { Left, SubmissionList } from "../../shared/service/contests/schema/submissions.js";
import { columns } from "../../shared/text/table.js";
import { type Data, useData } from "../api/use-data.js";
import { type Figure, Time } from "../components/blocks.js";
import { TableCard } from "../components/table.js";
import { phasePath, type Scope } from "./scope.js";

export function useSubmissions(scope: Scope, wanted = true): Data<SubmissionList> {
  return useData(wanted ? phasePath(scope, ["submissions"]) : undefined, {
    pending: ({ items }) => items.some(({ status }) => status === "queued"),
  });
}

/** One figure if all tracks have as many, or else the lowest and the highest. */
function range(counts: (number | null)[]): string {
  const [low, high] = [Math.min(...counts.map(Number)), Math.max(...counts.map(Number))];
  return low === high ? String(low) : `${low} to ${high}`;
}

export function triesFigures({ phase }: Scope, left?: Left | null): Figure[] {
  if (!left || phase.state === "closed") return [];
  const each = left.parts ? Object.values(left.parts) : [left];
  const total = {
    label: left.parts ? "Tries left, for each track" : "Tries left",
    value: left.total === null ? "No limit" : range(each.map(({ total }) => total)),
    detail: "An invalid file uses none.",
  };
  const today = {
    label: "Tries left today",
    value: range(each.map(({ today }) => today)),
    detail: ["The next day starts ", <Time iso={left.resetsAt} zone />],
  };
  return left.today === null ? [total] : left.total === null ? [today] : [total, today];
}

/** With tracks, the figures are those of the track that has most. */
export function whyNoTry(left: Left | null): string | undefined {
  if (left?.total === 0) return "Your team has no try left.";
  if (left?.today === 0) return "Your team has no try left today.";
  return left?.attempts === 0 ? "Your team has made as many submissions as one day allows." : undefined;
}

/** Nothing while the figures say it all. */
export function TriesByTrack({ left }: { left: Left }): VNode | null {
  const tracks = Object.entries(left.parts ?? {});
  if (new Set(tracks.map(([, { total, today }]) => `${total} ${today}`)).size < 2) return null;
  const rows = tracks.map(([part, { total, today }]) => [part, total ?? undefined, today ?? undefined]);
  const titles = [...columns("text", ["Track"]), ...columns("count", ["In all", "Today"])];
  return <TableCard table={{ title: "Tries left by track", columns: titles, rows }} />;
}
