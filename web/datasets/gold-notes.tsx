import type { VNode } from "preact";
import { contestWarnings } from "../../shared/service/client/gold-change.js";
import type { Dataset } from "../../shared/service/schema.js";
import { plural } from "../../shared/text/problems.js";
import { useData } from "../api/use-data.js";
import { Note, Notice } from "../components/blocks.js";
import { datasetPath } from "../route.js";

export type ChangeProps = { dataset: Dataset; onDone: () => void };

/** What else a change of the gold or its options reaches. A dialog keeps the dataset as it was, so this asks anew. */
export function Consequences({ dataset }: { dataset: Dataset }): VNode {
  const current = useData<Dataset>(datasetPath(dataset.dataset)).value ?? dataset;
  const warnings = contestWarnings(current);
  return (
    <>
      {warnings.length > 0 && (
        <Notice tone="warning">
          {warnings.map((warning) => (
            <p>{warning}</p>
          ))}
        </Notice>
      )}
      {current.runCount > 0 && <Note>{`The dataset's ${plural(current.runCount, "run")} will be scored again.`}</Note>}
    </>
  );
}
