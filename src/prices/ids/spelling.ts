/** The ways in which gateways spell and wrap a maker's id. One-off spellings belong in allowlist/aliases.yaml. */

/** Bedrock's cross-region prefixes, and the names that hosts and auth plugins put before an id. */
export const LEADING_WRAPPER =
  /^(?:(?:global|us|us-gov|eu|apac|au|jp|in|ca)\.|(?:alicloud|antigravity|coding|databricks|duo-chat|umans|xpersona)-)/;

/** Endings that say how a model is served, and leave it the same model at the same list price. */
export const SERVING_TAGS: readonly RegExp[] = [
  // Bedrock's provisioned context size, and its version.
  /(?<=-v\d:\d):\d+k$/,
  /-v(?:1|\d:\d)$/,
  // Vertex's default version and locations.
  /@(?:default|latest|global|us|eu)$|-maas$/,
  // A thinking budget. A bare number is none: `-thinking-2507` is a model of its own.
  /(?<=[-:]thinking)(?:[-:]max|-\d+k|:\d+)$/,
  // The switch goes after its budget, so that a model named `-thinking` is found first.
  /[-:](?:no-?)?think(?:ing)?$/,
  // Reasoning effort. `-max` is left out, since it names models such as gpt-5.1-codex-max.
  /[-:](?:minimal|low|medium|high|xhigh)$|:max$/,
  // Precision and enclave of an open model's copy.
  /[-:](?:fp8|fp16|bf16|nvfp4|mxfp4|fp4|int4|int8|tee)$/,
  // Routing preferences, and Claude Code's mark for a long context window.
  /:(?:nitro|floor|exacto|online|official|cloud|latest)$|-original$|\[1m\]$/,
];

export const FREE_TAG = /[-:]free$/;

/** A fine-tune has its own price, although its id names the base model. */
export const FINE_TUNE =
  /(?:^|\/)ft:|(?:^|[/:])(?:tunedmodels|(?:custom|imported)-model[\w-]*|fine-?tune[sd]?)\//;

/** One key for all the spellings of a name: `claude-4.5-sonnet` and `claude sonnet 4_5` meet here. */
export function spellingKey(name: string): string {
  return (
    name
      .toLowerCase()
      // Fireworks writes 5.3 as 5p3.
      .replace(/(\d)p(?=\d)/g, "$1-")
      .replace(/[\s._:@-]+/g, "-")
      .replace(/-think$/, "-thinking")
      .replace(/([a-z])(?=\d)/g, "$1-")
      .replace(/-(20\d\d)-(\d\d)-(\d\d)(?=-|$)/, "-$1$2$3")
      // Anthropic has put the version both before and after the size, and some hosts drop "claude".
      .replace(/^claude-(\d(?:-\d)?)-(haiku|sonnet|opus|fable)(?=-|$)/, "claude-$2-$1")
      .replace(/^(?=(?:haiku|sonnet|opus|fable)-\d)/, "claude-")
  );
}

/** A key with its version run together, as in `gpt-35-turbo` and `minimax-m25`. */
export function joinedVersion(key: string): string {
  return key.replace(/-(\d)-(\d)(?=-|$)/, "-$1$2");
}

/** The endings that spell the date `YYYYMMDD`. */
export function dateEndings(date: string): string[] {
  return [date, date.slice(2), date.slice(4)].map((digits) => `-${digits}`);
}
