import type { VNode } from "preact";
import type { SuspectList } from "../../shared/service/suspects/schema.js";
import { listed, plural } from "../../shared/text/problems.js";
import { thousands } from "../../shared/text/table.js";
import { useData } from "../api/use-data.js";
import { Card, Empty, Note, Notice } from "../components/blocks.js";
import { type Choice, Select } from "../components/fields.js";
import { Loaded } from "../components/loaded.js";
import { offsetOf, Pager, turnTo } from "../errors/pager.js";
import { kindTitle } from "../report/examples.js";
import { type Query, setQuery } from "../route.js";
import { Deciding } from "./deciding.js";
import { isQueued, JobFailure, type Source, type SourceProps } from "./source.js";
import { useDecisions } from "./use-decisions.js";

const PAGE = 25;

function Filters({ list, query }: { list: SuspectList; query: Query }): VNode {
  const filter = (
    label: string,
    name: string,
    counts: Record<string, number>,
    titleOf = (key: string) => key,
  ): VNode | false => {
    const choices = Object.entries(counts).map(
      ([key, count]): Choice => [key, `${titleOf(key)} (${thousands(count)})`],
    );
    const onChange = (value: string): void => {
      setQuery({ [name]: value, page: undefined });
      // Else the keys that decide would go to this list.
      (document.activeElement as HTMLElement | null)?.blur();
    };
    const value = query[name] ?? "";
    return (
      (choices.length > 1 || value !== "") && (
        <Select {...{ label, value, onChange }} choices={[["", "all"], ...choices]} />
      )
    );
  };
  return (
    <div class="controls">
      {filter("Decision", "decision", list.decisions)}
      {filter("Kind", "kind", list.kinds, kindTitle)}
      {filter("Part", "part", list.parts)}
    </div>
  );
}

function summaryOf({ voter }: Source, { voters, leftOut, unlisted, decisions }: SuspectList): string {
  return [
    `${plural(voters.length, voter)} voted. A suspect is no proof: systems share their mistakes.`,
    leftOut.length > 0 && `Past the limits, or unreadable: ${listed(leftOut)}.`,
    unlisted > 0 && `${thousands(unlisted)} more, with the fewest votes, are not listed.`,
    `So far ${thousands(decisions.accepted)} accepted, and ${thousands(decisions.dismissed)} dismissed.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function SuspectsList({ source, query }: SourceProps): VNode {
  const { voter } = source;
  const offset = offsetOf(query, PAGE);
  const { decision, part, kind } = query;
  const path = source.pathOf(["suspects"], { decision, part, kind, offset: String(offset), limit: String(PAGE) });
  const data = useData<SuspectList>(path, { pending: isQueued });
  const decisions = useDecisions(source, data.value);

  function content(list: SuspectList): VNode | false {
    const { status, outdated, voters, total, items } = list;
    if (status !== "ready" && !outdated) {
      return (
        status === "queued" && (
          <Empty title="Looking for suspects">
            <p>{`What the ${voter}s agree on against the gold appears here soon after all of them are scored.`}</p>
          </Empty>
        )
      );
    }
    // Among the open ones, the next move up by themselves.
    const onPastEnd = (): void => void (!decision && offset + PAGE < total && turnTo(offset / PAGE + 2));
    return (
      <>
        {outdated && (
          <Notice tone="warning">
            <p>{`This list is out of date: the ${voter}s' predictions have changed since. Your decisions will carry over.`}</p>
          </Notice>
        )}
        <Filters list={list} query={query} />
        <Card title={plural(total, "suspect")}>
          <Note>
            {voters.length + list.leftOut.length > 0 ? summaryOf(source, list) : `No ${voter} has a score yet.`}
          </Note>
          {items.length > 0 && <Deciding key={path} {...{ source, items, decisions, onPastEnd }} />}
          <Pager offset={offset} size={PAGE} total={total} />
        </Card>
      </>
    );
  }
  return (
    <Loaded data={data}>
      {(list) => [list.status === "failed" && <JobFailure source={source} reason={list.reason} />, content(list)]}
    </Loaded>
  );
}
