import type { VNode } from "preact";
import { actAsTeam, forgetToken, joinedContestAt, savedTokens, token } from "./api/token.js";
import { useCaller, useRole } from "./caller.js";
import { Folded } from "./components/blocks.js";
import { openDialog } from "./components/dialog.js";
import { Copyable } from "./components/secret.js";
import { route } from "./route.js";

function askToForget(value: string, contest?: string): Promise<void> {
  return openDialog("Forget this token?", (close) => (
    <>
      <p>
        You will need it to come back, and the server cannot show it again. Copy it first if you have no other copy.
      </p>
      <Folded summary="Show the token">
        <Copyable label="Saved token" text={value} />
      </Folded>
      <div class="actions">
        <button
          type="button"
          class="primary danger"
          onClick={() => {
            forgetToken(contest);
            close();
          }}
        >
          Forget it
        </button>
        <button type="button" autofocus onClick={close}>
          Cancel
        </button>
      </div>
    </>
  ));
}

function TokenInUse(): VNode | null {
  const { name, role } = useCaller();
  const [inUse, saved] = [token.use(), savedTokens.use()];
  const contest = joinedContestAt(route.use(), saved);
  if (inUse === null) return null;
  const isStaff = inUse === saved.staff;
  return (
    <div class="caller">
      {role && <small>{name && name !== role ? `${name} · ${role}` : role}</small>}
      {contest !== undefined && saved.staff !== null && (
        <button type="button" class="quiet" onClick={() => actAsTeam(isStaff ? contest : undefined)}>
          {isStaff ? "Switch to your team" : "Switch to staff"}
        </button>
      )}
      <button type="button" class="quiet" onClick={() => askToForget(inUse, isStaff ? undefined : contest)}>
        Forget token
      </button>
    </div>
  );
}

const SECTIONS = new Map([
  ["score", "datasets"],
  ["new-contest", "contests"],
]);

export function Masthead(): VNode {
  const [step = "datasets"] = route.use().steps;
  const [isReader, isAdmin, { teams }] = [useRole("reader"), useRole("admin"), savedTokens.use()];
  const item = (title: string, path: string, href = `#/${path}`): VNode => (
    <a href={href} aria-current={(SECTIONS.get(step) ?? step) === path ? "page" : undefined}>
      {title}
    </a>
  );
  return (
    <header class="masthead">
      <a class="brand" href="#/">
        spantally
      </a>
      <nav class="tabs" aria-label="Sections">
        {isReader && item("Datasets", "datasets", "#/")}
        {(isReader || teams.size > 0) && item("Contests", "contests")}
        {isAdmin && item("Tokens", "tokens")}
      </nav>
      <TokenInUse />
    </header>
  );
}
