// CorefUD links a mention to other entities, on its first row: `Bridge=e1<e5:part`, or `SplitAnte=e1<e3,e2<e3`. They change
// no score, but the official scorer crashes on one that names an entity which is not there.
import { addTo, groupBy } from "../../review/groups.js";
import { asRaw, fromRaw } from "../../review/rewrite.js";
import { attributeOf, withAttribute } from "./attributes.js";
import { type NewMention, rowOf } from "./brackets.js";
import type { Source } from "./ground.js";

const LINK = /^([^<]+)<([^:]+)(.*)$/;
/** How many antecedents each kind needs. */
const KINDS = { Bridge: 1, SplitAnte: 2 };

/** Has the links follow their mentions and entities, and drops those of which an end is gone. */
export function editLinks(lines: string[], source: Source, mentions: NewMention[]): void {
  const successors = new Map(mentions.map((mention) => [mention.old ?? mention.replaces, mention]));
  const olds = source.mentions.map(({ chain, pieces }, at) => ({
    label: source.chains[chain],
    row: rowOf(source, pieces[0]),
    successor: successors.get(at),
  }));
  const labels = new Set(mentions.map(({ label }) => label));
  const heirs = new Map<string, string | undefined>();
  for (const { label, successor } of olds)
    heirs.set(label, labels.has(label) ? label : (heirs.get(label) ?? successor?.label));
  const byRow = groupBy(olds, ({ row }) => row);

  for (const [kind, least] of Object.entries(KINDS)) {
    const links = new Map<number, string[]>([...byRow.keys()].map((row) => [row, []]));
    for (const [row, here] of byRow) {
      const written = fromRaw(attributeOf(lines[row], kind)).split(",").filter(Boolean);
      for (const [label, own] of groupBy(written, (link) => LINK.exec(link)?.[2])) {
        const old = here.find((each) => each.label === label);
        const { successor } = old ?? {};
        const followed = successor ? own.flatMap((link) => follow(link, successor.label, heirs)) : [];
        const kept = old === undefined ? own : [...new Set(followed)];
        if (kept.length < Math.min(least, own.length)) continue;
        for (const link of kept) addTo(links, successor ? rowOf(source, successor.pieces[0]) : row, link);
      }
    }
    for (const [row, own] of links) {
      const isSame = (a: string[], b: string[]): boolean => a.toSorted().join() === b.toSorted().join();
      if (!isSame(own, fromRaw(attributeOf(lines[row], kind)).split(",")))
        lines[row] = withAttribute(lines[row], kind, asRaw(own.join(",")));
    }
  }
}

/** `heirs` has the label that each of the document's old entities has now, if any. */
function follow(link: string, label: string, heirs: Map<string, string | undefined>): string[] {
  const [, antecedent, , relation] = LINK.exec(link) as RegExpExecArray;
  const heir = heirs.has(antecedent) ? heirs.get(antecedent) : antecedent;
  return heir === undefined || heir === label ? [] : [`${heir}<${label}${relation}`];
}
