/** Prices one checked request under one tariff. */
import type { Request } from "./call.ts";
import type { Facts } from "./conditions.ts";
import { type CompiledTariff, DEFAULT_REGION, DEFAULT_TIER, quoteFor, UNITS_PER_USD } from "./rates.ts";
import type { Note, TariffResult } from "./result.ts";
import { CATEGORIES, type Snapshot } from "./tariff.ts";

/** A mode's name as tariffs spell it, or nothing for the names that mean no mode. */
export function modeName(mode: string | undefined): string | undefined {
  const name = mode?.toLowerCase();
  return name === DEFAULT_TIER || name === "standard" || name === "auto" ? undefined : name;
}

/** `modeInId` is the mode that the model's id named, as in `gpt-5.4-fast`. */
export function evaluate(
  tariff: CompiledTariff,
  request: Request,
  holidays: Snapshot["holidays"],
  modeInId?: string,
): TariffResult {
  const mode = modeName(request.mode) ?? modeInId;
  let tier = DEFAULT_TIER;
  if (mode !== undefined) {
    const known = tariff.tiers.get(mode);
    // A tariff says nothing of two modes at once.
    const conflict = modeInId !== undefined && tariff.tiers.get(modeInId) !== known;
    if (known === undefined || conflict) {
      const named = conflict ? `${modeInId}+${mode}` : mode;
      return { status: "unpriced", reason: "unknown-mode", mode: named, modes: [...tariff.tiers.keys()] };
    }
    tier = known;
  }

  const { tokens } = request;
  const { input = 0, output = 0, reasoning = 0, cacheRead = 0, cacheWrite = 0, cacheWrite1h = 0 } = tokens;
  const facts: Facts = {
    context: input + cacheRead + cacheWrite + cacheWrite1h,
    tier,
    region: request.region?.toLowerCase() ?? DEFAULT_REGION,
    thinking: request.thinking ?? reasoning > 0,
    holidays,
    at: request.at?.valueOf(),
    holidayUnknown: false,
  };
  const { rates, units: perToken, band } = quoteFor(tariff, facts);

  // Spelled out by category: this is the hot path, and a loop over the names is several times slower.
  const forInput = unitsFor(input, perToken.input);
  const forOutput = unitsFor(output, perToken.output);
  const forReasoning = unitsFor(reasoning, perToken.reasoning);
  const forRead = unitsFor(cacheRead, perToken.cacheRead);
  const forWrite = unitsFor(cacheWrite, perToken.cacheWrite);
  const forWrite1h = unitsFor(cacheWrite1h, perToken.cacheWrite1h);
  const usd = toUsd(forInput + forOutput + forReasoning + forRead + forWrite + forWrite1h);
  if (Number.isNaN(usd)) {
    const missing = CATEGORIES.filter((category) => tokens[category] && rates[category] === undefined);
    return { status: "unpriced", reason: "missing-rate", missing };
  }

  const amounts = {
    input: toUsd(forInput),
    output: toUsd(forOutput),
    reasoning: toUsd(forReasoning),
    cacheRead: toUsd(forRead),
    cacheWrite: toUsd(forWrite),
    cacheWrite1h: toUsd(forWrite1h),
  };
  const notes: Note[] = [];
  if (facts.holidayUnknown) notes.push("no-holiday-assumed");
  if (facts.region !== DEFAULT_REGION && !tariff.regions.has(facts.region)) notes.push("region-not-listed");
  return { status: "priced", usd, rates, amounts, band, mode, notes };
}

/** NaN where there are tokens but no rate. */
function unitsFor(tokens: number, perToken: number): number {
  return tokens === 0 ? 0 : tokens * perToken;
}

function toUsd(units: number): number {
  return units === 0 ? 0 : units / UNITS_PER_USD;
}
