import type { Side } from "../../scorer.js";
import { sideInName, stemOf } from "./sounds.js";

const TOKENS = ["tokens", "words", "token", "word", "form", "text"];
/** `gold_tag`, `gold_tags`, `gold_label` and `gold_labels`. */
const withNouns = (word: string): string[] => ["tag", "tags", "label", "labels"].map((noun) => `${word}_${noun}`);
const GOLD = ["gold", ...withNouns("gold"), "true", ...withNouns("true"), "y_true", "reference", "references"];
const PREDICTED = [
  ...["prediction", "predictions", "predicted", "pred", "preds", "y_pred"],
  ...[...withNouns("pred"), ...withNouns("predicted"), "predicted_ner_tags", "true_predictions"],
];
const HIPE = "ne_coarse_lit";
const EITHER = [HIPE, "ner_tags", "ner_tag", "ner", "ne", "tags", "tag", "labels", "label", "bio", "iob"];
const LINKS = ["nel_lit", "link", "qid", "wikidata", "wikidata_id"];

const plain = (name: string): string => name.toLowerCase().replace(/[ -]/g, "_");

/** The position in `names`, in any letter case, of `chosen` or else of the first of `usual` that it has, or -1. */
function find(names: readonly string[], usual: readonly string[], chosen?: string): number {
  const present = names.map(plain);
  const wanted = chosen === undefined ? usual : [plain(chosen), ...usual];
  return present.indexOf(wanted.find((name) => present.includes(name)) ?? "\n");
}

export const namedColumn = (names: readonly string[], name: string | undefined): number => find(names, [], name);

export const tokenColumn = (names: readonly string[]): number => find(names, TOKENS);

/** Of `qid` and `pred_qid`, each side reads its own. An option that serves both does not give one the other's. */
export function linkColumn(names: readonly string[], side: Side, chosen?: string): number {
  const asked = namedColumn(names, chosen);
  const isOwn = (name: string): boolean => sideInName(name) === side;
  if (asked >= 0 && (isOwn(names[asked]) || !sideInName(names[asked]) || !names.some(isOwn))) return asked;
  const [own, shared] = [side, undefined].map((owner) =>
    find(
      names.map((name) => (sideInName(name) === owner ? stemOf(name) : "")),
      LINKS,
      stemOf(chosen ?? "") || undefined,
    ),
  );
  return own >= 0 ? own : shared;
}

/** A table or record often holds the gold beside the predictions, so each side looks for its own names first. */
export function tagColumn(names: readonly string[], side: Side, chosen?: string): number {
  const known = side === "gold" ? [...GOLD, ...EITHER, ...PREDICTED] : [...PREDICTED, ...EITHER, ...GOLD];
  return find(names, known, chosen);
}

/** Whether this name settles that a column is the right one, when another holds tags too. */
export function isDecisive(name: string, side: Side): boolean {
  return find([name], [HIPE, ...(side === "gold" ? GOLD : PREDICTED)]) === 0;
}

/**
 * Of the columns that are not read, one that may hold the predictions: by its name, or as it holds tags and is not
 * known for another layer. There is none if the column that is read is the predictions' by its own name.
 */
export function unreadColumn(
  names: string[],
  read: string | undefined,
  holdsTags: (at: number) => boolean,
): string | undefined {
  if (read !== undefined && isPredicted(read)) return undefined;
  const isOtherLayer =
    /^(chunk|[ux]?pos|ne_(coarse|fine|nested)|sent|input_|attention_|token_type|word_id|$)|^(id|index)$/;
  return names.find(
    (name, at) =>
      name !== read &&
      at !== tokenColumn(names) &&
      (/pred|output/i.test(name) || (!isOtherLayer.test(plain(name)) && holdsTags(at))),
  );
}

export const isPredicted = (name: string): boolean => find([name], PREDICTED) === 0;
