import type { VNode } from "preact";
import type { ContestBoard } from "../../shared/service/contests/schema/results.js";
import { useData } from "../api/use-data.js";
import { asCaller } from "../caller.js";
import { Card, Empty, Notice } from "../components/blocks.js";
import { LoadedAs } from "./organiser/preview.js";
import { phasePath, type Scope } from "./scope.js";
import { Standings, TrackPicker } from "./standings.js";

export function BoardTab(scope: Scope): VNode {
  const { phase, query, isStaff } = scope;
  const live = isStaff || phase.leaderboard === "live";
  const hidden = !live && phase.published === 0;
  const part = phase.tracks && phase.parts.includes(query.part ?? "") ? query.part : undefined;
  const path = phasePath(scope, ["leaderboard"], { part, live: live ? "true" : undefined });
  const data = useData<ContestBoard>(hidden ? undefined : asCaller(path), { shared: true });
  if (hidden) {
    return (
      <Empty title="The leaderboard is hidden">
        <p>It opens when the organisers publish the results.</p>
      </Empty>
    );
  }
  return (
    <>
      {isStaff && phase.leaderboard !== "live" && (
        <Notice tone="info">
          <p>These are the standings as they are. Teams and the public see only what you publish under Results.</p>
        </Notice>
      )}
      <div class="controls">
        <TrackPicker {...scope} />
      </div>
      <LoadedAs as={query.as} data={data}>
        {(board) => (
          <Card
            class="roomy leaderboard standings"
            title={board.version ? `Official results, version ${board.version}` : "Current standings"}
          >
            <Standings scope={scope} board={board} metric={board.metric} />
          </Card>
        )}
      </LoadedAs>
    </>
  );
}
