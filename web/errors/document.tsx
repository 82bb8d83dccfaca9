import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { shownText } from "../../shared/evaluation/errors/shown-text.js";
import type { MarkedDocument } from "../../shared/service/errors/schema.js";
import { sum } from "../../shared/statistics/ratios.js";
import type { Mark } from "../../shared/statistics/schema.js";
import { plural } from "../../shared/text/problems.js";
import { Card, Note } from "../components/blocks.js";
import { type Choice, Select } from "../components/fields.js";
import { isReturn } from "../history.js";
import { MarkedText } from "../report/marked-text.js";
import { datasetLink, type Query, setQuery } from "../route.js";
import { type FollowedChain, followChain, otherSide, SIDES, type Side } from "./chains.js";
import { Listed, type StoredRun, useListed } from "./listed.js";
import { offsetOf, Pager } from "./pager.js";

const PAGE = 50;
/** A document without sentence breaks is cut into rows of this many tokens. */
const MAX_ROW = 150;
const NAME_TOKENS = 5;
type Row = [start: number, end: number];

function rowsOf({ sentences, tokens }: MarkedDocument): Row[] {
  return sentences.flatMap((first, at) => {
    const last = sentences[at + 1] ?? tokens.length;
    const starts = Array.from({ length: Math.ceil((last - first) / MAX_ROW) }, (_, row) => first + row * MAX_ROW);
    return starts.map((start): Row => [start, Math.min(start + MAX_ROW, last)]);
  });
}

/** What lies in the row of each mark, counted from the row's start. */
function within(marks: Mark[], [start, end]: Row): Mark[] {
  return marks.flatMap((mark) => {
    const pieces = mark.pieces
      .filter(([from, to]) => from < end && to > start)
      .map(([from, to]): Row => [Math.max(from, start) - start, Math.min(to, end) - start]);
    return pieces.length > 0
      ? [{ ...mark, pieces, head: mark.head === undefined ? undefined : mark.head - start }]
      : [];
  });
}

/** The largest chains first, each named by the first words of its first mention. */
function chainChoices(marks: Mark[], tokens: string[]): Choice[] {
  const chains = new Map<string, { name: string; size: number }>();
  for (const { label, pieces } of marks) {
    const [[start, end]] = pieces;
    const name = shownText(tokens.slice(start, Math.min(end, start + NAME_TOKENS)));
    const chain = chains.get(label) ?? { name, size: 0 };
    chains.set(label, { ...chain, size: chain.size + 1 });
  }
  return [...chains]
    .sort(([, a], [, b]) => b.size - a.size)
    .map(([label, { name, size }]) => [label, `${label}: ${name} (${size})`]);
}

function chainSentence(side: Side, label: string, { size, touching }: FollowedChain): string {
  const other = otherSide(side);
  const unmatched = size - sum(touching.map(([, shared]) => shared));
  const shares = [
    ...touching.map(([chain, shared]) => `${shared} in ${other} chain ${chain}`),
    ...(unmatched > 0 ? [`${unmatched} in no ${other} chain`] : []),
  ];
  return `The ${side} chain ${label} has ${plural(size, "mention")}${size > 0 ? ": " : ""}${shares.join(", ")}.`;
}

/** The marks of a side's chosen chain; or else those of every chain that touches the other side's; or else all. */
function shownMarks(document: MarkedDocument, side: Side, chosen?: string, followed?: FollowedChain): Mark[] {
  const wrong = new Set(document.errors.map((error) => error[side][0]));
  const all = document[side].map((mark, at) => ({ ...mark, aside: !wrong.has(at) }));
  if (chosen) return all.filter(({ label }) => label === chosen);
  const touching = new Map(followed?.touching);
  return followed ? all.filter(({ label }) => touching.has(label)) : all;
}

/** The link's `at` is the token to open at, or `break` for the place where the chosen chain first parts. */
function Text({ document, query, errorsLink }: { document: MarkedDocument; query: Query; errorsLink: string }): VNode {
  const lead = SIDES.find((side) => query[side]);
  const followed = lead && followChain(document, lead, String(query[lead]));
  const marks = {
    gold: shownMarks(document, "gold", query.gold, followed),
    predicted: shownMarks(document, "predicted", query.predicted, followed),
  };
  const rows = rowsOf(document).filter((row) => !lead || SIDES.some((side) => within(marks[side], row).length > 0));
  const token = Number(query.at === "break" ? followed?.firstBreak : query.at);
  const opened = rows.findIndex(([start, end]) => start <= token && token < end);
  const offset = query.page || opened < 0 ? offsetOf(query, PAGE) : opened - (opened % PAGE);
  const sentences = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isReturn()) sentences.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  }, [query.at]);
  return (
    <>
      <div class="controls filters">
        {SIDES.map((side) => (
          <Select
            label={side === "gold" ? "Gold chain" : "Predicted chain"}
            choices={[
              ["", query[otherSide(side)] ? "All that touch it" : "All"],
              ...chainChoices(document[side], document.tokens),
            ]}
            value={query[side] ?? ""}
            onChange={(chain) => setQuery({ [side]: chain, page: "", at: "" })}
          />
        ))}
      </div>
      <Card
        title={lead ? `${plural(rows.length, "sentence")} with these chains` : "The whole text"}
        actions={
          <a class="button" href={errorsLink}>
            {`List the ${plural(document.errors.length, "error")}`}
          </a>
        }
      >
        {followed && <p>{chainSentence(lead, String(query[lead]), followed)}</p>}
        <Note>
          Each mention ends with its chain's label, and has brackets where it overlaps another. One with an error is
          filled.
          {document.gold.some((mark) => "head" in mark) && " Its head is in bold, and ∅ is an empty node."}
        </Note>
        <div class="both-sides" ref={sentences}>
          <strong class="gold">Gold</strong>
          <strong class="predicted">Predicted</strong>
          {rows.slice(offset, offset + PAGE).flatMap((row) =>
            SIDES.map((side) => (
              <div class={side} aria-current={row === rows[opened] ? "location" : undefined}>
                <MarkedText
                  example={{ part: document.part, tokens: document.tokens.slice(...row) }}
                  marks={within(marks[side], row)}
                  side={side}
                />
              </div>
            )),
          )}
        </div>
        <Pager offset={offset} size={PAGE} total={rows.length} />
      </Card>
    </>
  );
}

/** A document's text, with the chains of both sides. */
export function DocumentView({ query, ...stored }: StoredRun & { query: Query }): VNode {
  const place = { part: query.part, where: query.where };
  const data = useListed<MarkedDocument>(stored, "document", place);
  const errorsLink = datasetLink(stored.dataset, ["runs", stored.run, "errors"], place);
  return (
    <Listed report={stored.report} data={data}>
      {(document) => <Text document={document} query={query} errorsLink={errorsLink} />}
    </Listed>
  );
}
