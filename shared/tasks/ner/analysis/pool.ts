import type { Example } from "../../../statistics/schema.js";
import { ERROR_KINDS } from "../outcomes.js";
import type { NerAnalysis, TrackAnalysis } from "../schema.js";
import { commonestCells, EXAMPLES_OF_A_KIND, type PartAnalysis } from "./analysis.js";
import { pooledFrequent } from "./frequent.js";

/** Of each kind, for all tracks together. Hundreds of tracks get fewer each, so that the report stays small. */
const TRACK_EXAMPLES = 300;

/** The analysis of the `pooled` parts together, and of each part where there are several. */
export function poolAnalyses(parts: Map<string, PartAnalysis>, pooled: string[]): NerAnalysis {
  const analyses = pooled.map((part) => parts.get(part) as PartAnalysis);
  if (parts.size === 1) return analyses[0].analysis;
  const each = Math.ceil(TRACK_EXAMPLES / parts.size);
  const own = ({ analysis }: PartAnalysis): TrackAnalysis => ({
    ...analysis,
    examples: examplesInTurn([analysis], each),
  });
  const tracks = analyses.map(({ analysis }) => analysis);
  return {
    confusion: pooledConfusion(tracks),
    frequent: pooledFrequent(new Map(pooled.map((part, at) => [part, analyses[at].errorCounts]))),
    examples: examplesInTurn(tracks, EXAMPLES_OF_A_KIND),
    parts: Object.fromEntries([...parts].map(([part, analysis]) => [part, own(analysis)])),
  };
}

function pooledConfusion(analyses: TrackAnalysis[]): TrackAnalysis["confusion"] {
  const cells = new Map<string, TrackAnalysis["confusion"][number]>();
  for (const { confusion } of analyses) {
    for (const { gold, predicted, count } of confusion) {
      // No label is empty, or holds a line end.
      const key = `${gold ?? ""}\n${predicted ?? ""}`;
      cells.set(key, { gold, predicted, count: count + (cells.get(key)?.count ?? 0) });
    }
  }
  return commonestCells([...cells.values()]);
}

/** Up to `limit` examples of each kind. The tracks take turns to give one. */
function examplesInTurn(analyses: TrackAnalysis[], limit: number): Example[] {
  return ERROR_KINDS.flatMap((kind) =>
    analyses
      .flatMap(({ examples }) =>
        examples.filter((example) => example.kind === kind).map((example, turn) => ({ example, turn })),
      )
      .sort((a, b) => a.turn - b.turn)
      .slice(0, limit)
      .map(({ example }) => example),
  );
}
