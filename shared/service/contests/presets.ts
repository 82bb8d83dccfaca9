import type { DefinitionInput } from "./schema/definition.js";

type Rules = Omit<DefinitionInput["phases"][number], "name" | "dataset">;

/** The 33 classes of MultiCoNER II (Fetahu et al., 2023), a line for each coarse group. */
const MULTICONER_CLASSES = [
  "Facility OtherLOC HumanSettlement Station",
  "VisualWork MusicalWork WrittenWork ArtWork Software",
  "MusicalGRP PublicCorp PrivateCorp AerospaceManufacturer SportsGRP CarManufacturer ORG",
  "Scientist Artist Athlete Politician Cleric SportsManager OtherPER",
  "Clothing Vehicle Food Drink OtherPROD",
  "Medication/Vaccine MedicalProcedure AnatomicalStructure Symptom Disease",
].flatMap((group) => group.split(" "));

/** The rules of each shared task's test phase. */
export const PRESETS = {
  semeval: {
    summary: "At most ten submissions, errors but no scores, and the last valid one counts.",
    rules: { limits: { total: 10 }, feedback: "none", counts: "last" },
  },
  multiconer2: {
    summary: "Six submissions for each track, of which the best counts. Teams see their own scores by class.",
    rules: { tracks: true, limits: { total: 6 }, feedback: "scores", counts: "best", classes: MULTICONER_CLASSES },
  },
  craft: {
    summary: "Three submissions, each on all articles, without scores. The best counts.",
    rules: { limits: { total: 3 }, feedback: "none", counts: "best" },
  },
} satisfies Record<string, { summary: string; rules: Rules }>;
export type Preset = keyof typeof PRESETS;

export type PresetValues = {
  title: string;
  dataset: string;
  opens?: string;
  closes?: string;
  classes?: string[];
  public?: boolean;
};

/**
 * A test phase under a preset's rules. It has no open-ended phase yet: one with scores, on the same gold, would give
 * away what the test phase hides, so `openPhase` is added once the results are out.
 */
export function fromPreset(preset: Preset, values: PresetValues): DefinitionInput {
  const { title, dataset, opens, closes, classes } = values;
  const rules: Rules = { ...PRESETS[preset].rules, ...(classes && { classes }) };
  return { title, public: values.public, phases: [{ name: "test", dataset, opens, closes, ...rules }] };
}

/** The open-ended phase that follows a test phase. It has its own board, and leaves the official results alone. */
export const openPhase = ({
  dataset,
  tracks,
  metric,
  classes,
}: DefinitionInput["phases"][number]): DefinitionInput["phases"][number] => ({
  name: "post-evaluation",
  dataset,
  tracks,
  metric,
  classes,
  limits: { perDay: 5 },
  feedback: "scores",
  leaderboard: "live",
  counts: "best",
});
