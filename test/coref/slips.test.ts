import { test } from "vitest";
import { ALONE, expectRightOrRefused } from "./slips.js";
import { WRITERS } from "./writers.js";

test.for(Object.keys(WRITERS))("with a slip, %s gives the right score or a refusal", (format) =>
  expectRightOrRefused(format, ALONE),
);
