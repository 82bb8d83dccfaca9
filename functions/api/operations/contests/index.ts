import type { Operations } from "../../operation.js";
import { PAGE_OPERATIONS } from "../page.js";
import { ORGANISING_OPERATIONS } from "./organising.js";
import { RESULTS_OPERATIONS } from "./results.js";
import { SUBMITTING_OPERATIONS } from "./submitting.js";

const TOKEN_HOLDERS_OPERATIONS = {
  "GET /v1/my/role": PAGE_OPERATIONS["GET /v1/me"],
  "GET /v1/my/contests": ORGANISING_OPERATIONS["GET /v1/contests"],
  "GET /v1/my/contests/{contest}": ORGANISING_OPERATIONS["GET /v1/contests/{contest}"],
  "GET /v1/my/contests/{contest}/phases/{phase}/leaderboard":
    RESULTS_OPERATIONS["GET /v1/contests/{contest}/phases/{phase}/leaderboard"],
  "GET /v1/my/contests/{contest}/phases/{phase}/results":
    RESULTS_OPERATIONS["GET /v1/contests/{contest}/phases/{phase}/results"],
} satisfies Operations;

export const CONTEST_OPERATIONS = {
  ...ORGANISING_OPERATIONS,
  ...SUBMITTING_OPERATIONS,
  ...RESULTS_OPERATIONS,
  ...TOKEN_HOLDERS_OPERATIONS,
};
