/** Finds the rates that a tariff sets for one request. */
import { bandStart, compileCondition, type Facts, flattenCondition, type Test } from "./conditions.ts";
import {
  type Bounds,
  CATEGORIES,
  type Category,
  type Condition,
  type Multiplier,
  type Override,
  type Rates,
  type Tariff,
} from "./tariff.ts";

/** The rates after some of a tariff's rules. */
export interface Quote {
  /** As the tariff states them: `reasoning` is absent where it follows the output rate. */
  readonly stated: Rates;
  /** As they are charged. */
  readonly rates: Rates;
  /** Whole units per token, or NaN if unknown. Every quote has all the keys, which keeps reading them fast. */
  readonly units: Readonly<Record<Category, number>>;
  readonly band: Bounds<number> | undefined;
  /** What each further rule makes of this quote, by the rule's index, once it has been needed. */
  readonly after: (Quote | undefined)[];
}

interface Rule {
  readonly test: Test;
  readonly apply: (quote: Quote) => Quote;
}

export interface CompiledTariff {
  readonly base: Quote;
  readonly rules: readonly Rule[];
  /** The service tier of every name that `mode` accepts. */
  readonly tiers: ReadonlyMap<string, string>;
  readonly regions: ReadonlySet<string>;
}

/** Amounts are added as whole numbers of this unit, so that 9 tokens at 0.05 cost exactly 4.5e-7. */
export const UNITS_PER_USD = 1e15;

export const DEFAULT_TIER = "default";
export const DEFAULT_REGION = "global";

const compiled = /* @__PURE__ */ new WeakMap<Tariff, CompiledTariff>();

export function compileTariff(tariff: Tariff): CompiledTariff {
  let result = compiled.get(tariff);
  if (!result) {
    const overrides = [...(tariff.overrides ?? [])].sort((a, b) => bandStart(a.when) - bandStart(b.when));
    const conditions = conditionsOf(tariff);
    const modes = Object.entries(tariff.modes ?? {});
    const tiers = [...conditions.flatMap((when) => when.tier ?? []), ...modes.map(([, tier]) => tier)];
    result = {
      base: quoteOf((category) => tariff[category], undefined),
      rules: [...overrides.map(overrideRule), ...(tariff.multipliers ?? []).map(multiplierRule)],
      tiers: new Map([
        ...tiers.filter((tier) => tier !== DEFAULT_TIER).map((tier) => [tier, tier] as const),
        ...modes,
      ]),
      regions: new Set(conditions.flatMap((when) => when.region ?? [])),
    };
    compiled.set(tariff, result);
  }
  return result;
}

export function quoteFor({ base, rules }: CompiledTariff, facts: Facts): Quote {
  let quote = base;
  for (let index = 0; index < rules.length; index++) {
    const rule = rules[index]!;
    if (rule.test(facts)) quote = quote.after[index] ??= rule.apply(quote);
  }
  return quote;
}

/** Every condition in a tariff, nested ones included. */
export function conditionsOf({ overrides = [], multipliers = [] }: Tariff): Condition[] {
  return [...overrides, ...multipliers].flatMap((rule) => flattenCondition(rule.when));
}

function overrideRule(override: Override): Rule {
  const band = bandStart(override.when) > 0 ? override.when.context : undefined;
  return {
    test: compileCondition(override.when),
    apply: (quote) =>
      quoteOf(
        (category) => (override[category] === undefined ? quote.stated[category] : override[category]),
        band ?? quote.band,
      ),
  };
}

/** Nothing for a rate that the multiplier leaves alone. */
export function factorOf({ factor }: Multiplier, category: Category): number | undefined {
  return typeof factor === "number" ? factor : factor[category];
}

function multiplierRule(multiplier: Multiplier): Rule {
  const scale = (rate: number | undefined, by: number = 1): number | undefined =>
    // Nine digits drop the noise of factors such as 1.6666666667.
    rate === undefined || by === 1 ? rate : Number((rate * by).toPrecision(9));
  return {
    test: compileCondition(multiplier.when),
    apply: ({ stated, band }) =>
      quoteOf((category) => scale(stated[category], factorOf(multiplier, category)), band),
  };
}

function quoteOf(rateOf: (category: Category) => number | null | undefined, band: Quote["band"]): Quote {
  const stated = buildRates(rateOf);
  const rates = buildRates(
    (category) => stated[category] ?? (category === "reasoning" ? stated.output : null),
  );
  const units = buildRates((category) =>
    Math.round((rates[category] ?? NaN) * (UNITS_PER_USD / 1e6)),
  ) as Quote["units"];
  // Frozen, because every result at these rates shares the object.
  return { stated, rates: Object.freeze(rates), units, band, after: [] };
}

/** The rates that `rateOf` knows, in the usual order. */
export function buildRates(rateOf: (category: Category) => number | null | undefined): Rates {
  const rates: { [C in Category]?: number } = {};
  for (const category of CATEGORIES) {
    const rate = rateOf(category);
    if (rate != null) rates[category] = rate;
  }
  return rates;
}
