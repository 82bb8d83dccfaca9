import type { ComponentChildren, VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import type { Me, Role } from "../shared/service/schema.js";
import { hasStatus } from "./api/client.js";
import { moveTeamToken, token } from "./api/token.js";
import { useData } from "./api/use-data.js";
import { asCaller, Caller, VISITOR } from "./caller.js";
import { Dialogs } from "./components/dialog.js";
import { Loaded, NoView, Unavailable } from "./components/loaded.js";
import { Messages } from "./components/messages.js";
import { NeedsRole } from "./components/needs-role.js";
import { Fixing } from "./components/problems.js";
import { ContestScreen } from "./contests/contest.js";
import { ContestsView } from "./contests/list.js";
import { NewContestView } from "./contests/organiser/definition.js";
import { DatasetView } from "./datasets/dataset.js";
import { Masthead } from "./masthead.js";
import { type Route, route } from "./route.js";
import { ScoreView } from "./views/score.js";
import { TokensView } from "./views/tokens.js";
import { WelcomeView } from "./views/welcome.js";

/** Everywhere, messages name fields in place of flags. Only some views offer to fill them in. */
const NO_FIXING = {};

function viewAt({ steps: [section, name, ...rest], query }: Route): VNode {
  const only = (least: Role, view: VNode): VNode => <NeedsRole least={least}>{view}</NeedsRole>;
  if (section === undefined) return <WelcomeView />;
  if (section === "score") return only("reader", <ScoreView query={query} />);
  if (section === "datasets" && name) return <DatasetView key={name} name={name} steps={rest} query={query} />;
  if (section === "contests")
    return name ? <ContestScreen key={name} name={name} steps={rest} query={query} /> : <ContestsView />;
  if (section === "new-contest") return only("admin", <NewContestView />);
  if (section === "tokens") return only("admin", <TokensView />);
  return <NoView />;
}

function Content({ current }: { current: Route }): ComponentChildren {
  const [fault, reset] = useErrorBoundary();
  useLayoutEffect(reset, [current]);
  return fault ? <Unavailable title="This cannot be shown" message={String(fault)} /> : viewAt(current);
}

export function Shell(): VNode {
  const current = route.use();
  const bearer = token.use();
  const me = useData<Me>(asCaller("/me"), { version: "", shared: true });
  useLayoutEffect(() => {
    if (bearer && me.value?.contest) moveTeamToken(bearer, me.value.contest);
  }, [me.value]);
  // An invitation is the way back in for those whose token was revoked.
  const isInvited = current.steps[0] === "contests" && current.steps[2] === "join" && hasStatus(me.error, 401);
  const main = useRef<HTMLElement>(null);
  const path = current.steps.join("/");
  const shownPath = useRef(path);
  useLayoutEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);
  return (
    <Caller.Provider value={me.value ?? VISITOR}>
      <Fixing.Provider value={NO_FIXING}>
        <Masthead />
        <main ref={main} tabIndex={-1}>
          <Loaded data={isInvited ? { value: VISITOR } : me}>{() => <Content current={current} />}</Loaded>
        </main>
        <Messages />
        <Dialogs />
      </Fixing.Provider>
    </Caller.Provider>
  );
}
