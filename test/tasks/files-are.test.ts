import { expect, test } from "vitest";
import { areManyAndSmall } from "../../shared/tasks/files-are.js";

const files = (count, units) => Array(count).fill(units);

test.each([
  ["21 files of 99 units are documents", files(21, 99), true],
  ["20 are tracks, however small", files(20, 1), false],
  ["files of 100 units are tracks, however many", files(200, 100), false],
  ["most of them small is enough", [...files(12, 5), ...files(11, 500)], true],
  ["half of them is not", [...files(11, 5), ...files(11, 500)], false],
])("%s", (_, units, areDocuments) => expect(areManyAndSmall(units, units.length)).toBe(areDocuments));
