export const HELP = `What a model call costs at its maker's list price, offline.

Usage
  token-tariff cost MODEL --input 12k --output 800   price one call, and show how
  token-tariff show MODEL                            a model's whole tariff
  token-tariff list [FILTER]                         models whose id contains FILTER
  token-tariff total [FILE…]                         price API responses, as JSON or
                                                     JSON Lines; standard input by default

Counts for cost, such as 800, 12k or 1.5m. No token belongs in two of them.
  --input N            prompt tokens that were neither read from nor written to the cache
  --output N           output tokens, apart from any given as --reasoning
  --reasoning N
  --cache-read N
  --cache-write N
  --cache-write-1h N   writes with a lifetime of one hour

Options for cost and total. For total, they fill in what a response does not say.
  --mode NAME          a mode or service tier, such as fast or flex
  --region NAME        the inference region, such as us
  --at TIME            such as 2026-10-27T02:00; UTC unless it has an offset; now by default
  --provider NAME      who served the call (also for show)
  --model MODEL        total only: for responses that name no model, as Bedrock's do

  --json               answer in JSON, with any command
  --version, --help

Exit code
  0  all priced    1  no price, no match, or a partial total    2  bad arguments or an unreadable file
`;
