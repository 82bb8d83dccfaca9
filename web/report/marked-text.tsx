import type { ComponentChildren, VNode } from "preact";
import { shownToken, spaceBefore } from "../../shared/evaluation/errors/shown-text.js";
import type { Example, Mark } from "../../shared/statistics/schema.js";
import { UNLABELLED } from "../../shared/tasks/ner/labels.js";

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

/** By most of the words: `dir="auto"` would go by the first, which is often a Latin name. */
function direction(tokens: string[]): "rtl" | "ltr" {
  const words = tokens.filter((token) => /\p{L}/u.test(token));
  return words.filter((word) => RIGHT_TO_LEFT.test(word)).length * 2 >= Math.max(1, words.length) ? "rtl" : "ltr";
}

const startOf = ({ pieces }: Mark): number => pieces[0][0];
const endOf = ({ pieces }: Mark): number => pieces[pieces.length - 1][1];
const overlap = (a: Mark, b: Mark): boolean => startOf(a) < endOf(b) && startOf(b) < endOf(a);
const labelOf = ({ label, link, pieces }: Mark): string =>
  [label !== UNLABELLED && label, link, pieces.length > 1 && `${pieces.length} pieces`].filter(Boolean).join(" · ");

type MarkedProps = { example: Pick<Example, "tokens" | "part">; marks: Mark[]; side: "gold" | "predicted" };

/** Marks may nest, cross and have gaps, so the tokens are cut wherever any piece starts or ends. */
export function MarkedText({ example: { tokens, part }, marks, side }: MarkedProps): VNode {
  const cuts = [...new Set([0, tokens.length, ...marks.flatMap(({ pieces }) => pieces.flat())])].sort((a, b) => a - b);
  const bracketed = marks.filter((mark) => marks.some((other) => other !== mark && overlap(mark, other)));
  const stretch = (start: number, end: number): ComponentChildren => {
    const covering = marks.filter(({ pieces }) => pieces.some(([from, to]) => from <= start && end <= to));
    const text = tokens.slice(start, end).map((token, offset) => {
      const word = shownToken(token);
      const isHead = marks.some(({ head }) => head === start + offset);
      return [offset > 0 && spaceBefore(tokens, start + offset), isHead ? <b>{word}</b> : word];
    });
    if (covering.length === 0) {
      const inGap = marks.some((mark) => startOf(mark) <= start && end <= endOf(mark));
      return inGap ? <span class="gap">{text}</span> : text;
    }
    const opening = bracketed.filter((mark) => startOf(mark) === start);
    const ending = covering.filter((mark) => endOf(mark) === end).sort((a, b) => startOf(b) - startOf(a));
    return (
      <mark class={covering.every(({ aside }) => aside) ? "aside" : covering.length > 1 ? "nested" : undefined}>
        {opening.map(() => (
          <span class="opens" />
        ))}
        {text}
        {ending.map((mark) => [
          bracketed.includes(mark) && <span class="closes" />,
          <bdi class="label">{labelOf(mark)}</bdi>,
        ])}
      </mark>
    );
  };
  return (
    <p class={`sentence ${side}`} dir={direction(tokens)} lang={/^[a-z]{2}$/.test(part) ? part : undefined}>
      {cuts.slice(1).map((end, at) => [spaceBefore(tokens, cuts[at]), stretch(cuts[at], end)])}
    </p>
  );
}
