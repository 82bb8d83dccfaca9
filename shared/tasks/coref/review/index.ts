import type { Statistic } from "../../../statistics/evidence.js";
import type { Mark } from "../../../statistics/schema.js";
import type { InputFile } from "../../../text/input-file.js";
import { Problems } from "../../../text/problems.js";
import type { JudgedUnit } from "../../judged.js";
import { FindingsWriter } from "../../review/findings.js";
import { groupBy } from "../../review/groups.js";
import { boundsOf } from "../../review/marks.js";
import type { PairScore, Reviewer, Sides } from "../../review/reviewer.js";
import { withoutWarnings } from "../../review/warnings.js";
import type { Job, JobLog } from "../../scorer.js";
import { inPositionOrder } from "../align/repair.js";
import { COLUMNS, corefStatistic } from "../counts.js";
import { CONLLU } from "../formats/conllu/index.js";
import type { Document } from "../model/document.js";
import type { CorefOptions } from "../model/options.js";
import { scoreDocument } from "../scored-document.js";
import { correctCoref, type ReadSources } from "./correct.js";
import { explain, noteFindings } from "./findings.js";
import { corpusOf, isLinkedIn, onPlaces, type Places, placesOf, type Source, wordsIn } from "./ground.js";

/** What differs between the rules. */
export type Rules = {
  options: CorefOptions;
  dropsSingletons: boolean;
  /** With every mention, as it is written. */
  read: ReadSources;
  /** Scores with the singletons, since a run that leaves a mention unlinked still has it. */
  count(job: Job, log: JobLog): Promise<unknown>;
  countDocuments?: PairScore["countDocuments"];
};

/** A gold document as scoring has judged a run's response to it. */
type Answer = { judged: JudgedUnit; places: Places; hasHeads: boolean };

export function corefReviewer(rules: Rules): Reviewer {
  const { options, read, count } = rules;
  const sourcesOf = async (file: InputFile, problems: Problems): Promise<Source[]> =>
    (await read(file, options, problems)).sources;

  /** Gives `make` the documents of each part that is answered, and their answers in the same order. */
  async function byPart<T>(
    sides: Sides,
    problems: Problems,
    make: (sources: Source[], answers: Answer[]) => T,
  ): Promise<Map<string, T>> {
    const judged: JudgedUnit[] = [];
    const newCollector: JobLog["newCollector"] = () => ({ add: (unit) => void judged.push(unit), keep() {} });
    const own = new Problems();
    let hasHeads = true;
    const readAs: JobLog["readAs"] = (_, side, { format }) => {
      if (side === "predictions" && format !== CONLLU) hasHeads = false;
    };
    await own.attempt(() => count(sides, { problems: own, readAs, answers() {}, newCollector }));
    // That warning's advice has been taken.
    problems.merge(withoutWarnings(own.log, ({ code }) => code === "singletons" && rules.dropsSingletons));
    const parts = new Map<string, T>();
    for (const { part, file } of problems.errorCount > 0 ? [] : sides.gold) {
      const byName = groupBy(
        judged.filter((unit) => unit.part === part),
        ({ where }) => where,
      );
      if (byName.size === 0) continue;
      const sources = await sourcesOf(file, new Problems());
      const answers = sources.map((source) => {
        const unit = byName.get(source.name)?.shift() as JudgedUnit;
        return { judged: unit, places: placesOf(unit.tokens, wordsIn(source)), hasHeads };
      });
      parts.set(part, make(sources, answers));
    }
    return parts;
  }

  return {
    read: async (file, problems) => corpusOf(await sourcesOf(file, problems)),
    readOnGold: (sides, problems) =>
      byPart(sides, problems, (sources, answers) =>
        corpusOf(sources, (at) => answers[at].judged.predicted.map((mark) => onPlaces(mark, answers[at].places))),
      ),
    find: (sides, problems) =>
      byPart(sides, problems, (_, answers) => {
        const out = new FindingsWriter();
        for (const [unit, { judged, ...answer }] of answers.entries())
          noteFindings(judged, { ...answer, unit, dropsSingletons: rules.dropsSingletons }, out);
        return out.finish();
      }),
    explain,
    correct: (file, corrections, problems) => correctCoref(file, corrections, rules, problems),
    pairScore: { ...conllScore(rules.dropsSingletons), countDocuments: rules.countDocuments },
  };
}

/** With exact matching. */
function conllScore(dropsSingletons: boolean): PairScore {
  const { columns, value } = corefStatistic("exact.conll") as Statistic;
  return {
    title: "CoNLL score",
    scored: (marks) => marks.filter(dropsSingletons ? isLinkedIn(marks) : () => true),
    count(a, b) {
      // Only equality counts, so each mention stands on a token of its own.
      const tokens = new Map([...a, ...b].map((mark, at) => [boundsOf(mark), at]));
      const [gold, predicted] = [a, b].map((marks: Mark[]): Document => {
        const chains = new Map([...new Set(marks.map(({ label }) => label))].map((label, at) => [label, at]));
        const mentions = marks.map((mark) => {
          const token = tokens.get(boundsOf(mark)) as number;
          return { pieces: [token, token], chain: chains.get(mark.label) as number };
        });
        return inPositionOrder({ name: "", keys: [], place: { file: "" }, mentions, chains: [...chains.keys()] });
      });
      const { counts } = scoreDocument({ part: "", gold, predicted });
      return columns.map((column) => counts[COLUMNS.indexOf(column)]);
    },
    value: (sums) => value(Float64Array.from(sums)),
  };
}
