import { expect, test } from "vitest";
import { rowOf } from "../../shared/statistics/blocks.js";
import { randomAt } from "../../shared/statistics/random.js";
import { countName } from "../../shared/tasks/ner/counts/names.js";
import { Tally } from "../../shared/tasks/ner/counts/tally.js";

function dense(column, length) {
  const counts = new Uint32Array(length);
  for (const row of column.rows ?? []) counts[row]++;
  return column.rows ? counts : column;
}

const ITEMS = ["common", "rare", "a", "b"];

test.each([
  ["a few units", 300, 3, 0],
  ["units that are all in one slice", 9000, 1, 0],
  ["units whose slices first differ once they are pooled", 9000, 3, 6500],
  ["more sets of slices than have room to wait", 30_000, 70, 0],
])("the tally of %s is the plain sum in each row", (_, units, setCount, firstOther) => {
  const tally = new Tally("gold");
  const counters = ITEMS.map((item) => tally.counter("m", item));
  const group = tally.group([counters[2], tally.group([counters[3]])]);
  const sets = Array.from({ length: setCount }, (_, at) => [`k=${at}`, `half=${at % 2}`]);
  const expected = new Map();
  let drawn = 0;
  const draw = (size) => Math.floor(size * randomAt(1, drawn++));
  for (let first = 0; first < units; first += 100) {
    const own = Array.from({ length: 100 }, (_, at) => sets[first + at < firstOther ? 0 : draw(setCount)]);
    for (const slices of own) tally.addUnit(slices);
    for (let left = 300; left > 0; left--) {
      const [unit, verdict, amount, luck] = [draw(100), draw(2), draw(3), draw(200)];
      const items = luck === 0 ? ["rare"] : luck < 100 ? ["common"] : ["a", "b"];
      tally.add((items.length > 1 ? group : counters[ITEMS.indexOf(items[0])]) + verdict, unit, amount);
      const names = ["", ...own[unit]].flatMap((slice) => items.map((item) => countName(slice, "m", item, verdict)));
      for (const name of amount > 0 ? names : []) {
        if (!expected.has(name)) expected.set(name, new Uint32Array(units > 4000 ? 1000 : units));
        expected.get(name)[rowOf(first + unit, units)] += amount;
      }
    }
    tally.endBatch();
  }
  const { columns, rows } = tally.table(
    () => true,
    () => true,
  );
  const texts = (all) => Object.fromEntries([...all].map(([name, column]) => [name, dense(column, rows).join()]));
  expect(texts(columns)).toEqual(texts(expected));
});
