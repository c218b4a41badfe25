import { expect, test } from "vitest";
import { formatMoney, formatRate, formatUsd } from "../../src/prices/index.ts";

test.each([
  [undefined, "—"],
  [NaN, "—"],
  [0, "$0.00"],
  [1e-12, "<$0.001"],
  [0.000999, "<$0.001"],
  [0.001, "$0.001"],
  [0.0045, "$0.005"],
  [0.01, "$0.010"],
  [0.1 * 0.1, "$0.010"],
  [0.0101, "$0.01"],
  [1.005, "$1.01"],
  [1234.5, "$1234.50"],
  [-0.25, "-$0.25"],
])("%s is %s", (usd, text) => expect(formatUsd(usd)).toBe(text));

test("another currency, and rates with all their digits", () => {
  expect(formatMoney(0.0001, "€")).toBe("<€0.001");
  expect([3, 0.0028, 4.5e-7, undefined].map(formatRate)).toEqual(["$3.00", "$0.0028", "$0.00000045", "—"]);
});
