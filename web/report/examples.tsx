import type { VNode } from "preact";
import type { Example } from "../../shared/statistics/schema.js";
import { ERROR_TITLES } from "../../shared/tasks/ner/tables.js";
import type { Children } from "../components/blocks.js";
import { useRemembered } from "../history.js";
import { MarkedText } from "./marked-text.js";

const FIRST_SHOWN = 6;
const KIND_TITLES = new Map(Object.entries(ERROR_TITLES));

export const kindTitle = (kind: string): string => KIND_TITLES.get(kind) ?? kind.replaceAll("-", " ");

type ExampleProps = Children & { example: Example; predictor: string };

/** An error in its sentence, once as the gold has it and once as `predictor` has it. */
export function ExampleText({
  example,
  predictor,
  title = kindTitle(example.kind),
  children,
}: ExampleProps & { title?: string }): VNode {
  const { part, where, line } = example;
  const place = [...new Set([part, where, ...(line === undefined ? [] : [`gold line ${line}`])])];
  return (
    <>
      <div>
        <strong>{title}</strong>
        <small>{place.map((piece, at) => [at > 0 && " · ", <bdi>{piece}</bdi>])}</small>
        {children && <small>{children}</small>}
      </div>
      <dl>
        <dt>Gold</dt>
        <dd>
          <MarkedText example={example} marks={example.gold} side="gold" />
        </dd>
        <dt>{predictor}</dt>
        <dd>
          <MarkedText example={example} marks={example.predicted} side="predicted" />
        </dd>
      </dl>
    </>
  );
}

export const ExampleItem = (props: ExampleProps): VNode => (
  <li>
    <ExampleText {...props} />
  </li>
);

export function Examples({ examples, predictor = "Predicted" }: { examples: Example[]; predictor?: string }): VNode {
  const [picked, setPicked] = useRemembered<string | undefined>(`kind of ${predictor}`, undefined);
  const [showsAll, setShowsAll] = useRemembered(`all examples of ${predictor}`, false);
  const kinds = [...new Set(examples.map(({ kind }) => kind))];
  const chosen = kinds.find((kind) => kind === picked);
  const byKind = (chosen ? [chosen] : kinds).map((each) => examples.filter(({ kind }) => kind === each));
  // Taking the kinds in turn puts each of them among the first few.
  const all = examples.flatMap((_, at) => byKind.flatMap((ofKind) => ofKind[at] ?? []));
  return (
    <>
      {kinds.length > 1 && (
        <fieldset class="chips" aria-label="Kind of error">
          {[undefined, ...kinds].map((kind) => (
            <button type="button" aria-pressed={kind === chosen} onClick={() => setPicked(kind)}>
              {kind ? kindTitle(kind) : "all"}
            </button>
          ))}
        </fieldset>
      )}
      <ul class="examples">
        {all.slice(0, showsAll ? undefined : FIRST_SHOWN).map((example) => (
          <ExampleItem example={example} predictor={predictor} />
        ))}
      </ul>
      {all.length > FIRST_SHOWN && (
        <div>
          <button type="button" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show ${all.length - FIRST_SHOWN} more`}
          </button>
        </div>
      )}
    </>
  );
}
