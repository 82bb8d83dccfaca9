import { InputError } from "../../text/problems.js";

export const MAX_LABELS = 2000;
export const MAX_LABEL_LENGTH = 200;

/** The MultiCoNER II taxonomy (Fetahu et al., 2023), with four labels of its first release. */
const TAXONOMY = {
  Location: "Facility OtherLOC HumanSettlement Station",
  CreativeWork: "VisualWork MusicalWork WrittenWork ArtWork Software OtherCW",
  Group:
    "MusicalGRP PublicCorp PrivateCorp AerospaceManufacturer SportsGRP CarManufacturer ORG OtherGRP OtherCorp TechCorp",
  Person: "Scientist Artist Athlete Politician Cleric SportsManager OtherPER",
  Product: "Clothing Vehicle Food Drink OtherPROD",
  Medical: "Medication/Vaccine MedicalProcedure AnatomicalStructure Symptom Disease",
};
const BUILT_IN_GROUPS = new Map(
  Object.entries(TAXONOMY).flatMap(([group, labels]) => labels.split(" ").map((label) => [label, group] as const)),
);

/** Control characters, or the mark that stands for bytes which are not UTF-8. */
export function isLabel(text: string): boolean {
  return text.length > 0 && text.length <= MAX_LABEL_LENGTH && !/[\p{Cc}\uFFFD]/u.test(text);
}

export type LabelSettings = {
  /** From label to coarse group. */
  groups?: ReadonlyMap<string, string>;
  labelMap?: ReadonlyMap<string, string>;
};

/** The label that a reader gives the spans of a file that has none, as a linker's output often is. */
export const UNLABELLED = "(no label)";

/** The label of a span that `labelMap` leaves out. It still helps to show what the offsets count. */
export const LEFT_OUT = -1;

const folded = (name: string): string => name.normalize("NFC").toLowerCase();

/** Numbers the labels of one part, on both sides. */
export class Labels {
  readonly names: string[] = [];
  /** For each label, its group. A label without one is a group of its own. */
  readonly groups: string[] = [];
  /** For each label, 1 if a span of the gold has it. */
  readonly inGold = new Uint8Array(MAX_LABELS);
  private readonly ids = new Map<string, number>();

  constructor(private readonly settings: LabelSettings) {}

  /**
   * A label that is renamed to O is `LEFT_OUT`. `respelt` has the gold's spelling of labels in another letter case.
   * Throws `InputError` where there are too many.
   */
  idOf(written: string, file: string, respelt?: ReadonlyMap<string, string>): number {
    const renamed = this.settings.labelMap?.get(written) ?? written;
    const name = respelt?.get(renamed) ?? renamed;
    if (name === "O" && name !== written) return LEFT_OUT;
    const known = this.ids.get(name);
    if (known !== undefined) return known;
    if (this.names.length === MAX_LABELS) {
      const message = `there are more labels than the limit of ${MAX_LABELS}. Check that the tags hold classes, not ids or scores.`;
      throw new InputError("too-many-labels", { file }, message);
    }
    this.groups.push((this.settings.groups ?? BUILT_IN_GROUPS).get(name) ?? name);
    this.ids.set(name, this.names.length);
    return this.names.push(name) - 1;
  }

  /** By group, and then by name. The labels' numbers depend on the order of the files, so they must decide nothing. */
  compare(a: number, b: number, byGroupAlone = false): number {
    if (a === b) return 0;
    if (this.groups[a] !== this.groups[b]) return this.groups[a] < this.groups[b] ? -1 : 1;
    return byGroupAlone ? 0 : this.names[a] < this.names[b] ? -1 : 1;
  }

  goldNames(): string[] {
    return this.names.filter((_, label) => this.inGold[label] === 1);
  }

  /** Groups that the user gave always apply; the built-in ones, to a gold whose labels they mostly know. */
  groupsApply(): boolean {
    const names = this.goldNames();
    return (
      this.settings.groups !== undefined || 2 * names.filter((name) => BUILT_IN_GROUPS.has(name)).length > names.length
    );
  }

  /**
   * The labels that the gold lacks and that are exactly one of its labels but for letter case or Unicode's form, each with that
   * label. One that `labelMap` renames in its other case is renamed alike.
   */
  respellings(): Map<string, string> {
    const meanings = new Map<string, Set<string>>();
    for (const [name, meaning] of [...this.goldNames().map((own) => [own, own]), ...(this.settings.labelMap ?? [])]) {
      if (meaning !== "O" && this.inGold[this.ids.get(meaning) ?? LEFT_OUT] !== 1) continue;
      meanings.set(folded(name), (meanings.get(folded(name)) ?? new Set<string>()).add(meaning));
    }
    const strays = this.names.filter((_, label) => this.inGold[label] === 0);
    return new Map(
      strays.flatMap((name) => {
        const [meaning, another] = meanings.get(folded(name)) ?? [];
        return meaning === undefined || another !== undefined || meaning === name ? [] : [[name, meaning]];
      }),
    );
  }
}
