import type { ComponentChildren, InputHTMLAttributes, VNode } from "preact";
import { useId } from "preact/hooks";
import { setQuery } from "../route.js";

/** `fault` says why the value was refused. */
type Labelled = { label: string; hint?: ComponentChildren; fault?: string };
type Wiring = { id: string; "aria-describedby"?: string; "aria-invalid"?: boolean };

function Field({ label, hint, fault, control }: Labelled & { control: (wiring: Wiring) => VNode }): VNode {
  const id = useId();
  const notes = [fault && `${id}-fault`, hint && `${id}-hint`].filter(Boolean);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control({ id, "aria-describedby": notes.join(" ") || undefined, "aria-invalid": fault ? true : undefined })}
      {fault && (
        <small id={`${id}-fault`} class="fault">
          {fault}
        </small>
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

type Typed<Value> = Labelled & { value: Value; onChange: (value: Value) => void };
type InputProps = Typed<string> &
  Pick<
    InputHTMLAttributes,
    "required" | "placeholder" | "pattern" | "title" | "autofocus" | "min" | "max" | "maxLength" | "step" | "disabled"
  > & {
    type?: "text" | "password" | "number" | "datetime-local";
  };

export function Input({ label, hint, fault, onChange, type = "text", ...rest }: InputProps): VNode {
  const control = (wiring: Wiring): VNode => (
    <input
      {...wiring}
      {...rest}
      type={type as "text"}
      autocomplete="off"
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
  return <Field label={label} hint={hint} fault={fault} control={control} />;
}

type TextAreaProps = Typed<string> & { rows?: number; maxLength?: number };

export function TextArea({ label, hint, fault, onChange, rows = 4, ...rest }: TextAreaProps): VNode {
  const control = (wiring: Wiring): VNode => (
    <textarea {...wiring} {...rest} rows={rows} onInput={(event) => onChange(event.currentTarget.value)} />
  );
  return <Field label={label} hint={hint} fault={fault} control={control} />;
}

export type Choice<Value = string> = readonly [value: Value, title: string];

type SelectProps<Value> = Typed<Value> & { choices: readonly Choice<Value>[]; required?: boolean };

/** A value that the list lacks is added to it. */
export function Select<Value extends string>(props: SelectProps<Value>): VNode {
  const { label, hint, fault, value, onChange, choices, required } = props;
  const all = choices.some(([choice]) => choice === value) ? choices : [...choices, [value, value]];
  const control = (wiring: Wiring): VNode => (
    <select
      {...wiring}
      required={required}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as Value)}
    >
      {all.map(([choice, title]) => (
        <option key={choice} value={choice}>
          {title}
        </option>
      ))}
    </select>
  );
  return <Field label={label} hint={hint} fault={fault} control={control} />;
}

type PickerProps = { label: string; name: string; choices: Choice[]; value?: string };

/** A list that sets `name` in the view's link. */
export function Picker({ label, name, choices, value = "" }: PickerProps): VNode {
  return <Select label={label} choices={choices} value={value} onChange={(chosen) => setQuery({ [name]: chosen })} />;
}

export function Check({ label, hint, fault, value, onChange }: Typed<boolean>): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        aria-invalid={fault ? true : undefined}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>
        {label}
        {fault && <small class="fault">{fault}</small>}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

export const plainChoices = (names: readonly string[]): Choice[] => names.map((name) => [name, name]);

type FileProps = Labelled & { value: string; onChange: (file: File | undefined) => void };

/** `value` names the file that is set, if one is. */
export function FileInput({ label, hint, fault, value, onChange }: FileProps): VNode {
  const control = (wiring: Wiring): VNode =>
    value === "" ? (
      <input {...wiring} type="file" onChange={(event) => onChange(event.currentTarget.files?.[0])} />
    ) : (
      <div class="copyable">
        <input {...wiring} readOnly value={value} />
        <button type="button" aria-label={`Remove ${value}`} onClick={() => onChange(undefined)}>
          Remove
        </button>
      </div>
    );
  return <Field label={label} hint={hint} fault={fault} control={control} />;
}
