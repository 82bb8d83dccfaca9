import type { VNode } from "preact";
import { stepOf } from "../../shared/service/client/tag-value.js";
import type { Tags } from "../../shared/service/schema.js";
import { Input } from "../components/fields.js";
import { type Row, type RowId, rowsOf, type TagEdits, USUAL, withEdit } from "./tag-edits.js";

const LABELS = Object.values(USUAL);

/** Says how a step is read, where that is not plain. */
function stepHint(text: string): string | undefined {
  const step = stepOf({ step: text });
  if (text.trim() === String(step ?? "")) return undefined;
  return step === undefined ? "No number, so not on the curve" : `Read as ${step}`;
}

type TagsProps = { saved?: Tags; edits: TagEdits; onChange: (edits: TagEdits) => void };

export function TagFields({ saved = {}, edits, onChange }: TagsProps): VNode {
  const rows = rowsOf(saved, edits);
  const edit = (id: RowId, row: Row | "removed"): void => onChange(withEdit(saved, edits, id, row));
  const newId = Math.max(0, ...[...edits.keys()].filter((id) => typeof id === "number")) + 1;
  return (
    <fieldset class="stack">
      <legend>Optional tags, for a score over training steps</legend>
      <div class="row">
        {rows.slice(0, LABELS.length).map(({ id, key, text }, at) => (
          <Input
            label={LABELS[at]}
            hint={key === "step" && stepHint(text)}
            value={text}
            onChange={(value) => edit(id, { key, text: value })}
          />
        ))}
      </div>
      {rows.slice(LABELS.length).map(({ id, key, text }) => (
        <div key={id} class="row">
          <Input label="Tag" value={key} onChange={(name) => edit(id, { key: name, text })} />
          <Input label="Value" value={text} onChange={(value) => edit(id, { key, text: value })} />
          <button type="button" class="quiet" onClick={() => edit(id, "removed")}>
            Remove
          </button>
        </div>
      ))}
      <div>
        <button type="button" class="quiet flush" onClick={() => edit(newId, { key: "", text: "" })}>
          Add a tag
        </button>
      </div>
    </fieldset>
  );
}
