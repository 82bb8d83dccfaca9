import type { VNode } from "preact";
import type { SubmissionSummary } from "../../shared/service/contests/schema/submissions.js";
import { send } from "../api/client.js";
import { Card, type Figure, Figures, Note, Notice, Time } from "../components/blocks.js";
import { DialogButton } from "../components/dialog.js";
import { saveAs } from "../components/downloads.js";
import { ActionButton } from "../components/form.js";
import { Markdown } from "../components/markdown.js";
import { ProblemList } from "../components/problems.js";
import { TokenForm } from "../components/token-form.js";
import { datasetLink } from "../route.js";
import { deadlineFigure } from "./deadline.js";
import { rulesOf } from "./rules.js";
import { linkWithin, phasePath, type Scope } from "./scope.js";
import { triesFigures, useSubmissions } from "./tries.js";

/** The input may be large, so the browser fetches it from the bucket by itself. */
function InputButton(scope: Scope): VNode {
  const fetchInput = async (): Promise<void> => {
    const { url } = await send<{ url: string }>("GET", phasePath(scope, ["input"], { link: "true" }));
    saveAs(`${scope.contest.contest}-${scope.phase.name}-input.zip`, url);
  };
  return <ActionButton title="Download the input" onPress={fetchInput} />;
}

function turnoutFigures(all?: SubmissionSummary[]): Figure[] {
  if (!all) return [];
  const accepted = all.filter(({ status }) => status === "accepted");
  const teams = new Set(accepted.map(({ participant }) => participant));
  return [
    { label: "Accepted submissions", value: accepted.length, detail: `of ${all.length} made` },
    { label: "Teams", value: teams.size, detail: "with an accepted submission" },
  ];
}

function Rules({ phase, isStaff }: Scope): VNode {
  const { opensAt, closesAt, held, dataset } = phase;
  const rules = [
    ["Opens", opensAt && [<Time iso={opensAt} zone />, held && " at the earliest"]],
    ["Closes", closesAt && <Time iso={closesAt} zone />],
    ...rulesOf(phase),
    ["Gold", isStaff && <a href={datasetLink(dataset, ["gold"])}>{dataset}</a>],
  ];
  return (
    <Card title="Rules of this phase">
      <dl class="rules">{rules.map(([label, text]) => text && [<dt>{label}</dt>, <dd>{text}</dd>])}</dl>
    </Card>
  );
}

function NextStep(scope: Scope): VNode | null {
  const { contest, phase, isStaff, isAdmin } = scope;
  if (!isStaff && !contest.you) {
    return (
      <Card title="Take part">
        <p>The organisers give each team a token, or a link with which to register.</p>
        <div class="actions" inert={scope.query.as !== undefined}>
          <DialogButton class="primary" title="Enter your token">
            {(close) => <TokenForm onSaved={close} />}
          </DialogButton>
        </div>
      </Card>
    );
  }
  if (!isStaff && phase.state === "upcoming") return null;
  return (
    <Card title={isStaff ? "Run the contest" : "Take part"}>
      <Note>The input is the test files without their labels.</Note>
      <div class="actions">
        {isAdmin && (
          <a class="button primary" href={linkWithin(scope, ["teams"])}>
            Invite teams
          </a>
        )}
        {contest.you && phase.state === "open" && (
          <a class="button primary" href={linkWithin(scope, ["submissions"], { phase: phase.name })}>
            Submit predictions
          </a>
        )}
        <InputButton {...scope} />
      </div>
    </Card>
  );
}

export function OverviewTab(scope: Scope): VNode {
  const { contest, phase, isStaff } = scope;
  const list = useSubmissions(scope, isStaff || contest.you !== undefined).value;
  const { problems = [] } = phase;
  const more = isStaff ? turnoutFigures(list?.items) : triesFigures(scope, list?.left);
  return (
    <div class="with-aside">
      <div class="stack">
        {problems.length > 0 && (
          <Notice tone="error">
            <p>The gold cannot serve this phase. Until it is mended, there is no input, and submissions wait.</p>
            <ProblemList problems={problems} />
          </Notice>
        )}
        <Figures figures={[deadlineFigure(phase), ...more]} />
        <NextStep {...scope} />
        {contest.description.trim() !== "" && (
          <Card title="About the task">
            <Markdown text={contest.description} />
          </Card>
        )}
      </div>
      <Rules {...scope} />
    </div>
  );
}
