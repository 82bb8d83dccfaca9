import { readdirSync, readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { startServer } from "../support/server.js";

const folder = (side, prefix) =>
  readdirSync(`examples/formats/brat/${side}`).map((name) => [
    prefix + name,
    readFileSync(`examples/formats/brat/${side}/${name}`, "utf8"),
  ]);

const sample = (name) => readFileSync(`examples/formats/${name}`);

const server = await startServer({
  files: {
    ...Object.fromEntries(folder("gold", "gold/notes/")),
    "gold/hub/test-00000-of-00001.parquet": sample("hub.parquet"),
  },
});
afterAll(() => server.stop());

test("brat folders in the bucket are one part", async () => {
  server.drop(Object.fromEntries(folder("predictions", "runs/notes/mine/")));
  expect((await server.waitForRun("notes", "mine")).total).toMatchObject({
    sentences: 2,
    fine: { micro: { correct: 6 } },
  });
});

test.for(["bioc.xml", "lists.csv", "spans.tsv"])("Parquet in the bucket is the gold for %s", async (name) => {
  const run = name.replace(".", "-");
  server.drop({ [`runs/hub/${run}/${name}`]: sample(name) });
  expect((await server.waitForRun("hub", run)).total).toMatchObject({ sentences: 3, fine: { micro: { correct: 5 } } });
});
