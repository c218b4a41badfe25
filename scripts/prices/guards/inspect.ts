/** Runs every guard over every band and mode of a tariff. */
import type { Tariff } from "../../../src/prices/tariff.ts";
import { type Guard, GUARDS } from "./rules.ts";
import { ratesIn, scenariosOf, scenarioText } from "./scenarios.ts";

export interface Finding {
  readonly guard: string;
  readonly suspects: Guard["suspects"];
  readonly message: string;
}

/** What makers.yaml says about the model. */
export interface Expectations {
  readonly free: boolean;
  readonly outputPerInput: number | undefined;
}

/** Each guard's first finding. */
export function inspect(tariff: Tariff, expectations: Expectations, lastGood?: Tariff): Finding[] {
  const findings = new Map<Guard, Finding>();
  const scenarios = scenariosOf(tariff);
  for (const [index, scenario] of scenarios.entries()) {
    const lower = scenarios[index - 1];
    const sameMode = lower?.tier === scenario.tier && lower.assumed === scenario.assumed;
    const sight = {
      ...expectations,
      rates: ratesIn(tariff, scenario),
      below: scenario.context === 0 ? undefined : sameMode ? ratesIn(tariff, lower) : {},
      before: lastGood && ratesIn(lastGood, scenario),
    };
    for (const guard of GUARDS) {
      const message = !findings.has(guard) && guard.check(sight);
      if (!message) continue;
      const where = scenarioText(scenario);
      findings.set(guard, {
        guard: guard.name,
        suspects: guard.suspects,
        message: where ? `${where}: ${message}` : message,
      });
    }
  }
  return [...findings.values()];
}
