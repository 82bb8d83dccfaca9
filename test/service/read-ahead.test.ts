import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { zipEntries } from "../../shared/inputs/zip.js";
import { zipped } from "../../shared/inputs/zip-writer.js";
import { readAhead } from "../../shared/service/read-ahead.js";
import { memoryFile } from "../../shared/text/input-file.js";

function slowFile(name, bytes, milliseconds, onRead = () => {}) {
  async function* slice(start, end) {
    onRead();
    await sleep(milliseconds);
    yield bytes.subarray(start, end);
  }
  return { name, size: bytes.length, open: () => slice(0, bytes.length), slice };
}

test("files of any size come whole and in order, though later pieces arrive first", async () => {
  const contents = [2 ** 21 + 1, 0, 5, 2 ** 20].map((size) => randomBytes(size));
  const files = contents.map((bytes, at) => slowFile(at === 2 ? "2.gz" : `${at}.txt`, bytes, 40 - 10 * at));
  const zip = await buffer(zipped(readAhead(files)));
  expect(Object.keys(unzipSync(zip))).toEqual(["0.txt", "1.txt", "2.gz", "3.txt"]);
  // This reader checks each entry's CRC.
  for (const [at, entry] of (await zipEntries(memoryFile("all.zip", zip))).entries()) {
    expect((await buffer(entry.open())).equals(contents[at])).toBe(true);
  }
});

test("only so much is fetched ahead of a reader that waits", async () => {
  let reads = 0;
  const files = readAhead(
    Array.from({ length: 500 }, (_, at) => slowFile(`${at}`, Buffer.from("x"), 0, () => reads++)),
  );
  await buffer((await files.next()).value.open());
  await sleep(100);
  expect(reads).toBeGreaterThan(10);
  expect(reads).toBeLessThan(100);
  await files.return();
});

test("a read that fails ahead of its turn fails the zip", async () => {
  const failing = slowFile("b", Buffer.from("x"), 0, () => {
    throw new Error("changed");
  });
  const files = [slowFile("a", Buffer.from("x"), 30), failing, failing];
  await expect(buffer(zipped(readAhead(files)))).rejects.toThrow("changed");
});
