import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ContestList, ContestView } from "../../shared/service/contests/schema/contest.js";
import { columns } from "../../shared/text/table.js";
import { hasStatus } from "../api/client.js";
import { savedTokens } from "../api/token.js";
import { type Data, useData } from "../api/use-data.js";
import { useRole } from "../caller.js";
import { Badge, Card, Empty } from "../components/blocks.js";
import { timeCell, twoLines } from "../components/cells.js";
import { Loaded } from "../components/loaded.js";
import { Title } from "../components/page.js";
import { DataTable } from "../components/table.js";
import { getWithTime } from "./clock.js";
import { contestLink, currentPhase } from "./scope.js";

/** A team's token that has been revoked lists nothing. */
async function contestsOfTeam(bearer: string): Promise<ContestView[]> {
  try {
    return (await getWithTime<ContestList>("/contests", bearer)).items;
  } catch (error) {
    if (hasStatus(error, 401, 403)) return [];
    throw error;
  }
}

/** All that any saved token opens. Staff see every contest. */
export function useContests(): Data<Pick<ContestList, "items">> {
  const [isStaff, { teams }] = [useRole("reader"), savedTokens.use()];
  const load = async (): Promise<Pick<ContestList, "items">> => {
    const own = isStaff ? [] : (await Promise.all([...teams.values()].map(contestsOfTeam))).flat();
    const { items } = await getWithTime<ContestList>("/contests");
    return { items: [...own, ...items.filter(({ contest }) => !own.some((known) => known.contest === contest))] };
  };
  return useData("/contests", { load, shared: true });
}

export function ContestTable({ items }: { items: ContestView[] }): VNode {
  const rows = items.map(({ contest, title, phases, public: isPublic, you }) => {
    const { name, state, closesAt } = currentPhase(phases);
    return [
      twoLines(
        <a href={contestLink(contest)}>{title}</a>,
        you ? `Your team: ${you.name}` : !isPublic && "by token only",
        title,
      ),
      twoLines(name, <Badge status={state} />, state),
      timeCell(closesAt),
    ];
  });
  return (
    <Card class="roomy">
      <DataTable table={{ title: "Contests", columns: columns("text", ["Contest", "Phase", "Deadline"]), rows }} />
    </Card>
  );
}

/** The first screen of those who have only teams' tokens. With one, it leads straight to its contest. */
export function OwnContests(): VNode | false {
  const [first, ...others] = savedTokens.use().teams.keys();
  useLayoutEffect(() => {
    if (others.length === 0) location.replace(contestLink(first));
  });
  return others.length > 0 && <ContestsView />;
}

export function ContestsView(): VNode {
  const none = (
    <Empty title="No contests yet">
      <p>
        A contest is a shared task on a dataset: the gold stays hidden, and teams send in predictions by a deadline.
      </p>
    </Empty>
  );
  return (
    <>
      <Title title="Contests">
        {useRole("admin") && (
          <a class="button primary" href="#/new-contest">
            New contest
          </a>
        )}
      </Title>
      <Loaded data={useContests()}>{({ items }) => (items.length > 0 ? <ContestTable items={items} /> : none)}</Loaded>
    </>
  );
}
