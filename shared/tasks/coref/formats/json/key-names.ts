import { CONVENTIONS } from "./keys.js";

const SAYS_GOLD = /gold|true|truth|reference|target/i;
const SAYS_PREDICTED = /pred|^sys|out(put)?(\b|_)|hyp|model|response|answer|completion|choices/i;
const SAYS_RESULT =
  /(?<![a-z])(pred(ict(ed|ion))?|out(put)?|hyp(othes[ie])?|response|answer|completion|choice|result|generat(ed|ion)|resolved)s?(?![a-z]|_(at|by)$)/i;
/** A whole word of the name, as `mistral_clusters` holds no strings. */
const SAYS_OTHER_UNIT = /(?<![a-z])(char(acter)?|text|str(ing)?)s?(?![a-z])/i;

/** `coreference` names neither side. */
export const saysGold = (key: string): boolean => SAYS_GOLD.test(key.replace(/coreference/gi, ""));

export const saysClusters = (key: string): boolean => /cluster|chain|coref/i.test(key);

/** Such a key is meant to hold the predictions, whatever is in it. */
export const namesPredictions = (key: string): boolean =>
  /^(pred|sys).*(cluster|chain)s?$|^clusters?_pred|^predictions?$/i.test(key);

/** Links, and the mentions of each sentence, have the shape of clusters. */
export const saysPartsOfChains = (key: string): boolean =>
  /mention|span|link|pair|antecedent/i.test(key) && !saysClusters(key);

/** Whether a key's name, or a tool's habit, says that a resolver wrote it. */
export function isOutput(key: string): boolean {
  return SAYS_PREDICTED.test(key) || CONVENTIONS.some(({ clusters, output }) => output && clusters === key);
}

const inSnakeCase = (key: string): string => key.replace(/(?<=[a-z])(?=[A-Z])/g, "_");

/** Too vague to choose a key, but enough to doubt another. A `model` or a `system_prompt` only describes the run. */
export const saysResult = (key: string): boolean =>
  SAYS_RESULT.test(inSnakeCase(key)) || (isOutput(key) && saysClusters(key));

const saysOtherUnit = (key: string): boolean => SAYS_OTHER_UNIT.test(inSnakeCase(key));

/** Whether, by their names, `key` may hold the same side's clusters as `other` does, in characters or as texts. */
export function soundsLikeRepeat(key: string, other: string): boolean {
  if (!saysOtherUnit(key) || saysOtherUnit(other)) return false;
  return saysGold(key) === saysGold(other) && SAYS_PREDICTED.test(key) === SAYS_PREDICTED.test(other);
}
