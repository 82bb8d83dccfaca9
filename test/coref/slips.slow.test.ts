import { test } from "vitest";
import { expectRightOrRefused, IN_PAIRS } from "./slips.js";
import { WRITERS } from "./writers.js";

test.for(Object.keys(WRITERS))("with two slips, %s gives the right score or a refusal", (format) =>
  expectRightOrRefused(format, IN_PAIRS),
);
