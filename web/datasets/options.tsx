import type { VNode } from "preact";
import { useState } from "preact/hooks";
import {
  describeOption,
  isFileOption,
  type OptionName,
  optionKind,
  optionsOf,
  optionsSchema,
} from "../../shared/evaluation/options.js";
import { ALL_TASKS } from "../../shared/tasks/lookup.js";
import type { Task } from "../../shared/tasks/task.js";
import type { Fix } from "../../shared/text/problems.js";
import { capitalised } from "../../shared/text/table.js";
import { choicesOf, fieldName } from "../components/field-names.js";
import { Check, FileInput, Input, plainChoices, Select } from "../components/fields.js";
import { type Entered, optionText, type Saved, withFix } from "./option-values.js";

/** It says that one file is both sides. The form that scores at once has a box for it, and a dataset cannot use it. */
const NOT_OFFERED = ["merged"];

type FieldProps = { option: OptionName; value: string | File; onChange: (value: string | File) => void };

function OptionField({ option, value, onChange }: FieldProps): VNode {
  const label = fieldName(option);
  const hint = capitalised(describeOption(option).replace(/^\w+: /, ""));
  const text = value instanceof File ? value.name : value;
  const choices = choicesOf(option);
  const shared = { label, hint, value: text, onChange };
  if (isFileOption(option) && optionKind(option) !== "number")
    return <FileInput {...shared} onChange={(file) => onChange(file ?? "")} />;
  if (optionKind(option) === "flag")
    return <Check {...shared} value={text === "true"} onChange={(on) => onChange(on ? "true" : "")} />;
  if (choices) return <Select {...shared} choices={[["", "default"], ...plainChoices(choices)]} />;
  return <Input {...shared} />;
}

type EnteredState = {
  entered: Entered;
  /** The same, without the fixes since the user last edited a field. */
  typed: Entered;
  /** Changes with each fix, so that a form can submit itself again. */
  fixCount: number;
};

export type Entering = EnteredState & {
  onChange: (entered: Entered) => void;
  /** Enters what a refusal proposes. */
  apply: (fix: Fix) => void;
  /** For when the files change. What was right for the old ones could give the new ones a wrong score, unseen. */
  forgetFixes: () => void;
};

/** What the user has entered over the `saved` options. */
export function useEntered(
  { entered = {}, typed = entered, fixCount = 0 }: Partial<EnteredState> = {},
  saved: Saved = {},
): Entering {
  const [state, setState] = useState({ entered, typed, fixCount });
  return {
    ...state,
    onChange: (changed) => setState((old) => ({ ...old, entered: changed, typed: changed })),
    apply: (fix) =>
      setState((old) => ({ ...old, entered: withFix(old.entered, fix, saved), fixCount: old.fixCount + 1 })),
    forgetFixes: () => setState((old) => ({ ...old, entered: old.typed })),
  };
}

type OptionsProps = { task?: Task; saved?: Saved; entered: Entered; onChange: (entered: Entered) => void };

/** The fields follow from the one list of options. While the task is unknown, those of every task are offered. */
export function OptionFields({ task, saved = {}, entered, onChange }: OptionsProps): VNode {
  const tasks = task ? [task] : ALL_TASKS;
  const own = tasks.map(({ title, options }) => ({ title: capitalised(title), names: Object.keys(options) }));
  const general = [...optionsOf(tasks[0]), ...Object.keys(saved)].filter(
    (name) => !own.some(({ names }) => names.includes(name)),
  );
  const placed = new Set(NOT_OFFERED);
  const groups = [...own, { title: "Files and formats", names: general }].map(({ title, names }) => ({
    title,
    names: names.filter(
      (name) => Object.hasOwn(optionsSchema.shape, name) && !placed.has(name) && placed.add(name),
    ) as OptionName[],
  }));
  // A field that is back at its saved value is no change, and must not undo somebody else's.
  const enter = (option: OptionName, value: string | File): void => {
    const { [option]: _, ...others } = entered;
    onChange(value === optionText(saved[option]) ? others : { ...others, [option]: value });
  };
  return (
    <>
      {groups
        .filter(({ names }) => names.length > 0)
        .map(({ title, names }) => (
          <fieldset key={title} class="group">
            <legend>{title}</legend>
            <div class="columns">
              {names.map((option) => (
                <OptionField
                  option={option}
                  value={entered[option] ?? optionText(saved[option])}
                  onChange={(value) => enter(option, value)}
                />
              ))}
            </div>
          </fieldset>
        ))}
    </>
  );
}
