import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { openPhase, PRESETS, type Preset } from "../../../shared/service/contests/presets.js";
import { newKey } from "../../../shared/service/contests/request-key.js";
import type { DefinitionInput } from "../../../shared/service/contests/schema/definition.js";
import { slugOf } from "../../../shared/service/contests/slug.js";
import type { DatasetList } from "../../../shared/service/schema.js";
import { hasStatus, send } from "../../api/client.js";
import { useData } from "../../api/use-data.js";
import { Card, Folded, Notice } from "../../components/blocks.js";
import { Check, Input, Select, TextArea } from "../../components/fields.js";
import { Form, type Work } from "../../components/form.js";
import { Markdown } from "../../components/markdown.js";
import { announce } from "../../components/messages.js";
import { Title } from "../../components/page.js";
import { go } from "../../route.js";
import { useFaults } from "../faults.js";
import { contestLink, contestPath, type Scope } from "../scope.js";
import { NAME_FIELD, PhaseFields, type PhaseInput } from "./phase-fields.js";
import { type Edit, saveEdit } from "./save-definition.js";

const PRESET_TITLES: Record<Preset, string> = { semeval: "SemEval", multiconer2: "MultiCoNER II", craft: "CRAFT" };

/** `key` tells the phases apart while their names are typed. A saved one keeps its name, as its submissions are under it. */
type Row = { key: string; saved: boolean; phase: PhaseInput };

/** What the form holds. `base` is the saved definition that it started from, and a new contest has none. */
type Draft = { base?: DefinitionInput; about: Omit<DefinitionInput, "phases">; rows: Row[] };

const newRow = (phase: PhaseInput): Row => ({ key: newKey(), saved: false, phase });

const blankDraft = (): Draft => ({
  about: { title: "" },
  rows: [newRow({ name: "test", dataset: "", ...PRESETS.semeval.rules })],
});

function draftOf({ base, mine: { phases, ...about } }: Edit): Draft {
  const rows = phases.map((phase, at) => ({
    key: `${base.revision} ${at}`,
    saved: base.phases.some(({ name }) => name === phase.name),
    phase,
  }));
  return { base, about, rows };
}

function DefinitionForm({ contest, saved }: { contest?: string; saved?: DefinitionInput }): VNode {
  const datasets = useData<DatasetList>("/datasets").value?.items.map(({ dataset }) => dataset);
  // Until the user edits it, the form follows what is saved.
  const untouched = useMemo(() => (saved ? draftOf({ base: saved, mine: saved }) : blankDraft()), [saved]);
  const [edited, setDraft] = useState<Draft>();
  const draft = edited ?? untouched;
  const { base, about, rows } = draft;
  const [typedName, setTypedName] = useState(contest);
  const [preset, setPreset] = useState<Preset>("semeval");
  const faults = useFaults();
  const name = typedName ?? slugOf(about.title);

  const setAbout = (change: Partial<Draft["about"]>): void => setDraft({ ...draft, about: { ...about, ...change } });
  const setRows = (changed: Row[]): void => setDraft({ ...draft, rows: changed });
  const setPhase = (at: number, phase: PhaseInput): void => setRows(rows.with(at, { ...rows[at], phase }));
  const add = (phase: PhaseInput): void => setRows([...rows, newRow(phase)]);
  const remove = (at: number): void => {
    faults.clear();
    setRows(rows.toSpliced(at, 1));
  };
  const applyPreset = (chosen: Preset): void => {
    const { name, dataset, opens, closes, metric } = rows[0].phase;
    setPreset(chosen);
    setPhase(0, { name, dataset, opens, closes, metric, ...PRESETS[chosen].rules });
  };
  const make = (definition: DefinitionInput): Promise<unknown> =>
    faults.marking(send("PUT", contestPath(name), { ...definition, revision: null })).catch((error) => {
      const taken = { file: "name", message: `There is a contest named ${name}. Choose another name for its links.` };
      throw hasStatus(error, 412) ? faults.mark([taken]) : error;
    });
  const change = async (edit: Edit): Promise<void> => {
    const conflicts = await faults.marking(saveEdit(name, edit, (merged) => setDraft(draftOf(merged))));
    if (conflicts.length > 0) throw faults.mark(conflicts);
  };
  const save = async ({ inView }: Work): Promise<void> => {
    const mine = { ...about, phases: rows.map(({ phase }) => phase) };
    await (base ? change({ base, mine }) : make(mine));
    announce("good", saved ? "The settings were saved." : "The contest was made.");
    if (inView()) go(contestLink(name));
  };

  return (
    <Form class="definition" action={saved ? "Save settings" : "Make contest"} onSubmit={save}>
      {datasets?.length === 0 && (
        <Notice tone="warning">
          <p>
            A contest needs gold. <a href="#/">Make a dataset</a> first.
          </p>
        </Notice>
      )}
      <Card title="The contest" class="form">
        <div class="columns">
          <Input
            label="Title"
            required
            fault={faults.at("title")}
            value={about.title}
            onChange={(title) => setAbout({ title })}
          />
          {!saved && (
            <Input
              {...NAME_FIELD}
              label="Name in links"
              fault={faults.at("name")}
              value={name}
              onChange={setTypedName}
            />
          )}
        </div>
        <TextArea
          label="Description"
          hint="Markdown. HTML is shown as text."
          rows={6}
          fault={faults.at("description")}
          value={about.description ?? ""}
          onChange={(description) => setAbout({ description })}
        />
        {about.description && (
          <Folded summary="How it will look">
            <Markdown text={about.description} />
          </Folded>
        )}
        <Check
          label="Public"
          hint="Anyone can see its page and its open leaderboards, without a token."
          value={about.public ?? false}
          onChange={(on) => setAbout({ public: on })}
        />
      </Card>
      {rows.map(({ key, saved: isSaved, phase }, at) => (
        <Card
          key={key}
          class="form"
          title={`Phase ${at + 1}`}
          actions={
            rows.length > 1 && (
              <button type="button" class="quiet danger" onClick={() => remove(at)}>
                Remove
              </button>
            )
          }
        >
          {!saved && at === 0 && (
            <Select
              label="Start from the rules of"
              hint={PRESETS[preset].summary}
              choices={Object.entries(PRESET_TITLES) as [Preset, string][]}
              value={preset}
              onChange={applyPreset}
            />
          )}
          <PhaseFields
            key={at === 0 && preset}
            faultAt={(path) => faults.at(`phases.${at}.${path}`)}
            phase={phase}
            saved={isSaved}
            datasets={datasets ?? []}
            onChange={(change) => setPhase(at, { ...phase, ...change })}
          />
        </Card>
      ))}
      <div class="actions">
        <button type="button" onClick={() => add({ name: "", dataset: "" })}>
          Add a phase
        </button>
        {saved && (
          <button type="button" onClick={() => add(openPhase(rows[rows.length - 1].phase))}>
            Add an open-ended phase
          </button>
        )}
      </div>
    </Form>
  );
}

export function NewContestView(): VNode {
  return (
    <>
      <Title title="New contest" crumbs={[["Contests", "#/contests"]]} />
      <DefinitionForm />
    </>
  );
}

export function SettingsTab({ contest }: Scope): VNode | undefined {
  return contest.definition && <DefinitionForm contest={contest.contest} saved={contest.definition} />;
}
