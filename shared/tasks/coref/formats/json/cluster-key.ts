import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "../../../../text/json-value.js";
import { type Fix, InputError, listed, type Place, quote } from "../../../../text/problems.js";
import type { Unread } from "../../model/document.js";
import type { ReadContext } from "../../model/written.js";
import { chainsIn, firstMention, holdsClusters, presumedConvention } from "./clusters.js";
import { CONVENTIONS, type Convention, splitPath, TOKEN_KEYS } from "./keys.js";

const SAYS_GOLD = /gold|true|truth|reference|target/i;
const SAYS_PREDICTED = /pred|^sys|out(put)?(\b|_)|hyp|model|response|answer|completion|choices/i;
/** Such a key is meant to hold the predictions, whatever is in it. */
const NAMES_PREDICTIONS = /^(pred|sys).*(cluster|chain)s?$|^clusters?_pred|^predictions?$/i;
/** Beside a tool's own key, these only repeat its clusters in another unit. */
const SAYS_OTHER_UNIT = /char|text|str/i;
const SAYS_CLUSTERS = /cluster|chain|coref/i;

type Context = Pick<ReadContext, "side" | "options">;

/** Finds the key of a file's clusters by what its records hold. It never reads the gold as predictions. */
export class ClusterKey {
  /** For each key that holds clusters, the first record in which it does. */
  private readonly holders = new Map<string, JsonObject>();
  private first: { key: string; line?: number } | undefined;
  private readonly named: Record<string, string>;

  constructor(private readonly context: Context) {
    const { spans, ...named } = context.options.keys ?? {};
    this.named = { ...(spans && { clusters: spans }), ...named };
  }

  /** Takes note of a record's keys. An empty list shows nothing, so look at several records before the first is read. */
  look(record: JsonObject): void {
    for (const [key, value] of Object.entries(record)) {
      const isTokens = key === this.named.tokens || TOKEN_KEYS.includes(splitPath(key)[1]);
      if (!isTokens && !this.holders.has(key) && holdsClusters(value)) this.holders.set(key, record);
    }
  }

  /** How a record's clusters are written. Throws `InputError` unless one key holds them throughout the file. */
  conventionOf(record: JsonObject, place: Place): Convention {
    const { side } = this.context;
    const key = side === "gold" ? this.goldKey(record, place) : this.predictedKey(record, place);
    this.first ??= { key, line: place.line };
    if (key !== this.first.key) {
      const message = `this record has its ${side} in ${key}, but line ${this.first.line} in ${this.first.key}, so one of them may be the other side's. Use one key in every record, with [] for no clusters.`;
      const fixes = Object.hasOwn(record, this.first.key) ? [this.fix(this.first.key), this.fix(key)] : undefined;
      throw new InputError("mixed-cluster-keys", place, message, { fixes });
    }
    const [parent, last] = splitPath(key);
    const known = CONVENTIONS.find((convention) => convention.clusters === last && fits(convention, record, parent));
    const example = this.holders.get(key) ?? record;
    const texts = this.named.texts ?? (known?.texts === undefined ? textsKey(example, key) : parent + known.texts);
    const mention = firstMention(example[key]);
    // scorch writes each mention as a string. In a record without any, its type shows it.
    const isScorch = mention === undefined ? record.type === "clusters" : typeof mention === "string";
    if (isScorch) return { clusters: key, offsets: "tokens" };
    return { ...(known ?? presumedConvention(key, mention)), clusters: key, texts };
  }

  /** Another key of the record that should be read if these predictions prove empty, or a copy of the gold. */
  unreadIn(record: JsonObject, key: string, place: Place): Unread | undefined {
    const isGold = this.context.side === "gold";
    if (key === this.named[isGold ? "gold" : "clusters"]) return undefined;
    const mayBePredictions = (other: string): boolean => {
      if (isGold) return this.holders.has(other) && (isOutput(other) || other === this.named.clusters);
      if (!this.holders.has(other)) return !isOutput(key) && isOutput(other) && isEmptyList(record[other]);
      return (
        other !== "clusters" && !SAYS_GOLD.test(other) && !SAYS_OTHER_UNIT.test(other) && !key.startsWith(`${other}.`)
      );
    };
    const other = Object.keys(record).find(
      (name) => mayBePredictions(name) && !isDeepStrictEqual(record[name], record[key]),
    );
    if (other === undefined) return undefined;
    const message = isGold
      ? `this file of the gold has predictions in ${quote(other)}. Give the gold first and the predictions second. If you did, name the gold's key: --keys gold=${key}.`
      : `they were read from ${quote(key)}, not ${quote(other)}. Say which with the option keys (--keys clusters=KEY).`;
    const fixes = isGold ? [this.fix(key)] : [this.fix(other), this.fix(key)];
    return { code: isGold ? "gold-has-predictions" : "other-clusters", place, message, fixes };
  }

  /** The record's keys that hold clusters or are known to, with that of the first tool that fits it in front. */
  private candidates(record: JsonObject, conventions: Convention[]): { usual?: string; all: string[] } {
    const usual = conventions.find((convention) => fits(convention, record))?.clusters;
    const isCandidate = (key: string): boolean =>
      this.holders.has(key)
        ? !(usual && SAYS_OTHER_UNIT.test(key))
        : SAYS_CLUSTERS.test(key) && isEmptyList(record[key]);
    // Chains that are keyed by their ids hold clusters, and so may an object around one list of them.
    const found = Object.keys(record).filter(isCandidate);
    const innermost = found.filter((key) => !found.some((other) => other.startsWith(`${key}.`)));
    return { usual, all: [...new Set([...(usual ? [usual] : []), ...innermost])] };
  }

  private predictedKey(record: JsonObject, place: Place): string {
    const { clusters: named } = this.named;
    if (named !== undefined && Object.hasOwn(record, named)) return named;
    const { usual, all } = this.candidates(record, CONVENTIONS);
    if (usual !== undefined && isOutput(usual)) return usual;
    const open = all.filter((key) => !SAYS_GOLD.test(key) || /pred/i.test(key));
    const said = open.filter(isOutput);
    if (said.length > 0) return this.only(said, place);
    const unread = Object.keys(record).find((key) => NAMES_PREDICTIONS.test(key));
    if (unread !== undefined && isEmptyList(record[unread])) return unread;
    if (unread !== undefined) {
      const message = `${quote(unread)} holds no clusters of offsets, and another key may hold the gold. Write a list for each chain in it, as in [[[0, 1], [5, 5]]].`;
      throw new InputError("unknown-cluster-key", place, message, { fixes: usual ? [this.fix(usual)] : undefined });
    }
    // Tools leave the gold in `clusters`, so that key alone does not win over another.
    if (usual !== undefined && usual !== "clusters") return usual;
    return open.length > 0 ? this.only(open, place) : this.refuseNone(all, place);
  }

  private goldKey(record: JsonObject, place: Place): string {
    const { gold, clusters: named } = this.named;
    if (gold !== undefined && Object.hasOwn(record, gold)) return gold;
    const { usual, all } = this.candidates(
      record,
      CONVENTIONS.filter(({ output }) => !output),
    );
    const said = all.filter((key) => SAYS_GOLD.test(key) && !/pred/i.test(key));
    if (said.length > 0) return this.only(said, place);
    if (usual !== undefined) return usual;
    // The option `clusters` serves both sides, so it does not choose between two keys of the gold.
    const open = all.filter((key) => !isOutput(key));
    if (open.length > 0) return this.only(open, place);
    return named !== undefined && Object.hasOwn(record, named) ? named : this.refuseNone(all, place);
  }

  private only(keys: string[], place: Place): string {
    if (keys.length === 1) return keys[0];
    const message = `several keys hold clusters: ${listed(keys.map(quote))}. Say which has the ${this.context.side}, with the option keys (--keys ${this.role}=KEY).`;
    throw new InputError("other-clusters", place, message, { fixes: keys.map((key) => this.fix(key)) });
  }

  /** `others` hold clusters, but their names say that they are the other side's. */
  private refuseNone(others: string[], place: Place): never {
    const message =
      others.length > 0
        ? `the record's only clusters are in ${quote(others[0])}, which sounds like the other side's. Give the gold first and the predictions second. If you did, name the key: --keys ${this.role}=${others[0]}.`
        : 'the record has no clusters. Add the key "clusters", as in [[[0, 1], [5, 5]]], with [] for none.';
    throw new InputError("no-clusters", place, message, {
      fixes: others.length > 0 ? [this.fix(others[0])] : undefined,
    });
  }

  private get role(): string {
    return this.context.side === "gold" ? "gold" : "clusters";
  }

  private fix(key: string): Fix {
    return {
      label: `Read the ${this.context.side} from ${key}`,
      options: { keys: { ...this.named, [this.role]: key } },
    };
  }
}

const isEmptyList = (value: unknown): boolean => Array.isArray(value) && value.length === 0;

/** Whether a key's name, or a tool's habit, says that a resolver wrote it. */
function isOutput(key: string): boolean {
  return SAYS_PREDICTED.test(key) || CONVENTIONS.some(({ clusters, output }) => output && clusters === key);
}

/** `parent` is the path of the object that holds the clusters. What stands beside them may also be at the top. */
function fits({ clusters, beside = {} }: Convention, record: JsonObject, parent = ""): boolean {
  const has = ([key, type]: [string, string]): boolean => {
    const value = record[parent + key] ?? record[key];
    return value !== null && typeof value === type;
  };
  return Object.hasOwn(record, parent + clusters) && Object.entries(beside).every(has);
}

/** A key that starts as that of the clusters does, and has a string for each of their mentions. */
function textsKey(record: JsonObject, clusters: string): string | undefined {
  const stem = clusters.replace(/s$/, "");
  return Object.keys(record).find((key) => {
    const texts = record[key];
    if (!key.startsWith(stem) || !/text|str|word/i.test(key.slice(stem.length)) || !Array.isArray(texts)) return false;
    const lengths = (lists: unknown[] = []): unknown[] => lists.map((list) => Array.isArray(list) && list.length);
    return isDeepStrictEqual(lengths(texts), lengths(chainsIn(record[clusters])));
  });
}
