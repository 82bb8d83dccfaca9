import type { VNode } from "preact";
import { doubtTables } from "../../shared/render/doubts.js";
import { placeCell } from "../../shared/render/review-cells.js";
import type { SuspectList } from "../../shared/service/suspects/schema.js";
import { filled } from "../../shared/text/table.js";
import { useData } from "../api/use-data.js";
import { Card, Empty } from "../components/blocks.js";
import { Loaded } from "../components/loaded.js";
import { DataTable } from "../components/table.js";
import { isQueued, JobFailure, type SourceProps } from "./source.js";

/** These lists rest on the gold alone, so those of earlier runs are still right. */
export function DoubtsView({ source }: SourceProps): VNode {
  function content(list: SuspectList): VNode | VNode[] {
    if (list.status === "failed" && !list.outdated) return <JobFailure source={source} reason={list.reason} />;
    if (isQueued(list) && !list.outdated) {
      return (
        <Empty title="Reading the gold">
          <p>The texts that it labels in several ways appear here soon.</p>
        </Empty>
      );
    }
    const tables = filled(doubtTables(list, "texts", placeCell()));
    if (tables.length > 0) {
      return tables.map((table) => (
        <Card title={table.title}>
          <DataTable table={table} />
        </Card>
      ));
    }
    return (
      <Empty title="No inconsistencies">
        <p>The gold labels no text in several ways between the same two tokens.</p>
      </Empty>
    );
  }
  const data = useData<SuspectList>(source.pathOf(["suspects"], { limit: "1" }), { pending: isQueued });
  return <Loaded data={data}>{content}</Loaded>;
}
