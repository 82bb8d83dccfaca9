import type { VNode } from "preact";
import type { ContestView } from "../../../shared/service/contests/schema/contest.js";
import type { TeamView } from "../../../shared/service/contests/schema/teams.js";
import { plural } from "../../../shared/text/problems.js";
import { columns } from "../../../shared/text/table.js";
import { send } from "../../api/client.js";
import { asCaller } from "../../caller.js";
import { Card, Note } from "../../components/blocks.js";
import { rich, withoutEmptyColumns } from "../../components/cells.js";
import { agreed, DialogButton } from "../../components/dialog.js";
import { ActionButton } from "../../components/form.js";
import { Loaded, NoView } from "../../components/loaded.js";
import { Copyable } from "../../components/secret.js";
import { DataTable } from "../../components/table.js";
import { contestLink, contestPath, linkWithin, type Scope } from "../scope.js";
import { TeamBadges, TeamPage } from "./team.js";
import { TeamForm, useTeams } from "./team-changes.js";

function Invitation({ contest: { contest, definition } }: Scope): VNode {
  const invite = definition?.invite;
  const path = contestPath(contest, ["invitation"]);
  const end = async (): Promise<void> => {
    const explanation = "Its link stops working for good, wherever you have sent it. Registered teams stay.";
    if (await agreed("End the invitation?", explanation, "End it")) await send("DELETE", path);
  };
  // A new code would end one that another organiser has made, and sent out, since this view was loaded.
  const make = async (): Promise<void> => {
    const current = await send<ContestView>("GET", asCaller(contestPath(contest)));
    if (!current.definition?.invite) await send("POST", path, {});
  };
  const action = invite ? (
    <ActionButton title="End the invitation" onPress={end} />
  ) : (
    <ActionButton class="primary" title="Make an invitation link" onPress={make} />
  );
  return (
    <Card title="Invitation" actions={action}>
      {invite && (
        <Copyable
          label="Invitation link"
          text={new URL(contestLink(contest, ["join"], { invite }), location.href).href}
        />
      )}
      <Note>Anyone who has the link can register a team, and gets its token.</Note>
    </Card>
  );
}

function grantsText({ grants }: TeamView): string | undefined {
  const texts = grants.flatMap(({ phase, extraTries, closes }) => [
    extraTries > 0 && `${plural(extraTries, "extra try", "extra tries")} in ${phase}`,
    closes && `an extension in ${phase}`,
  ]);
  return texts.filter(Boolean).join(", ") || undefined;
}

function TeamTable({ scope, teams }: { scope: Scope; teams: TeamView[] }): VNode {
  const table = {
    title: "Teams",
    columns: [
      ...columns("text", ["Team", "Affiliation"]),
      ...columns("count", ["Tokens"]),
      ...columns("text", ["Granted"]),
    ],
    rows: teams.map((team) => [
      rich(
        <span class="named">
          <a href={linkWithin(scope, ["teams", team.id])}>{team.name}</a>
          <TeamBadges team={team} />
        </span>,
        team.name,
      ),
      team.affiliation || undefined,
      team.members.length,
      grantsText(team),
    ]),
  };
  const add = <DialogButton title="Add a team">{(close) => <TeamForm scope={scope} onDone={close} />}</DialogButton>;
  return (
    <Card class="roomy" title={teams.length > 0 ? plural(teams.length, "team") : "Teams"} actions={add}>
      {teams.length > 0 ? (
        <DataTable table={withoutEmptyColumns(table)} />
      ) : (
        <Note>None yet. Send out the invitation, or add teams and baselines yourself.</Note>
      )}
    </Card>
  );
}

export function TeamsTab(scope: Scope): VNode {
  const content = (teams: TeamView[]): VNode => {
    const team = teams.find(({ id }) => id === scope.item);
    if (scope.item !== undefined) return team ? <TeamPage scope={scope} team={team} /> : <NoView />;
    return (
      <>
        <Invitation {...scope} />
        <TeamTable scope={scope} teams={teams} />
      </>
    );
  };
  return <Loaded data={useTeams(scope.contest.contest)}>{({ items }) => content(items)}</Loaded>;
}
