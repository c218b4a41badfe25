/** Words what needs a person. The text holds no date, so that it changes only when the facts do. */
import { stringify } from "yaml";
import type { Attention, StaleException } from "./attention-items.ts";
import { type Section, toMarkdown } from "./document.ts";
import type { Outcome } from "./guards/hold.ts";
import type { Hold } from "./settle.ts";

const OUTCOMES: Record<Outcome, string> = {
  "kept-tariff": "keeps its last good tariff",
  "kept-out": "is kept out of the snapshot",
  "kept-cache-rates": "keeps its last good cache rates",
  "no-cache-rates": "ships without cache rates",
};

const STANDINGS: Record<StaleException["standing"], string> = {
  agrees: "the feed now agrees; remove the entry",
  moved:
    "the feed has moved away from the entry, and its new value counts; check it, then update or remove the entry",
  unmatched: "no model on the allowlist has this id; correct or remove the entry",
};

/** The body of the GitHub issue. Empty when nothing needs a person. */
export function attentionToMarkdown(attention: Attention): string {
  return toMarkdown(attentionSections(attention));
}

export function attentionSections(attention: Attention): Section[] {
  return [
    {
      title: "Held prices",
      advice:
        "Check the maker's price page. If the feed is right, paste the entry into allowlist/exceptions.yaml and fill in its last three lines. If it is wrong, mend it upstream or correct it as docs/allowlist.md shows.",
      items: attention.holds.map((hold) => ({
        subject: hold.model,
        text: OUTCOMES[hold.outcome],
        details: hold.findings.map(({ guard, message }) => `${guard}: ${message}`),
        snippet: acceptance(hold),
      })),
    },
    {
      title: "Rows that could not be read",
      advice: "Each keeps its previous tariff, if it had one.",
      items: attention.unreadable.map(({ model, cause }) => ({ subject: model, text: cause })),
    },
    {
      title: "Exceptions to look at",
      items: attention.staleExceptions.map(({ model, line, standing }) => ({
        subject: model,
        text: `${STANDINGS[standing]} (exceptions.yaml:${line})`,
      })),
    },
    { title: "Patterns that match nothing", items: attention.idlePatterns.map((subject) => ({ subject })) },
    {
      title: "New families",
      advice:
        "In allowlist/makers.yaml, put each under its maker's models if the maker makes it, and under except if not.",
      items: attention.newFamilies.map(({ family, models }) => ({
        subject: family,
        text: models.join(", "),
      })),
    },
    {
      title: "Aliases that a listed id hides",
      items: attention.hiddenAliases.map((subject) => ({ subject })),
    },
    ...conflictSections(attention),
  ];
}

/** The faults that fail a review. */
export function conflictSections({ sharedIds, danglingAliases }: Attention): Section[] {
  return [
    {
      title: "Ids that two makers claim",
      advice: "Such an id is unpriced unless the call names its maker. Narrow one maker's patterns.",
      items: sharedIds.map(([first, ...others]) => ({ subject: first!, text: `also ${others.join(", ")}` })),
    },
    {
      title: "Aliases that point nowhere",
      items: danglingAliases.map(({ alias, target }) => ({
        subject: alias,
        text: `${target} is not in the snapshot`,
      })),
    },
  ];
}

function acceptance({ model, offered }: Hold): string[] {
  const flow = (value: unknown): string =>
    stringify(value, { flow: true, lineWidth: 0, aliasDuplicateObjects: false }).trim();
  return [
    `- model: ${flow(model)}`,
    `  accept: ${flow(offered).replace(/\s*\n\s*/g, " ")}`,
    "  reason: # why this price is right",
    "  source: # the maker's price page",
    "  checked: # YYYY-MM-DD",
  ];
}
