import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Report } from "../../shared/evaluation/schema.js";
import { send } from "../api/client.js";
import { type Picked, requireFiles, suggestedName } from "../api/files.js";
import { useRole } from "../caller.js";
import { Card, Folded, Notice } from "../components/blocks.js";
import { DialogButton } from "../components/dialog.js";
import { Downloads } from "../components/downloads.js";
import { DropZone } from "../components/drop-zone.js";
import { fieldName } from "../components/field-names.js";
import { Check } from "../components/fields.js";
import { Form, type Work } from "../components/form.js";
import { Title } from "../components/page.js";
import { Fixing } from "../components/problems.js";
import { type Dropped, NewDatasetForm } from "../datasets/new-dataset.js";
import { type Entering, OptionFields, useEntered } from "../datasets/options.js";
import { ReportView } from "../report/report.js";
import { go, pathOf, type Query } from "../route.js";
import { createStore } from "../store.js";
import { scoreRequest } from "./score-request.js";

/** The latest report on dropped files. The server keeps nothing of it. */
const latest = createStore<{ draft: Draft; body: FormData; report: Report } | undefined>(undefined);

function KeepButton({ dropped, class: kind }: { dropped: Dropped; class?: string }): VNode | false {
  return (
    useRole("admin") &&
    !dropped.options.merged && (
      <DialogButton class={kind} title="Keep as a dataset">
        {() => <NewDatasetForm dropped={dropped} />}
      </DialogButton>
    )
  );
}

/** What the form holds. With the option `merged`, the gold's file is both sides. */
type Draft = Dropped & { merged: boolean; entering: Entering; choose: (side: Side) => (files: Picked[]) => void };
type Side = "gold" | "predictions";

function useDraft(initial?: Draft): Draft {
  const [files, setFiles] = useState({ gold: initial?.gold ?? [], predictions: initial?.predictions ?? [] });
  const entering = useEntered(initial?.entering);
  const merged = entering.entered.merged === "true";
  const both = files.gold.length > 0 ? files.gold : files.predictions;
  const choose = (side: Side) => (chosen: Picked[]) => {
    setFiles((old) => ({ ...old, [side]: chosen }));
    entering.forgetFixes();
  };
  return {
    ...(merged ? { gold: both, predictions: both } : files),
    options: entering.entered,
    merged,
    entering,
    choose,
  };
}

/** A report is never shown below other files than its own, nor once the user has chosen to read them otherwise. */
const isSameInput = (a: Draft, b: Draft): boolean =>
  a.gold === b.gold && a.predictions === b.predictions && a.entering.fixCount === b.entering.fixCount;

function DraftForm({ draft, offersKeep }: { draft: Draft; offersKeep: boolean }): VNode {
  const { gold, predictions, options, merged, entering } = draft;
  const score = async ({ inView, signal, progress }: Work): Promise<void> => {
    requireFiles(gold, "gold");
    requireFiles(predictions, "prediction");
    progress(0);
    const body = await scoreRequest(draft);
    latest.set({ draft, body, report: await send<Report>("POST", "/score", body, undefined, signal) });
    if (inView()) go("#/score");
  };
  return (
    <Fixing.Provider value={{ apply: entering.apply, takesMerged: true }}>
      <Form
        action="Score"
        onSubmit={score}
        submitsOn={[gold, predictions, merged, entering.fixCount]}
        ready={gold.length > 0 && predictions.length > 0}
        buttons={offersKeep && gold.length > 0 && <KeepButton dropped={draft} />}
      >
        {merged ? (
          <DropZone
            what="the file"
            hint="Its last two columns of tags are the gold and the predictions"
            files={gold}
            onChange={draft.choose("gold")}
          />
        ) : (
          <div class="columns">
            <DropZone what="gold" files={gold} onChange={draft.choose("gold")} />
            <DropZone what="predictions" files={predictions} onChange={draft.choose("predictions")} />
          </div>
        )}
        <Check
          label={fieldName("merged")}
          value={merged}
          onChange={(on) => entering.onChange({ ...options, merged: on ? "true" : "" })}
        />
        <Folded summary="Options">
          <OptionFields entered={options} onChange={entering.onChange} />
        </Folded>
      </Form>
    </Fixing.Provider>
  );
}

export const ScoreForm = (): VNode => <DraftForm draft={useDraft()} offersKeep />;

export function ScoreView({ query }: { query: Query }): VNode {
  const last = latest.use();
  const draft = useDraft(last?.draft);
  const scored = last && isSameInput(last.draft, draft) ? last : undefined;
  const name = scored ? suggestedName(draft.predictions) || "Report" : "Score files";
  return (
    <>
      <Title title={name} crumbs={[["Datasets", "#/"]]} facts={scored && "Scored at once, and not stored."}>
        {scored && <KeepButton class="primary" dropped={scored.draft} />}
      </Title>
      {scored && <Downloads name={name} pathOf={(format) => pathOf(["score"], { format })} body={scored.body} />}
      <Card>
        <Folded summary={scored ? "Change the files or the options" : "The files and the options"} open={!scored}>
          <DraftForm draft={draft} offersKeep={!scored} />
        </Folded>
      </Card>
      {scored && scored.draft.options !== draft.options && (
        <Notice tone="warning">
          <p>The report below was made with the earlier options.</p>
        </Notice>
      )}
      {scored && (
        <Fixing.Provider value={{ apply: draft.entering.apply, takesMerged: true }}>
          <ReportView report={scored.report} part={query.part} />
        </Fixing.Provider>
      )}
    </>
  );
}
