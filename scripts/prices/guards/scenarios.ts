/** Lists every band, mode and other case of a tariff, and finds its rates there with the real evaluator. */
import { isDeepStrictEqual } from "node:util";
import { bandStart, flattenCondition } from "../../../src/prices/conditions.ts";
import { compileTariff, DEFAULT_REGION, DEFAULT_TIER, quoteFor } from "../../../src/prices/rates.ts";
import type { Condition, Rates, Tariff } from "../../../src/prices/tariff.ts";
import { conditionText } from "../../../src/prices/wording.ts";

export interface Scenario {
  readonly tier: string;
  /** The least context of the band. */
  readonly context: number;
  /** A condition on time, region or thinking that is taken to hold. */
  readonly assumed: Condition | undefined;
}

/** The standard case comes first. */
export function scenariosOf(tariff: Tariff): Scenario[] {
  const { rules, tiers } = compileTariff(tariff);
  const conditions = rules.map(({ when }) => when);
  const contexts = [...new Set([0, ...conditions.map(bandStart)])].sort((a, b) => a - b);
  return [undefined, ...conditions.filter(isCircumstantial)].flatMap((assumed) =>
    [...new Set([DEFAULT_TIER, ...tiers.values()])]
      .filter((tier) => assumed?.tier?.includes(tier) ?? true)
      .flatMap((tier) =>
        contexts
          .filter((context) => context >= bandStart(assumed ?? {}))
          .map((context) => ({ tier, context, assumed })),
      ),
  );
}

export function ratesIn(tariff: Tariff, { tier, context, assumed }: Scenario): Rates {
  const compiled = compileTariff(tariff);
  const rules = compiled.rules.map((rule) =>
    isCircumstantial(rule.when) ? { ...rule, test: () => isDeepStrictEqual(rule.when, assumed) } : rule,
  );
  const unused = { region: DEFAULT_REGION, thinking: false, holidays: {}, at: 0, holidayUnknown: false };
  return quoteFor({ ...compiled, rules }, { tier, context, ...unused }).stated;
}

/** Empty for the standard case. */
export function scenarioText({ tier, context, assumed }: Scenario): string {
  const parts = [
    tier !== DEFAULT_TIER && `${tier} tier`,
    context > 0 && conditionText({ context: { gte: context } }),
    assumed && conditionText(assumed),
  ];
  return parts.filter(Boolean).join(", ");
}

function isCircumstantial(when: Condition): boolean {
  return flattenCondition(when).some(
    ({ region, thinking, date, days, hours, holiday }) =>
      (region ?? thinking ?? date ?? days ?? hours ?? holiday) !== undefined,
  );
}
