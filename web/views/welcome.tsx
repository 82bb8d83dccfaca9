import type { VNode } from "preact";
import { savedTokens } from "../api/token.js";
import { useRole } from "../caller.js";
import { TokenGate } from "../components/token-form.js";
import { ContestTable, OwnContests, useContests } from "../contests/list.js";
import { StartView } from "./start.js";

function VisitorView(): VNode {
  const contests = useContests().value?.items ?? [];
  return (
    <>
      <TokenGate />
      {contests.length > 0 && (
        <div class="stack medium centred">
          <h2>Contests that anyone can see</h2>
          <ContestTable items={contests} />
        </div>
      )}
    </>
  );
}

/** The first screen is what the saved tokens open. */
export function WelcomeView(): VNode {
  const [isStaff, { teams }] = [useRole("reader"), savedTokens.use()];
  if (isStaff) return <StartView />;
  return teams.size > 0 ? <OwnContests /> : <VisitorView />;
}
