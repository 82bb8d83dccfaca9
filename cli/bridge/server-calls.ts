import type { ApiClient } from "../client/api-client.js";
import type { Packed } from "../client/pack.js";
import { filesOf, type Given } from "./inputs.js";

/** The server refused a call, or did not answer. */
export class ServerRefusal extends Error {}

type Server = { url: string; token?: string };
type Address = Server & { dataset: string; run?: string };
type Submission = Address & { predictions: Given; tags?: object; keep: boolean };

/** Loaded only now, so that scoring starts sooner. */
async function connect({ url, token }: Server): Promise<ApiClient> {
  const { apiClient } = await import("../client/api-client.js");
  const error = (message: string): never => {
    throw new ServerRefusal(message.replace(/^error: /, ""));
  };
  return apiClient(url, { error }, token);
}

export const SERVER_CALLS = {
  /** `below` is the rest of the path, with its query. */
  async get({ below, ...address }: Address & { below: string }): Promise<unknown> {
    const api = await connect(address);
    return api.json("GET", api.pathOf(address) + below);
  },

  /** Gives the upload's id. */
  async submit({ predictions, tags, keep, ...address }: Submission): Promise<string> {
    const [api, { sendFiles }] = await Promise.all([connect(address), import("../client/send-files.js")]);
    const path = api.pathOf(address);
    const files = (await filesOf("predictions.jsonl", predictions)) as Packed[];
    const upload = await sendFiles(api, path, files);
    await api.json("POST", `${path}/complete`, { upload, tags, keep });
    return upload;
  },
};
