import type { JsonObject } from "../../../../text/json-value.js";
import type { Place } from "../../../../text/problems.js";
import { SAMPLE_SIZE } from "../../../../text/sample-size.js";
import { isIdName, isMeasureName, stepsBack } from "../../../id-keys.js";
import { entitiesOfAnswer } from "./answers.js";
import type { KeyNames } from "./key-names.js";
import type { Content } from "./record-keys.js";
import { isSpan } from "./shapes.js";

const MAX_ID_LENGTH = 200;
/** Of two records, any number steps back half the time. */
const MIN_UNORDERED = 3;

/** Finds the ids and the models' answers among the strings and numbers of a file's first records, under any key. */
export class Scalars {
  private records = 0;
  private readonly values = new Map<string, string[]>();
  private readonly answers = new Set<string>();

  constructor(private readonly names: KeyNames) {}

  note(record: JsonObject, place: Place): void {
    if (this.records === SAMPLE_SIZE) return;
    if (this.records++ === 0) for (const key in record) this.values.set(key, []);
    for (const key in record) {
      const value = record[key];
      const couldBeId = typeof value === "string" ? value.length <= MAX_ID_LENGTH : Number.isInteger(value);
      if (couldBeId) this.values.get(key)?.push(String(value));
      if (!this.answers.has(key) && this.listsEntities(value, place)) this.answers.add(key);
    }
  }

  contents(): Map<string, Content> {
    const contents = new Map<string, Content>();
    for (const [key, values] of this.values) {
      if (new Set(values).size < this.records || isMeasureName(key)) continue;
      if (isIdName(key) && this.records > 1) contents.set(key, "ids");
      else if (this.records >= MIN_UNORDERED && stepsBack(values)) contents.set(key, "unordered numbers");
    }
    for (const key of this.answers) contents.set(key, "answers");
    return contents;
  }

  private listsEntities(value: unknown, place: Place): boolean {
    if (typeof value !== "string" || !/^\s*[[{]|```|<\/think>/.test(value)) return false;
    return isSpan(entitiesOfAnswer(value, this.names, place)?.[0], this.names);
  }
}
