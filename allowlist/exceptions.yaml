# yaml-language-server: $schema=schemas/exceptions.json
#
# Reviewed departures from the feed. Rates are USD per million tokens. See docs/allowlist.md.

# These five rest on another project's record, of the day given; the makers' pages were not opened for them.

- model: zai/*
  omit: [cacheWrite]
  feed: { cacheWrite: 0 }
  reason: The zero is no free write. Z.ai bills cache storage by time.
  source: As the opencode-token-usage project recorded it from https://docs.z.ai/guides/overview/pricing
  checked: 2026-09-23

- model: tencent-tokenhub/hy3
  set: { input: 0.132, output: 0.528, cacheRead: 0.033 }
  omit: [cacheWrite]
  feed: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }
  reason: The zero is a subscription plan. These are the pay-as-you-go rates.
  source: As the opencode-token-usage project recorded it from https://intl.cloud.tencent.com/document/product/1300/78937
  checked: 2026-09-23

- model: stepfun-ai/step-5-preview
  set: { cacheWrite: 1 }
  feed: { input: 1, cacheWrite: null }
  reason: A cache write costs the input rate, and the feed omits it.
  source: As the opencode-token-usage project recorded it from https://platform.stepfun.ai/docs/en/guides/pricing/details
  checked: 2026-09-23

- model: aion-labs/aion-3.0
  add: { input: 3, output: 6, cacheRead: 0.75 }
  reason: The feed has no such provider.
  source: As the opencode-token-usage project recorded it from https://www.aionlabs.ai/docs/models
  checked: 2026-09-23

- model: aion-labs/aion-3.0-mini
  add: { input: 0.7, output: 1.4, cacheRead: 0.18 }
  reason: The feed has no such provider.
  source: As the opencode-token-usage project recorded it from https://www.aionlabs.ai/docs/models
  checked: 2026-09-23
