import type { Facet, Segment } from "./segments.js";
import { textPattern } from "./shown-text.js";

/** `kind` may be several, with commas between. `label` is on either side. `text` is a part of a span's, in any case. */
export type ErrorFilter = Partial<
  Record<"kind" | "label" | "gold" | "predicted" | "shape" | "slice" | "where" | "text", string>
> & {
  /** Passes only the errors at these gold items, by their numbers in the part's evidence. */
  items?: (item: number) => boolean;
};

/** For each kind, label and shape: the number of errors that it has under all the other filters. */
export type Choices = Record<"kind" | "label" | "shape", Map<string, number>>;

const valuesOf = ({ kind, shape, gold, predicted }: Facet): Record<keyof Choices, string[]> => ({
  kind: [kind],
  label: [...new Set([gold, predicted])].filter((label) => label !== undefined),
  shape: [shape],
});

/** The numbers of the errors that pass, in order. It adds to `choices`. */
export function filterErrors({ facets, errors, units }: Segment, filter: ErrorFilter, choices: Choices): number[] {
  const wanted = {
    kind: filter.kind?.split(","),
    label: filter.label && [filter.label],
    shape: filter.shape && [filter.shape],
  };
  const names = Object.keys(choices) as (keyof Choices)[];
  /** For each facet, the filters with choices that it fails; or nothing, if it fails another. */
  const failures = facets.map((facet) => {
    const sidesFit = (["gold", "predicted"] as const).every((side) => !filter[side] || filter[side] === facet[side]);
    if (!sidesFit || (filter.slice && !facet.slices.includes(filter.slice))) return undefined;
    const values = valuesOf(facet);
    return names.filter((name) => wanted[name] && !values[name].some((value) => wanted[name]?.includes(value)));
  });

  const text = filter.text && textPattern(filter.text);
  const counts = new Uint32Array(facets.length);
  const passed: number[] = [];
  for (let error = 0; error < errors.facet.length; error++) {
    const failed = failures[errors.facet[error]];
    if (failed === undefined || (filter.where && units.where[errors.unit[error]] !== filter.where)) continue;
    if (text && !text.test(errors.text[error])) continue;
    if (filter.items && (errors.item[error] < 0 || !filter.items(errors.item[error]))) continue;
    counts[errors.facet[error]]++;
    if (failed.length === 0) passed.push(error);
  }
  for (const [at, facet] of facets.entries()) {
    for (const name of counts[at] > 0 ? names : []) {
      if (failures[at]?.some((other) => other !== name)) continue;
      for (const value of valuesOf(facet)[name]) choices[name].set(value, (choices[name].get(value) ?? 0) + counts[at]);
    }
  }
  return passed;
}
