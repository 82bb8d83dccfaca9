import type { VNode } from "preact";
import type { Progress } from "../../shared/service/suspects/schema.js";
import { send } from "../api/client.js";
import { useRole } from "../caller.js";
import { Notice, prose } from "../components/blocks.js";
import { ActionButton } from "../components/form.js";
import type { Query } from "../route.js";

/** Whose suspects a view shows: a dataset's or a phase's. */
export type Source = {
  dataset: string;
  /** A route under the dataset or the phase. */
  pathOf: (rest: string[], query?: Query) => string;
  voter: "system" | "team";
  ranked: "run" | "team";
  /** What to do once the gold has been replaced. */
  nextStep?: string;
};

export type SourceProps = { source: Source; query: Query };

export const isQueued = ({ status }: Progress): boolean => status === "queued";

export function JobFailure({ source: { dataset }, reason = "" }: { source: Source; reason?: string }): VNode {
  return (
    <Notice tone="error">
      <p>{prose(reason)}</p>
      {useRole("admin") && <ActionButton title="Try again" onPress={() => send("POST", "/retry", { dataset })} />}
    </Notice>
  );
}
