import { test } from "vitest";
import { IN_PAIRS, expectRightOrRefused } from "./slips.js";
import { WRITERS } from "./writers.js";

test.for(Object.keys(WRITERS))("with two slips, %s gives the right score or a refusal", (format) => expectRightOrRefused(format, IN_PAIRS));
