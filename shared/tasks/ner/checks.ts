import { mean, sum } from "../../statistics/ratios.js";
import { type Fix, listed, type Place, Problems, plural, quote } from "../../text/problems.js";
import type { Walk } from "./align/walk.js";
import type { PartScores } from "./counter.js";
import type { Score } from "./measures/figures.js";
import type { NerScores } from "./measures/scores.js";
import { THRESHOLDS } from "./plan/thresholds.js";

type Classes = [label: string, score: Score][];

/** Says what the labels that only one side has do to the score, and doubts those that are other names for each other. */
export function checkLabels(
  { scores: { fine }, analysis }: PartScores,
  { gold, predictions, labels }: Walk,
  problems: Problems,
): void {
  const classes = Object.entries(fine?.classes ?? {});
  const inGold = classes.filter(([, score]) => score.gold > 0);
  const strays = classes.filter(([, score]) => score.gold === 0);
  warnOfTwins(inGold, gold.planned.file.name, problems);
  if (fine === undefined || predictions === undefined || strays.length === 0 || inGold.length === 0) return;
  const placeOf = (label: string): Place => predictions.labelPlaces[labels.names.indexOf(label)];

  if (strays.some(([label]) => label === "O") && !gold.planned.settings.exactLabels) {
    const message =
      'some spans have the label "O", which the gold lacks. If it means no entity, leave those spans out.';
    const fixes = [{ label: "Or score it as a class", options: { exactLabels: true } }];
    problems.doubt("other-labels", placeOf("O"), message, fixes);
    return;
  }
  const labelMap = gold.planned.settings.exactLabels ? {} : otherNames(strays, inGold, analysis.confusion);
  const pairs = Object.entries(labelMap).map((pair) => pair.map(quote).join(" and "));
  if (pairs.length > 0) {
    const message = `the two sides seem to have different names for the same classes: ${listed(pairs, 5)}.`;
    const fixes: Fix[] = [
      { label: "Take them for the same", options: { labelMap } },
      { label: "Score the labels as they are written", options: { exactLabels: true } },
    ];
    problems.doubt("other-labels", placeOf(strays[0][0]), message, fixes);
    return;
  }
  if (inGold.every(([, score]) => score.predicted === 0)) {
    const [own, golds] = [strays, inGold].map((side) =>
      listed(
        side.map(([label]) => quote(label)),
        3,
      ),
    );
    const message = `the predictions (${own}) and the gold (${golds}) share no label, so every class scores 0. The score for boundaries stands.`;
    problems.warn("no-shared-label", placeOf(strays[0][0]), message);
    return;
  }
  const without = mean(inGold.map(([, score]) => score.f1)).toFixed(3);
  const cost = `${strays.length === 1 ? "which takes" : `and the ${strays.length} such classes take`} macro-F1 from ${without} to ${fine.macro.f1.toFixed(3)}`;
  for (const [label, score] of strays) {
    const message = `the label ${quote(label)} (${plural(score.predicted, "span")}) is not in the gold. It counts as a class with F1 0, ${cost}.`;
    problems.warn("unknown-label", placeOf(label), message);
  }
}

/**
 * The renaming under which the predictions' own labels would be those that only the gold has and that most of their
 * spans lie on. Where one stands for several of the gold's, those are renamed. It is empty where too few spans show it.
 */
function otherNames(
  strays: Classes,
  inGold: Classes,
  confusion: PartScores["analysis"]["confusion"],
): Record<string, string> {
  const unpredicted = new Set(inGold.filter(([, score]) => score.predicted === 0).map(([label]) => label));
  const cells = confusion.filter(({ gold, predicted }) => predicted !== null && unpredicted.has(gold ?? ""));
  const found = strays.flatMap(([label, score]) => {
    const own = cells.filter(({ predicted }) => predicted === label);
    const spans = sum(own.map(({ count }) => count));
    // The commonest cells come first.
    const meanings = own
      .filter(({ gold }) => cells.find((cell) => cell.gold === gold)?.predicted === label)
      .map(({ gold }) => gold as string);
    const renamed =
      meanings.length > 1
        ? meanings.map((meaning) => [meaning, label])
        : own.slice(0, 1).map(({ gold }) => [label, gold as string]);
    return spans > THRESHOLDS.most * score.predicted ? [{ spans, renamed }] : [];
  });
  const sharesNoLabel = unpredicted.size === inGold.length;
  const spans = found.map((each) => each.spans);
  const isShown = (sharesNoLabel ? sum(spans) : Math.max(0, ...spans)) >= THRESHOLDS.otherLabelSpans;
  return isShown ? Object.fromEntries(found.flatMap(({ renamed }) => renamed)) : {};
}

/** Gold labels that differ only in case, letter width, the spaces around them or closing punctuation. */
function warnOfTwins(classes: Classes, file: string, problems: Problems): void {
  const spellings = new Map<string, string>();
  for (const [label] of classes.toSorted(([, a], [, b]) => b.gold - a.gold)) {
    const key = label
      .normalize("NFKC")
      .trim()
      .replace(/[.,;:]$/, "")
      .toLowerCase();
    const twin = spellings.get(key);
    if (twin === undefined) spellings.set(key, label);
    else {
      const message = `the gold has both ${quote(twin)} and ${quote(label)}, which count as two classes, as in other scorers. To make them one, use the labelMap option (--label-map FROM=TO).`;
      problems.warn("similar-labels", { file }, message);
    }
  }
}

/** The errors of a column or key that is not meant as entities. */
const NOT_ENTITIES = ["bad-json", "bad-value", "no-tags"];

/**
 * Predictions that are empty or a copy of the gold may have been read from the wrong column. `scoreOther` scores the start
 * of the other one.
 */
export async function checkOtherColumn(
  { fine, boundaries }: NerScores,
  { predictions }: Walk,
  scoreOther: (predColumn: string, problems: Problems) => Promise<NerScores | undefined>,
  problems: Problems,
): Promise<void> {
  if (predictions === undefined || predictions.planned.settings.predColumn !== undefined) return;
  const { read, unread } = predictions.reading.plan;
  const micro = fine?.micro ?? boundaries;
  const isEmpty = micro.predicted === 0 && micro.gold > 0;
  if (read === undefined || unread === undefined || !(isEmpty || micro.precision >= THRESHOLDS.copyPrecision)) return;
  const trial = new Problems();
  const other = await trial.attempt(() => scoreOther(unread, trial));
  if (trial.log.error.listed.some(({ code }) => NOT_ENTITIES.includes(code))) return;
  // Beside a system that found nothing, CoNLL-2003's chunk tags have other labels and other boundaries.
  const hasGoldLabels = Object.values(other?.fine?.classes ?? {}).some(
    ({ gold, predicted }) => gold > 0 && predicted > 0,
  );
  if (isEmpty && other !== undefined && !hasGoldLabels && !trial.list().some(({ doubt }) => doubt)) return;

  const named = (column: string): string => (/^\d+$/.test(column) ? `column ${column}` : quote(column));
  const message = `${named(read)} ${isEmpty ? "has no entities" : "is like a copy of the gold"}, and ${named(unread)} could hold the predictions too.`;
  const fixes = [unread, read].map((predColumn) => ({ label: `Score ${named(predColumn)}`, options: { predColumn } }));
  problems.doubt("other-tags", { file: predictions.planned.file.name }, message, fixes);
}

/** Labels or links that are a copy of the gold may have been read from the wrong field of the spans. */
export function checkOtherField({ fine, links }: NerScores, { gold, predictions }: Walk, problems: Problems): void {
  const agreement = { label: fine?.micro.precision, link: links?.disambiguation?.accuracy };
  const rival = predictions?.reading.plan.rivals?.find(
    ({ role }) => (agreement[role] ?? 0) >= THRESHOLDS.copyPrecision,
  );
  if (predictions === undefined || rival === undefined) return;
  const { role, read, unread, option } = rival;
  // The option serves both sides.
  const isInGold = gold.reading.plan.rivals?.some((other) => other.unread === unread);
  const fixes = (isInGold ? [read] : [unread, read]).map(
    (name): Fix => ({
      label: `Score ${quote(name)}`,
      options: option ? { [option]: name } : { keys: { [role]: name } },
    }),
  );
  const message = `${quote(read)} is like a copy of the gold, and ${quote(unread)} could hold the predicted ${role}s too.${isInGold ? ` If it does, name it ${quote(`pred_${read}`)}.` : ""}`;
  problems.doubt("other-tags", { file: predictions.planned.file.name }, message, fixes);
}
