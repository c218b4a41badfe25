// The live snapshot changes daily, so only what must always hold is tested here.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { renderSnapshot } from "../../scripts/prices/emit.ts";
import { SNAPSHOT_PATH } from "../../scripts/prices/snapshot-file.ts";
import { snapshot } from "../../src/prices.generated.ts";
import { cost, costWithTariff, findModel, listModels } from "../../src/prices/index.ts";

test("the file is exactly what the generator writes for its value", () => {
  expect(renderSnapshot(snapshot)).toBe(readFileSync(SNAPSHOT_PATH, "utf8"));
});

test("every model has a well-formed tariff with input and output rates, under its own id", () => {
  const ids = listModels().map(({ id }) => id);
  expect(ids.length).toBeGreaterThan(0);
  expect(ids).toEqual(ids.toSorted());
  for (const { id, tariff } of listModels()) {
    expect(costWithTariff(tariff, { tokens: {} }).status, id).toBe("priced");
    expect(tariff, id).toMatchObject({ input: expect.any(Number), output: expect.any(Number) });
    expect(cost({ model: id, tokens: {} })).toMatchObject({ model: id, match: "exact" });
  }
});

test("every alias points to a model", () => {
  expect(Object.values(snapshot.aliases).filter((id) => findModel(id)?.id !== id)).toEqual([]);
});
