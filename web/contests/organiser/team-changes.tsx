import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TeamList, TeamView } from "../../../shared/service/contests/schema/teams.js";
import { send } from "../../api/client.js";
import { type Picked, requireFiles } from "../../api/files.js";
import { type Data, useData } from "../../api/use-data.js";
import { DropZone } from "../../components/drop-zone.js";
import { Check, Input, plainChoices, Select } from "../../components/fields.js";
import { Form, type Work } from "../../components/form.js";
import { announce } from "../../components/messages.js";
import { showToken } from "../../components/secret.js";
import { useFaults } from "../faults.js";
import { contestPath, type Scope } from "../scope.js";
import { submit } from "../submit.js";
import { requestToken } from "../team-token.js";
import { useObjections } from "./objections.js";
import { TimeField } from "./time-field.js";

export const useTeams = (contest: string): Data<TeamList> => useData(contestPath(contest, ["participants"]));

export type TeamProps = { scope: Scope; team: TeamView };
type ChangeProps = TeamProps & { onDone: () => void };

export const teamPath = ({ scope, team }: TeamProps, rest: string[] = []): string =>
  contestPath(scope.contest.contest, ["participants", team.id, ...rest]);

/** What the user left alone is not sent, since another organiser may have changed it meanwhile. */
const changed = <Fields extends object>(before: NoInfer<Fields>, after: Fields): object =>
  Object.fromEntries(Object.entries(after).filter(([name, value]) => value !== before[name as keyof Fields]));

const Reason = (props: { value: string; onChange: (text: string) => void }): VNode => (
  <Input label="Reason" hint="For the log." maxLength={500} {...props} />
);

/** Without a team, it registers one. */
export function TeamForm({ scope, team, onDone }: Omit<ChangeProps, "team"> & { team?: TeamView }): VNode {
  const [name, setName] = useState("");
  const [affiliation, setAffiliation] = useState(team?.affiliation ?? "");
  const [baseline, setBaseline] = useState(team?.baseline ?? false);
  const faults = useFaults();
  const save = async (): Promise<void> => {
    if (team) return send("POST", teamPath({ scope, team }), changed(team, { affiliation, baseline })).then(onDone);
    const path = contestPath(scope.contest.contest, ["participants"]);
    const made = await faults.marking(requestToken(path, { name, affiliation, baseline }));
    onDone();
    showToken(made.name, made.token);
  };
  return (
    <Form action={team ? "Save team" : "Add team"} onSubmit={save}>
      {!team && <Input label="Team name" required fault={faults.at("name")} value={name} onChange={setName} />}
      <Input
        label="Affiliation"
        maxLength={200}
        fault={faults.at("affiliation")}
        value={affiliation}
        onChange={setAffiliation}
      />
      <Check
        label="It is a baseline"
        hint="Shown on the leaderboards without a rank."
        value={baseline}
        onChange={setBaseline}
      />
    </Form>
  );
}

export function MemberForm(props: ChangeProps): VNode {
  const [name, setName] = useState("");
  const add = async (): Promise<void> => {
    const made = await requestToken(teamPath(props, ["members"]), { name });
    props.onDone();
    showToken(name, made.token);
  };
  return (
    <Form action="Make token" onSubmit={add}>
      <Input
        label="Member's name"
        hint="All members share the team's tries."
        required
        maxLength={100}
        value={name}
        onChange={setName}
      />
    </Form>
  );
}

export function GrantForm({ scope, team, phase, onDone }: ChangeProps & { phase: string }): VNode {
  const grant = team.grants.find((each) => each.phase === phase);
  const before = { extraTries: grant?.extraTries ?? 0, closes: grant?.closes ?? null };
  const [tries, setTries] = useState(String(before.extraTries));
  const [closes, setCloses] = useState(grant?.closes);
  const [reason, setReason] = useState("");
  const path = contestPath(scope.contest.contest, ["phases", phase, "grants", team.id]);
  const { notice, attempt } = useObjections("Nothing was granted.", "Extend all the same");
  const save = async (): Promise<void> => {
    const change = changed(before, { extraTries: Number(tries), closes: closes ?? null });
    if (await attempt((force) => send("PUT", path, { ...change, reason, force }))) onDone();
  };
  return (
    <Form action="Grant" onSubmit={save}>
      <Input
        label="Extra tries"
        hint="Added to each of the phase's limits."
        type="number"
        min={0}
        max={1000}
        value={tries}
        onChange={setTries}
      />
      <TimeField label="Closes for this team" edge="end" value={closes} onChange={setCloses} />
      <Reason value={reason} onChange={setReason} />
      {notice}
    </Form>
  );
}

export function DisqualifyForm(props: ChangeProps): VNode {
  const { disqualified } = props.team;
  const [reason, setReason] = useState("");
  const save = (): Promise<void> =>
    send("POST", teamPath(props), { disqualified: !disqualified, reason }).then(props.onDone);
  return (
    <Form action={disqualified ? "Reinstate team" : "Disqualify team"} onSubmit={save}>
      <p>
        {disqualified
          ? "The team returns to the leaderboards, and can submit again."
          : "The team leaves the leaderboards, and cannot submit."}
        {" Published results stay as they are until you publish a correction."}
      </p>
      <Reason value={reason} onChange={setReason} />
    </Form>
  );
}

/** Only a team's own token can submit, so this makes one for the purpose, and revokes it afterwards. A baseline has no deadline. */
export function BaselineForm(props: ChangeProps): VNode {
  const { contest, phase: current } = props.scope;
  const [phase, setPhase] = useState(current.name);
  const [files, setFiles] = useState<Picked[]>([]);
  const enter = async (work: Work): Promise<void> => {
    requireFiles(files, "prediction");
    const { member, token } = await requestToken(teamPath(props, ["members"]), { name: "organisers" });
    await submit(contestPath(contest.contest, ["phases", phase]), { files, bearer: token }, work).finally(() =>
      send("DELETE", teamPath(props, ["members", member])),
    );
    announce("good", "The baseline was submitted. It shows under Submissions.");
    props.onDone();
  };
  return (
    <Form action="Submit baseline" onSubmit={enter}>
      <DropZone what="predictions" files={files} onChange={setFiles} />
      {contest.phases.length > 1 && (
        <Select
          label="Phase"
          choices={plainChoices(contest.phases.map(({ name }) => name))}
          value={phase}
          onChange={setPhase}
        />
      )}
    </Form>
  );
}
