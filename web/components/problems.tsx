import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { type Fix, type Problem, placeText } from "../../shared/text/problems.js";
import { capitalised } from "../../shared/text/table.js";
import { Badge, Card, Folded } from "./blocks.js";
import { withFieldNames } from "./field-names.js";

const IN_VIEW = 5;

/**
 * Set by a view whose options are fields. With `apply`, the user may change them. Only a view that `takesMerged` can
 * read one file as both sides.
 */
export const Fixing = createContext<{ apply?: (fix: Fix) => void; takesMerged?: boolean } | undefined>(undefined);

export function useWording(): (message: string) => string {
  return useContext(Fixing) ? withFieldNames : String;
}

function Fixes({ fixes = [] }: Pick<Problem, "fixes">): VNode | null {
  const { apply, takesMerged } = useContext(Fixing) ?? {};
  const offered = fixes.filter(({ options }) => takesMerged || !options.merged);
  if (!apply || offered.length === 0) return null;
  return (
    <div class="fixes">
      {offered.map((fix) => (
        <button type="button" onClick={() => apply(fix)}>
          {capitalised(fix.label)}
        </button>
      ))}
    </div>
  );
}

export function ProblemList({ problems }: { problems: Problem[] }): VNode {
  const worded = useWording();
  const list = (some: Problem[]): VNode => (
    <ul class="problems">
      {some.map((problem) => (
        <li>
          <div>
            <Badge status={problem.severity} />
            {problem.file && <code>{placeText(problem)}</code>}
            <small>{problem.code}</small>
          </div>
          <p>{worded(problem.message)}</p>
          <Fixes fixes={problem.fixes} />
        </li>
      ))}
    </ul>
  );
  const rest = problems.slice(IN_VIEW);
  return (
    <>
      {list(problems.slice(0, IN_VIEW))}
      {rest.length > 0 && <Folded summary={`${rest.length} more`}>{list(rest)}</Folded>}
    </>
  );
}

export function ProblemsCard({ problems }: { problems: Problem[] }): VNode | null {
  if (problems.length === 0) return null;
  return (
    <Card title="Problems">
      <ProblemList problems={problems} />
    </Card>
  );
}
