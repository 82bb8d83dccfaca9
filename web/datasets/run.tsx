import type { VNode } from "preact";
import type { Report } from "../../shared/evaluation/schema.js";
import { taskOf } from "../../shared/tasks/lookup.js";
import { useData } from "../api/use-data.js";
import { useRole } from "../caller.js";
import { DialogButton } from "../components/dialog.js";
import { Downloads } from "../components/downloads.js";
import { ActionButton } from "../components/form.js";
import { Loaded } from "../components/loaded.js";
import { type Link, Title } from "../components/page.js";
import { DocumentView } from "../errors/document.js";
import { ErrorsView } from "../errors/errors.js";
import { ErrorLinks } from "../errors/links.js";
import { ReportFacts, ReportView } from "../report/report.js";
import { datasetLink, datasetPath, type Query } from "../route.js";
import { AddPartForm, deleteRun, type RunProps, TagsForm } from "./run-changes.js";
import { RunFiles } from "./stored-files.js";

function Run({ dataset, run, report, part }: RunProps & { report: Report; part?: string }): VNode {
  const [own] = taskOf(report).nouns.part;
  // CorefUD calls its parts datasets, and "Add a dataset" would promise something else.
  const noun = own === "dataset" ? "part" : own;
  const writes = useRole("writer");
  const crumbs: Link[] = [
    ["Datasets", "#/"],
    [dataset, datasetLink(dataset, [], { part })],
    ["Runs", datasetLink(dataset, ["runs"], { part })],
  ];
  const errorsLink = (filters: Query, view = "errors"): string => datasetLink(dataset, ["runs", run, view], filters);
  const submitAgain = (title: string): VNode => (
    <a class="button" href={datasetLink(dataset, ["submit"], { run })}>
      {title}
    </a>
  );
  return (
    <>
      <Title title={run} window={`${run} · ${dataset}`} crumbs={crumbs} facts={<ReportFacts report={report} />}>
        {report.total && (
          <a class="button" href={errorsLink({ part })}>
            All errors
          </a>
        )}
        {report.status === "scored" && (
          <a class="button" href={datasetLink(dataset, ["compare"], { b: run, part })}>
            Compare
          </a>
        )}
        <DialogButton title="Files" heading={`The files of ${run}`}>
          {() => <RunFiles dataset={dataset} run={run} />}
        </DialogButton>
        {writes && (
          <>
            <DialogButton title="Edit tags">
              {(close) => <TagsForm dataset={dataset} run={run} onDone={close} />}
            </DialogButton>
            <DialogButton title={`Add a ${noun}`} heading={`Add a ${noun} to ${run}`}>
              {(close) => <AddPartForm dataset={dataset} run={run} noun={noun} onDone={close} />}
            </DialogButton>
            {submitAgain("Replace")}
            <ActionButton class="danger" title="Delete" onPress={() => deleteRun({ dataset, run })} />
          </>
        )}
      </Title>
      {report.total && <Downloads name={run} pathOf={(format) => datasetPath(dataset, ["runs", run], { format })} />}
      <ErrorLinks.Provider value={errorsLink}>
        <ReportView
          report={report}
          part={part}
          remedy={writes && report.status === "invalid" && submitAgain("Submit again")}
        />
      </ErrorLinks.Provider>
    </>
  );
}

/** The views below a run's own, by their step in the link. */
const BELOW = new Map([
  ["errors", ErrorsView],
  ["document", DocumentView],
]);

export function RunView({ dataset, run, below, query }: RunProps & { below?: string; query: Query }): VNode {
  const data = useData<Report>(datasetPath(dataset, ["runs", run]), { pending: ({ status }) => status === "queued" });
  const View = BELOW.get(below ?? "");
  const title = (View === DocumentView && query.where) || "Errors";
  const crumbs: Link[] = [
    ["Datasets", "#/"],
    [dataset, datasetLink(dataset, [], { part: query.part })],
    [run, datasetLink(dataset, ["runs", run], { part: query.part })],
  ];
  return (
    <Loaded data={data}>
      {(report) =>
        View ? (
          <>
            <Title title={title} window={`${title} · ${run}`} crumbs={crumbs} />
            <View dataset={dataset} run={run} report={report} query={query} />
          </>
        ) : (
          <Run dataset={dataset} run={run} report={report} part={query.part} />
        )
      }
    </Loaded>
  );
}
