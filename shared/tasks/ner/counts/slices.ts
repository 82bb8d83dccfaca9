import type { Attributes } from "../../../spans/batch.js";
import { InputError, quote } from "../../../text/problems.js";
import type { Aligned } from "../align/aligned.js";
import type { NerSettings } from "../settings.js";

const MAX_VALUES = 50;
/** For a key that the option `sliceBy` names. */
const MAX_NAMED_VALUES = 500;
export const MAX_KEYS = 20;
const FLAGS = new Map([
  ["false", "clean"],
  ["0", "clean"],
  ["true", "noisy"],
  ["1", "noisy"],
]);

/** Readers give equal headers the same `Attributes` where they can. This many of them are remembered. */
const MAX_REMEMBERED = 4096;

/** Finds the slices that the gold's sentences are in. Which of them count is known only at the end. */
export class Slices {
  /** The ids in the list of noisy sentences that have come. */
  readonly listed = new Set<string>();
  /** Whether there were more keys than `MAX_KEYS`. */
  overflowed = false;
  private readonly keys = new Map<string, Set<string>>();
  /** One list for each set of slices, under their names with a line end between them. */
  private readonly lists = new Map<string, string[]>();
  /** For a header: the slices of a sentence that the list of noisy ids does not name, and of one that it does. */
  private readonly byHeader = new Map<Attributes, string[][]>();
  private last: { header: Attributes; lists: string[][] } | undefined;
  private readonly noisyIds: ReadonlySet<string> | undefined;
  /** The values of the keys that the option `sliceBy` names. */
  private readonly named: Map<string, Set<string>>;

  constructor({ noisyIds, sliceBy = [] }: NerSettings) {
    this.noisyIds = noisyIds;
    this.named = new Map(sliceBy.map((key) => [key, new Set()]));
  }

  /** Throws `InputError` if a key that was asked for has too many values. */
  check(file: string): void {
    const [key] = [...this.named].find(([, values]) => values.size > MAX_NAMED_VALUES) ?? [];
    if (key === undefined) return;
    const message = `${quote(key)} has more values than the limit of ${MAX_NAMED_VALUES} slices. Give the sliceBy option (--slice-by) a field that many records share.`;
    throw new InputError("too-many-slices", { file }, message);
  }

  /** Sentences in the same slices get the same list. */
  of(aligned: Aligned, unit: number): string[] {
    const header = aligned.attributesOf(unit);
    if (header !== this.last?.header)
      this.last = { header, lists: this.byHeader.get(header) ?? this.fromHeader(header) };
    const { lists } = this.last;
    const id = this.noisyIds && aligned.unit(unit).id;
    if (id === undefined || !this.noisyIds?.has(id)) return lists[0];
    this.listed.add(id);
    return lists[1];
  }

  /** The keys with too few or too many values to give slices. */
  unusedKeys(): string[] {
    return [...this.keys].filter(([, values]) => values.size < 2 || values.size > MAX_VALUES).map(([key]) => key);
  }

  private fromHeader(attributes: Attributes): string[][] {
    const slices: string[] = [];
    for (const [key, value] of attributes.length > 1 ? new Map(attributes) : attributes) {
      const flag = key.toLowerCase() === "corrupt" ? FLAGS.get(value.toLowerCase()) : undefined;
      const named = this.named.get(key);
      // The name of a count is cut at line ends.
      const slice = `${key}=${value}`.replaceAll("\n", " ");
      if (named && named.size <= MAX_NAMED_VALUES && named.add(value)) slices.push(slice);
      if (!named && flag === undefined && key !== "changed" && this.admits(key, value)) slices.push(slice);
      if (flag !== undefined && this.noisyIds === undefined) slices.push(flag);
    }
    const sets = this.noisyIds === undefined ? [slices] : ["clean", "noisy"].map((flag) => [flag, ...slices]);
    const lists = sets.map((set) => {
      const name = set.join("\n");
      if (!this.lists.has(name)) this.lists.set(name, set);
      return this.lists.get(name) as string[];
    });
    if (this.byHeader.size < MAX_REMEMBERED) this.byHeader.set(attributes, lists);
    return lists;
  }

  private admits(key: string, value: string): boolean {
    if (!this.keys.has(key) && this.keys.size < MAX_KEYS) this.keys.set(key, new Set());
    const values = this.keys.get(key);
    if (values === undefined) this.overflowed = true;
    else if (values.size <= MAX_VALUES) values.add(value);
    return values !== undefined && values.size <= MAX_VALUES;
  }
}

/** Whether a slice is not one of these keys'. */
export const isUsedSlice = (slice: string, unusedKeys: string[]): boolean =>
  !unusedKeys.some((key) => slice.startsWith(`${key}=`));
