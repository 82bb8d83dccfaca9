import { InputError } from "../../../text/problems.js";
import { labelOf, OUTSIDE, prefixOf, STACK, type Tag, tagOf } from "./tag-codes.js";

const MAX_LAYERS = 32;
const MAX_STACKS = 200_000;

/** Numbers the stacks of tags that nested entities put on one token, so that each token still has a single `Tag`. */
export class Stacks {
  private readonly lists: Tag[][] = [];
  private readonly tags = new Map<string, Tag>();

  constructor(private readonly file: string) {}

  get isEmpty(): boolean {
    return this.lists.length === 0;
  }

  /** One tag for a token's tags in several layers. Any of them may be a stack itself. */
  tagOf(layers: Tag[]): Tag {
    const list = [...this.layersOf(layers)].flat();
    while (list.at(-1) === OUTSIDE) list.pop();
    if (list.length <= 1) return list[0] ?? OUTSIDE;
    const key = list.join();
    const known = this.tags.get(key);
    if (known !== undefined) return known;
    if (list.length > MAX_LAYERS || this.lists.length === MAX_STACKS) {
      const limit = list.length > MAX_LAYERS ? `${MAX_LAYERS} layers` : `${MAX_STACKS} different stacks of tags`;
      const message = `the nested entities have more than the limit of ${limit}. Give them as spans in JSON.`;
      throw new InputError("too-large", { file: this.file }, message);
    }
    const tag = tagOf(STACK, this.lists.push(list) - 1);
    this.tags.set(key, tag);
    return tag;
  }

  /** Takes stacks apart: first the outermost tag of each, then the second, and so on. */
  *layersOf(tags: Tag[]): Generator<Tag[]> {
    const isStack = (tag: Tag): boolean => prefixOf(tag) === STACK;
    const depth = tags.reduce(
      (most, tag) => (isStack(tag) ? Math.max(most, this.lists[labelOf(tag)].length) : most),
      1,
    );
    for (let level = 0; level < depth; level++) {
      yield tags.map((tag) => (isStack(tag) ? (this.lists[labelOf(tag)][level] ?? OUTSIDE) : level ? OUTSIDE : tag));
    }
  }
}
