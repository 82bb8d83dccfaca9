import { tagValue } from "../../shared/service/client/tag-value.js";
import { checkTags } from "../../shared/service/pipeline/tags.js";
import type { Tags } from "../../shared/service/schema.js";
import type { ApiClient } from "./api-client.js";

export function parseTags(api: ApiClient, pairs: string[]): Tags {
  const refuse = (why: string): never => api.stop(`the tags cannot be used: ${why}.`);
  const entries = pairs.map((pair) => {
    const [, key, value] = pair.match(/^([^=]+)=(.*)$/s) ?? refuse(`${pair} is not key=value`);
    return [key, tagValue(key, value)];
  });
  const tags = checkTags(Object.fromEntries(entries));
  return typeof tags === "string" ? refuse(tags) : tags;
}

export const tagsText = (tags: Tags): string =>
  Object.entries(tags)
    .map(([key, value]) => `${key}=${value}`)
    .join(" ");
