import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { metricTitle } from "../../../shared/evaluation/metrics.js";
import type { DefinitionInput, Phase } from "../../../shared/service/contests/schema/definition.js";
import type { Dataset } from "../../../shared/service/schema.js";
import { useData } from "../../api/use-data.js";
import { Notice } from "../../components/blocks.js";
import { Check, type Choice, Input, plainChoices, Select, TextArea } from "../../components/fields.js";
import { datasetPath } from "../../route.js";
import { LABELS, WORDS } from "../rules.js";
import { TimeField } from "./time-field.js";

export type PhaseInput = DefinitionInput["phases"][number];

export const NAME_FIELD = {
  required: true,
  pattern: "[A-Za-z0-9][\\w.\\-]{0,63}",
  title: "Letters, digits, dots, dashes and underscores, without spaces",
};

type ClassesProps = { classes?: string[]; fault?: string; onChange: (classes: string[] | undefined) => void };

/** A class may have spaces in it. A list that is not touched stays as it was written. */
function ClassesField({ classes = [], fault, onChange }: ClassesProps): VNode {
  const [text, setText] = useState(classes.join(", "));
  const change = (typed: string): void => {
    const names = typed.split(/[,，、;\t\n]/).flatMap((name) => name.trim() || []);
    setText(typed);
    onChange(names.length > 0 ? [...new Set(names)] : undefined);
  };
  const hint = "Optional, with commas or on lines of their own. Any other label is then refused, and uses no try.";
  return <TextArea label="Classes" hint={hint} rows={3} fault={fault} value={text} onChange={change} />;
}

type PhaseProps = {
  phase: PhaseInput;
  datasets: string[];
  saved: boolean;
  /** By a path within the phase. */
  faultAt: (path: string) => string | undefined;
  onChange: (change: Partial<PhaseInput>) => void;
};

export function PhaseFields({ phase, datasets, saved, faultAt, onChange }: PhaseProps): VNode {
  const { name, dataset, tracks = false, opens, closes, limits = {}, metric = "", classes } = phase;
  const gold = useData<Dataset>(dataset ? datasetPath(dataset) : undefined, { version: "" }).value;
  const [headline, ...others] = (gold?.metrics ?? []).map((each): Choice => [each.metric, metricTitle(each.metric)]);
  const takesClasses = classes !== undefined || (gold?.task ?? "ner") === "ner";

  const limit = (key: keyof typeof limits, label: string, placeholder: string): VNode => (
    <Input
      label={label}
      type="number"
      min={1}
      placeholder={placeholder}
      fault={faultAt(`limits.${key}`)}
      value={String(limits[key] ?? "")}
      onChange={(text) => onChange({ limits: { ...limits, [key]: text === "" ? undefined : Number(text) } })}
    />
  );
  const setting = <Key extends keyof typeof WORDS>(key: Key): VNode => {
    const choices = Object.entries<string>(WORDS[key]);
    return (
      <Select
        label={LABELS[key]}
        choices={choices}
        fault={faultAt(key)}
        value={phase[key] ?? choices[0][0]}
        onChange={(value) => onChange({ [key]: value as Phase[Key] })}
      />
    );
  };
  return (
    <>
      <div class="columns">
        <Input
          {...NAME_FIELD}
          label="Phase name"
          disabled={saved}
          fault={faultAt("name")}
          value={name}
          onChange={(text) => onChange({ name: text })}
        />
        <Select
          label="Gold"
          required
          choices={[["", "Choose a dataset"], ...plainChoices(datasets)]}
          fault={faultAt("dataset")}
          value={dataset}
          onChange={(chosen) => onChange({ dataset: chosen })}
        />
        <Select
          label="Ranked by"
          choices={[["", headline?.[1] ?? "The dataset's headline"], ...others]}
          fault={faultAt("metric")}
          value={metric}
          onChange={(chosen) => onChange({ metric: chosen || undefined })}
        />
      </div>
      <div class="columns broad">
        <TimeField
          label="Opens"
          edge="start"
          fault={faultAt("opens")}
          value={opens}
          onChange={(time) => onChange({ opens: time })}
        />
        <TimeField
          label="Closes"
          edge="end"
          fault={faultAt("closes")}
          value={closes}
          onChange={(time) => onChange({ closes: time })}
        />
      </div>
      <div class="columns">
        {limit("total", "Tries in all", "No limit")}
        {limit("perDay", "Tries a day", "No limit")}
        {limit("attemptsPerDay", "Submissions a day, valid or not", "The usual limit")}
        {setting("feedback")}
        {setting("counts")}
        {setting("leaderboard")}
      </div>
      {phase.feedback === "full" && (
        <Notice tone="warning">
          <p>A full report shows gold labels in its examples. Use it for practice data only.</p>
        </Notice>
      )}
      {takesClasses && (
        <ClassesField classes={classes} fault={faultAt("classes")} onChange={(list) => onChange({ classes: list })} />
      )}
      <Check
        label="Each part is a track"
        hint="With its own tries and leaderboard. Otherwise a submission must answer every part."
        fault={faultAt("tracks")}
        value={tracks}
        onChange={(on) => onChange({ tracks: on })}
      />
    </>
  );
}
