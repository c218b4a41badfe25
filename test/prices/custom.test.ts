import { expect, test } from "vitest";
import { costWithTariff, createLookup } from "../../src/prices/index.ts";
import { frozenSnapshot as snapshot } from "../support/frozen.ts";

const tokens = { input: 1e6 };

test("own prices and aliases win, and are named as the source", () => {
  const { cost } = createLookup({
    snapshot,
    prices: { "my-model": { input: 1 }, "azure/gpt-5": { input: 2 }, "claude-opus-5": { input: 3 } },
    aliases: { quick: "gpt-5.4-fast", mine: "my-model", "gateway/gpt-4": "gpt-4o" },
  });
  expect(cost({ model: "my-model", tokens })).toMatchObject({ usd: 1, model: "my-model", source: "custom" });
  expect(cost({ model: "gpt-5", provider: "azure", tokens })).toMatchObject({ usd: 2, source: "custom" });
  expect(cost({ model: "gpt-5", tokens })).toMatchObject({ usd: 1.25, source: "snapshot" });
  expect(cost({ model: "us.anthropic.claude-opus-5", tokens })).toMatchObject({ usd: 3, source: "custom" });
  expect(cost({ model: "mine", tokens })).toMatchObject({ usd: 1, source: "custom", match: "custom-alias" });
  expect(cost({ model: "quick", tokens: { input: 1e5 } })).toMatchObject({
    usd: 0.5,
    mode: "fast",
    source: "snapshot",
  });
  expect(cost({ model: "gpt-4", provider: "gateway", tokens })).toMatchObject({ model: "openai/gpt-4o" });
});

test("an own price is never mixed with the snapshot's", () => {
  const { cost } = createLookup({ snapshot, prices: { "openai/gpt-5": { input: 1 } } });
  expect(cost({ model: "gpt-5", tokens: { cacheRead: 1 } })).toMatchObject({
    reason: "missing-rate",
    source: "custom",
  });
});

test("the list has each model once", () => {
  const { listModels } = createLookup({
    snapshot,
    prices: { "gpt-5": { input: 1 }, "my-model": { input: 2 } },
  });
  expect(listModels()).toHaveLength(Object.keys(snapshot.models).length + 1);
  expect(
    listModels()
      .filter(({ source }) => source === "custom")
      .map(({ id }) => id),
  ).toEqual(["openai/gpt-5", "my-model"]);
});

test.each([
  [
    { prices: { m: { input: 0.000003 } } },
    'prices["m"].input (0.000003) looks like a price per token; per million tokens it is 3',
  ],
  [{ prices: { m: { input: -1 } } }, 'prices["m"].input must be a number of 0 or more, not -1'],
  [{ prices: { m: { cache_read: 1 } } }, 'unknown key "cache_read"'],
  [{ prices: { m: { overrides: [{ input: 1 }] } } }, "overrides[0].when must be an object"],
  [
    { prices: { m: { multipliers: [{ when: { hours: { gte: "9am" } }, factor: 2 }] } } },
    "a time such as 09:30",
  ],
  [{ prices: [] }, "prices must be an object"],
  [{ aliases: { a: "nothing" } }, 'aliases["a"] points to "nothing", which has no price'],
])("%j is refused", (options, message) => {
  expect(() => createLookup({ snapshot, ...options })).toThrow(message);
});

test("costWithTariff checks its tariff", () => {
  expect(() => costWithTariff({ input: NaN }, { tokens })).toThrow("tariff.input must be a number");
});
