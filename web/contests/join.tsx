import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ContestView } from "../../shared/service/contests/schema/contest.js";
import { hasStatus } from "../api/client.js";
import { actAsTeam, savedTokens, saveToken } from "../api/token.js";
import { useData } from "../api/use-data.js";
import { Card, Note, Notice } from "../components/blocks.js";
import { Check, Input } from "../components/fields.js";
import { Form } from "../components/form.js";
import { Loaded } from "../components/loaded.js";
import { Title } from "../components/page.js";
import { showToken } from "../components/secret.js";
import { TokenForm } from "../components/token-form.js";
import { go } from "../route.js";
import { getWithTime } from "./clock.js";
import { useFaults } from "./faults.js";
import { contestLink, contestPath } from "./scope.js";
import { requestToken } from "./team-token.js";

type JoinProps = { contest: string; invite?: string };

function RegisterForm({ contest, invite }: JoinProps): VNode {
  const [name, setName] = useState("");
  const [affiliation, setAffiliation] = useState("");
  const [code, setCode] = useState("");
  const [lasting, setLasting] = useState(true);
  const faults = useFaults();
  const register = async (): Promise<void> => {
    const registration = { name, affiliation: affiliation.trim() || undefined, invite: invite ?? code.trim() };
    // Without a saved token, which may have been revoked.
    const team = await faults.marking(requestToken(contestPath(contest, ["participants"]), registration, ""));
    saveToken(team.token, lasting, contest);
    await showToken(team.name, team.token);
    go(contestLink(contest));
  };
  return (
    <Form action="Register the team" onSubmit={register}>
      <Input
        label="Team name"
        hint="As the leaderboard will show it."
        required
        autofocus
        fault={faults.at("name")}
        value={name}
        onChange={setName}
      />
      <Input label="Affiliation" fault={faults.at("affiliation")} value={affiliation} onChange={setAffiliation} />
      {!invite && (
        <Input label="Invitation code" required fault={faults.at("invite")} value={code} onChange={setCode} />
      )}
      <Check label="Remember the team's token on this device" value={lasting} onChange={setLasting} />
    </Form>
  );
}

/** The contest as a saved team sees it, or else as the invited do. It is null if neither the token nor the code opens it. */
async function visit({ contest, invite }: JoinProps, bearer?: string): Promise<ContestView | null> {
  const ask = (query: { invite?: string }, token: string): Promise<ContestView | null> =>
    getWithTime<ContestView>(contestPath(contest, [], query), token).catch((error) => {
      if (hasStatus(error, 401, 403)) return null;
      throw error;
    });
  return (bearer && (await ask({}, bearer))) || ask({ invite }, "");
}

/** Where an invitation's link leads, both new teams and their members who come back. */
export function JoinView({ contest, invite }: JoinProps): VNode {
  const bearer = savedTokens.use().teams.get(contest);
  const data = useData(contestPath(contest, ["join"], { invite }), {
    load: () => visit({ contest, invite }, bearer),
    version: bearer ?? "",
  });
  const content = (view: ContestView | null): VNode => (
    <div class="narrow">
      <Title title={view?.title ?? "Join a contest"} />
      {view?.you ? (
        <Card title={`You are in ${view.you.name}`}>
          <div class="actions">
            <a class="button primary" href={contestLink(contest)} onClick={() => actAsTeam(contest)}>
              Open the contest
            </a>
          </div>
        </Card>
      ) : (
        <Card title="Register a new team">
          {invite && !view && (
            <Notice tone="error">
              <p>This invitation is wrong, or has been ended. Ask the organisers for its code.</p>
            </Notice>
          )}
          <RegisterForm contest={contest} invite={view ? invite : undefined} />
        </Card>
      )}
      <Card title={view?.you ? "Use another token" : "Is your team registered already?"}>
        <Note>
          {view?.you
            ? `It takes the place of the token of ${view.you.name} in this browser.`
            : "Then enter its token, which the member who registered it has."}
        </Note>
        <TokenForm secondary />
      </Card>
    </div>
  );
  return <Loaded data={data}>{content}</Loaded>;
}
