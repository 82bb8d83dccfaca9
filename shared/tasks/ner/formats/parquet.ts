import type { NerFormat } from "../reader/format.js";
import { json } from "./json/index.js";

/** Its rows are JSON Lines by now: see `inputs/parquet.ts`. */
export const parquet: NerFormat = {
  ...(json as NerFormat),
  name: "parquet",
  sign: "it is a Parquet file",
  fits: ({ file }) => file.isParquet === true,
};
