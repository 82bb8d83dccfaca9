import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Report } from "../../shared/evaluation/schema.js";
import type { ErrorList } from "../../shared/service/errors/schema.js";
import { taskOf } from "../../shared/tasks/lookup.js";
import { thousands } from "../../shared/text/table.js";
import { type Choice, Input, plainChoices, Select } from "../components/fields.js";
import { kindTitle } from "../report/examples.js";
import { LeftOutPartsNote, PartPicker } from "../report/part-picker.js";
import { type Query, replaceQuery, setQuery } from "../route.js";

const TYPING_MS = 300;
/** Filters that only a link sets, such as a cell of the confusion matrix. */
const FROM_LINKS = { gold: "Gold", predicted: "Predicted", where: "In", rightIn: "Right in", wrongIn: "Also wrong in" };

const narrow = (name: string, value: string): void => setQuery({ [name]: value, page: "" });

/** The link follows the box after a pause. The box follows the link only where something else changed it. */
function TextFilter({ value }: { value: string }): VNode {
  const [typed, setTyped] = useState(value);
  const inLink = useRef(value);
  useLayoutEffect(() => {
    if (value === inLink.current) return;
    inLink.current = value;
    setTyped(value);
  }, [value]);
  useLayoutEffect(() => {
    if (typed === inLink.current) return;
    const timer = setTimeout(() => {
      // One search is one step back, however many pauses its typing had.
      const change = inLink.current === "" ? setQuery : replaceQuery;
      inLink.current = typed;
      change({ text: typed, page: "" });
    }, TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return <Input label="Text of the span" value={typed} onChange={setTyped} />;
}

function slicesOf({ total, parts }: Report, part = ""): string[] {
  const scores = (Object.hasOwn(parts, part) ? parts[part as keyof typeof parts] : total) as { slices?: object } | null;
  return Object.keys(scores?.slices ?? {});
}

type FilterProps = { report: Report; query: Query; choices?: ErrorList["choices"] };

export function Filters({ report, query, choices }: FilterProps): VNode {
  const counted = (name: keyof ErrorList["choices"], titleOf = (value: string): string => value): Choice[] =>
    Object.entries(choices?.[name] ?? {}).map(([value, count]) => [value, `${titleOf(value)} (${thousands(count)})`]);
  const kinds = query.kind?.includes(",")
    ? [[query.kind, query.kind.split(",").map(kindTitle).join(", ")] as const]
    : [];
  const parts = Object.keys(report.parts);
  const task = taskOf(report);
  const shapes = counted("shape");
  // A chain's label means something only in its own document.
  const hasLabels = !task.pairsByContent || query.where;
  const lists: [name: string, label: string, choices: Choice[]][] = [
    ["slice", "Slice", plainChoices(slicesOf(report, query.part))],
    ["kind", "Kind", [...kinds, ...counted("kind", kindTitle)]],
    ["label", task.pairsByContent ? "Chain" : "Label", hasLabels ? counted("label") : []],
    ["shape", "Shape", shapes.length > 1 ? shapes : []],
  ];
  const set = Object.entries(FROM_LINKS).filter(([name]) => query[name]);
  return (
    <>
      <div class="controls filters">
        <PartPicker task={task} parts={parts} part={query.part} />
        {lists
          .filter(([name, , some]) => some.length > 0 || query[name])
          .map(([name, label, some]) => (
            <Select
              key={name}
              label={label}
              choices={[["", "All"], ...some]}
              value={query[name] ?? ""}
              onChange={(value) => narrow(name, value)}
            />
          ))}
        <TextFilter key="text" value={query.text ?? ""} />
        <LeftOutPartsNote task={task} parts={parts} part={query.part} />
      </div>
      {set.length > 0 && (
        <fieldset class="chips" aria-label="Further filters">
          {set.map(([name, title]) => (
            <button type="button" aria-pressed title="Remove this filter" onClick={() => narrow(name, "")}>
              {title}: <bdi>{name.endsWith("In") ? query[name]?.replaceAll("/", ", ") : query[name]}</bdi> ×
            </button>
          ))}
        </fieldset>
      )}
    </>
  );
}
