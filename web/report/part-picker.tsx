import type { VNode } from "preact";
import { leftOutNote, leftOutParts } from "../../shared/render/captions.js";
import type { Task } from "../../shared/tasks/task.js";
import { capitalised } from "../../shared/text/table.js";
import { Note } from "../components/blocks.js";
import { plainChoices, Select } from "../components/fields.js";
import { setQuery } from "../route.js";

type PartProps = { task: Task; parts: string[]; part?: string };

/** Sets `part` in the view's link. A sentence, a document or a page of errors is of one part, so it goes. */
export function PartPicker({ task, parts, part = "", label }: PartProps & { label?: string }): VNode | null {
  if (parts.length < 2) return null;
  const [one, many] = task.nouns.part;
  const leftOut = leftOutParts(task, parts).join(", ");
  return (
    <Select
      label={label ?? capitalised(one)}
      choices={[["", leftOut ? `All but ${leftOut}` : `All ${many}`], ...plainChoices(parts)]}
      value={part}
      onChange={(chosen) => setQuery({ part: chosen, where: "", page: "" })}
    />
  );
}

/** Why a part is left out, while none is chosen. */
export function LeftOutPartsNote({ task, parts, part }: PartProps): VNode | null {
  const note = part ? undefined : leftOutNote(task, parts);
  return note ? <Note>{note}</Note> : null;
}
