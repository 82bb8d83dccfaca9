import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "../../../../text/json-value.js";
import { type Fix, InputError, listed, type Place, quote } from "../../../../text/problems.js";
import type { Unread } from "../../model/document.js";
import type { ReadContext } from "../../model/written.js";
import { chainsIn, firstMention, holdsClusters, presumedConvention } from "./clusters.js";
import {
  isOutput,
  namesPredictions,
  saysClusters,
  saysGold,
  saysPartsOfChains,
  saysResult,
  soundsLikeRepeat,
} from "./key-names.js";
import { CLUSTER_KEYS, CONVENTIONS, type Convention, splitPath, TOKEN_KEYS } from "./keys.js";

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
    const presumed = presumedConvention(key, mention);
    return { ...(presumed.bySentence ? presumed : (known ?? presumed)), clusters: key, texts };
  }

  /** Another key of the record that should be read if these predictions prove empty, or a copy of the gold. */
  unreadIn(record: JsonObject, key: string, place: Place): Unread | undefined {
    if (key === this.named[this.role]) return undefined;
    const others = Object.keys(record).filter(
      (other) => !key.startsWith(`${other}.`) && !isDeepStrictEqual(record[other], record[key]),
    );
    const holding = others.filter((other) => this.holders.has(other) && !repeats(record, other, key));
    if (this.context.side === "gold") return this.unreadInGold(holding, key, place);
    const other =
      holding.find((name) => !saysGold(name) && !(name === "clusters" && isOutput(key))) ??
      (isOutput(key) ? undefined : others.find((name) => !this.holders.has(name) && mayBeAnswer(record, name, key))) ??
      this.named.clusters;
    if (other === undefined) return undefined;
    const found = `they were read from ${quote(key)}, not ${quote(other)}`;
    const isReadable = this.holders.has(other) || isEmptyList(record[other]);
    const message = isReadable
      ? `${found}. Say which with the option keys (--keys clusters=KEY).`
      : `${found}, which holds no clusters of offsets. Write the predictions as in [[[0, 1], [5, 5]]] or, if they are those that were read, name their key: --keys clusters=${key}.`;
    return { code: "other-clusters", place, message, fixes: [...(isReadable ? [this.fix(other)] : []), this.fix(key)] };
  }

  /** `holding` are the record's other keys with clusters. */
  private unreadInGold(holding: string[], key: string, place: Place): Unread | undefined {
    const output = holding.find((other) => isOutput(other) || other === this.named.clusters);
    if (output !== undefined) {
      const message = `this file of the gold has predictions in ${quote(output)}. Give the gold first and the predictions second. If you did, name the gold's key: --keys gold=${key}.`;
      return { code: "gold-has-predictions", place, message, fixes: [this.fix(key)] };
    }
    if (key !== this.named.clusters || holding.length === 0) return undefined;
    const message = `the gold was read from ${quote(key)} too, not ${quote(holding[0])}. Say which has the gold, with the option keys (--keys gold=KEY).`;
    return { code: "other-clusters", place, message, fixes: [this.fix(holding[0]), this.fix(key)] };
  }

  /** The record's keys that hold clusters or are known to, with that of the first tool that fits it in front. */
  private candidates(record: JsonObject, conventions: Convention[]): { usual?: string; all: string[] } {
    const usual = conventions.find((convention) => fits(convention, record))?.clusters;
    const found = Object.keys(record).filter(
      (key) => this.holders.has(key) || (saysClusters(key) && isEmptyList(record[key])),
    );
    // Chains that are keyed by their ids hold clusters, and so may an object around one list of them.
    const own = found.filter(
      (key) => !found.some((other) => other.startsWith(`${key}.`) || repeats(record, key, other)),
    );
    return { usual, all: [...new Set([...(usual ? [usual] : []), ...own])] };
  }

  /** One option serves files of several tools, so a record may lack its key, but only if that leaves no choice. */
  private refuseLacking(all: string[], place: Place): void {
    const named = this.named[this.role];
    if (named === undefined || all.length < 2) return;
    const message = `the record has no key ${quote(named)}, which the option keys names for the ${this.context.side}. Name one of ${listed(all.map(quote))}.`;
    throw new InputError("other-clusters", place, message, { fixes: all.map((key) => this.fix(key)) });
  }

  private predictedKey(record: JsonObject, place: Place): string {
    const { clusters: named } = this.named;
    if (named !== undefined && Object.hasOwn(record, named)) return named;
    const { usual, all } = this.candidates(record, CONVENTIONS);
    this.refuseLacking(all, place);
    if (usual !== undefined && isOutput(usual)) return usual;
    const open = all.filter((key) => !saysGold(key) || /pred/i.test(key));
    const said = open.filter(isOutput);
    if (said.length > 0) return this.only(said.every(saysPartsOfChains) ? open : said, place);
    const unread = Object.keys(record).find(namesPredictions);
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
    this.refuseLacking(all, place);
    const said = all.filter((key) => saysGold(key) && !/pred/i.test(key));
    if (said.length > 0) return this.only(said, place);
    if (usual !== undefined) {
      // wl-coref adds its `span_clusters` to a record that has the gold in `clusters`, and other scripts do the reverse.
      const isRival = (key: string): boolean =>
        CLUSTER_KEYS.includes(key) && !isOutput(key) && !isDeepStrictEqual(record[key], record[usual]);
      return this.only([usual, ...all.filter((key) => this.holders.has(key) && isRival(key))], place);
    }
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

const sizesOf = (clusters: unknown): number[] | undefined => chainsIn(clusters)?.map(({ length }) => length);

/** Whether `key` only repeats the clusters of `other` in another unit. */
function repeats(record: JsonObject, key: string, other: string): boolean {
  if (!soundsLikeRepeat(key, other)) return false;
  return isOutput(other) || isDeepStrictEqual(sizesOf(record[key]), sizesOf(record[other]));
}

/** Whether `other` may have a system's answer in a form that is not read, such as prose or the mentions' texts. */
function mayBeAnswer(record: JsonObject, other: string, key: string): boolean {
  const value = record[other];
  if (isOutput(other) && isEmptyList(value)) return true;
  if (saysResult(other)) return typeof value === "object" || (typeof value === "string" && /\s/.test(value));
  const mention = saysClusters(other) && !saysGold(other) ? chainsIn(value)?.[0]?.[0] : undefined;
  if (mention === undefined || typeof mention === "number") return false;
  const isOwnTexts = CONVENTIONS.some(({ texts }) => texts === splitPath(other)[1]);
  return !isOwnTexts && !isDeepStrictEqual(sizesOf(value), sizesOf(record[key]));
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
