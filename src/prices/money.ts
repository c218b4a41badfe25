/** The money formats that the command line and the plugin share. */

const UNKNOWN = "—";

/** `$0.00` for free, `<$0.001`, three decimals up to and including $0.01, two above, `—` for unknown. */
export function formatUsd(usd: number | undefined): string {
  return formatMoney(usd, "$");
}

/** As `formatUsd`, with another currency's symbol. */
export function formatMoney(amount: number | undefined, symbol: string): string {
  if (amount == null || !Number.isFinite(amount)) return UNKNOWN;
  if (amount < 0) return `-${formatMoney(-amount, symbol)}`;
  const tidy = withoutNoise(amount);
  if (tidy === 0) return `${symbol}0.00`;
  if (tidy < 0.001) return `<${symbol}0.001`;
  const decimals = tidy <= 0.01 ? 3 : 2;
  // toFixed alone rounds 1.005 down, since the nearest double lies just below it.
  return symbol + (Math.round(withoutNoise(tidy * 10 ** decimals)) / 10 ** decimals).toFixed(decimals);
}

/** A rate or an exact amount with all its digits, and at least two decimals. */
export function formatRate(usd: number | undefined): string {
  if (usd === undefined) return UNKNOWN;
  return `$${usd.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 10, useGrouping: false })}`;
}

/** Drops the last digits, where sums of floating-point numbers go astray. */
function withoutNoise(amount: number): number {
  return Number(amount.toPrecision(13));
}
